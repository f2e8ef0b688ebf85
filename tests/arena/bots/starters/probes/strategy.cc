// Reports on the kit in its notes. test_kits.py says what is asked and answered.

#include "strategy.h"

#include "sampler.h"

static std::string Text(const std::vector<int>& numbers) {
  std::string text = " ";
  for (int number : numbers) text += std::to_string(number) + " ";
  return text;
}

static std::string Values(const std::vector<Card>& cards) {
  std::vector<int> values;
  for (Card card : cards) values.push_back(card.value());
  return Text(values);
}

static std::string Legal(const Hand& hand) {
  return Text({hand.turn}) + Text(hand.LegalBids()) + Values(hand.LegalCards());
}

bool BlindNil(View& view) { return false; }

int Bid(View& view) {
  std::array<CardSet, 4> holdings{};
  for (int place = 0; place < 52; ++place) holdings[place / 13] |= Bit(view.cards[place]);
  Hand hand(view.rules, holdings, view.decision);
  for (int move : view.decision.legal_bids()) {
    Hand before = hand;
    hand.IsBidding() ? hand.Bid(move) : hand.Play(Card(move));
    view.Note(Legal(before));
  }
  for (Score s : {hand.ScoreOf(0), hand.ScoreOf(1)}) {
    view.Note(Text({s.contract, s.nil, s.new_bags, s.penalty, s.points, s.total, s.bags}));
  }
  view.Note(Text({hand.winner, static_cast<int>(hand.Result()), kBlindNil}));
  return 1;
}

Card Play(View& view) {
  Sampler sampler(view);
  view.Note(Values(UnseenCards(view)));
  for (unsigned count = 0; count < view.decision.game(); ++count) {
    Hand hand = sampler.Sample();
    for (CardSet held : hand.holdings) view.Note(Values(CardsIn(held)));
    view.Note(Legal(hand));
  }
  return Card(1);
}
