// The rules, under every option. A search copies a Hand and plays on it. You need not read this.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "card.h"
#include "spades.pb.h"

namespace pb = spades::v1;

// Bit n is set for the card with the number n.
using CardSet = std::uint64_t;

inline constexpr CardSet kWholePack = (CardSet{1} << 53) - 2;

// A bid, as 0 is nil.
inline constexpr int kBlindNil = 14;

inline CardSet Bit(Card card) { return CardSet{1} << card.value(); }

// In ascending order.
inline std::vector<Card> CardsIn(CardSet set) {
  std::vector<Card> cards;
  cards.reserve(__builtin_popcountll(set));
  for (; set != 0; set &= set - 1) cards.emplace_back(__builtin_ctzll(set));
  return cards;
}

// The suit that a card counts as in play.
inline Suit SuitOf(const pb::Rules& rules, Card card) {
  return card.value() == pb::CARD_2D && rules.diamond_two_trump() ? Suit::kSpades : card.suit();
}

inline CardSet CardsOfSuit(const pb::Rules& rules, Suit suit) {
  CardSet printed = CardSet{0x1FFF} << (1 + 13 * static_cast<int>(suit));
  bool differs = rules.diamond_two_trump() && (suit == Suit::kDiamonds || suit == Suit::kSpades);
  return printed ^ (CardSet{differs} << pb::CARD_2D);
}

// Orders all cards, by suit and then by strength. A trump 2D lies between the king and ace.
inline int Height(const pb::Rules& rules, Card card) {
  return SuitOf(rules, card) == card.suit() ? 2 * card.value() : 2 * pb::CARD_KS + 1;
}

inline bool BreaksSpades(const pb::Rules& rules, Card card, Suit led) {
  return SuitOf(rules, card) == Suit::kSpades &&
         (led != Suit::kSpades || rules.spades_broken_by() == pb::SPADES_BROKEN_BY_ANY);
}

// One side's. `points` is the sum of the four parts, and `total` and `bags` are carried on.
struct Score {
  int contract = 0, nil = 0, new_bags = 0, penalty = 0, points = 0, total = 0, bags = 0;
};

// What a finished hand means for the game. The first two are the sides.
enum class GameResult { kNorthSouthWin, kEastWestWin, kDraw, kGoesOn };

// One deal with all four holdings, from the first bid to the score. It is cheap to copy.
// Seats count clockwise from North, and a seat's side is seat % 2.
class Hand {
 public:
  // The dealer, the hand's number and the score come from `start`. `rules` must outlive the hand.
  Hand(const pb::Rules& rules, const std::array<CardSet, 4>& holdings, const pb::Decision& start)
      : rules(&rules),
        number(start.hand()),
        dealer(start.dealer()),
        totals{start.totals(0), start.totals(1)},
        bags{start.bags(0), start.bags(1)},
        holdings(holdings),
        turn((dealer + 1) % 4) {}

  const pb::Rules* rules;
  int number, dealer;
  std::array<int, 2> totals, bags;  // As before this hand.
  std::array<CardSet, 4> holdings;
  std::array<int, 4> bids{-1, -1, -1, -1};  // -1 before the seat has bid.
  std::array<int, 4> tricks_taken{};
  int turn;
  int winner = 0;  // The seat that is winning the trick, or that won the last one.
  bool spades_broken = false;
  std::array<bool, 2> revoked{};

  bool IsBidding() const { return bids[dealer] < 0; }
  bool IsLeading() const { return played_ % 4 == 0; }
  bool IsOver() const { return played_ == 52; }

  // The trick under way, from the leader's card on.
  std::vector<Card> Trick() const { return {trick_.begin(), trick_.begin() + played_ % 4}; }

  // In ascending order, so kBlindNil is last where it is offered.
  std::vector<int> LegalBids() const {
    int least = rules->blind_nil_behind(), behind = totals[1 - turn % 2] - totals[turn % 2];
    int most = rules->blind_nil() && (least == 0 || behind >= least) ? kBlindNil : 13;
    std::vector<int> legal;
    for (int bid = rules->nil() ? 0 : 1; IsBidding() && bid <= most; ++bid) legal.push_back(bid);
    return legal;
  }

  // In ascending order. A revoke is never among them, even where the rules let it stand.
  std::vector<Card> LegalCards() const { return CardsIn(LegalSet()); }

  CardSet LegalSet() const {
    CardSet held = holdings[turn], legal = held;
    if (IsBidding()) return 0;
    if (IsOpening()) {
      std::vector<Card> cards = CardsIn(held);
      auto is_lower = [&](Card a, Card b) { return Height(*rules, a) < Height(*rules, b); };
      return Bit(*std::min_element(cards.begin(), cards.end(), is_lower));
    }
    if (!IsLeading()) legal &= CardsOfSuit(*rules, SuitOf(*rules, trick_[0]));
    if (IsLeading() && !spades_broken) legal &= ~CardsOfSuit(*rules, Suit::kSpades);
    return legal == 0 ? held : legal;
  }

  // Whether the card beats all that are in the trick so far.
  bool WouldWin(Card card) const {
    return IsLeading() || Power(card) > Power(trick_[(winner - turn + played_ + 4) % 4]);
  }

  void Bid(int bid) {
    std::vector<int> legal = LegalBids();
    if (!std::binary_search(legal.begin(), legal.end(), bid)) {
      throw std::invalid_argument(std::to_string(bid) + " is not a legal bid.");
    }
    bids[turn] = bid;
    turn = (turn + 1) % 4;
  }

  void Play(Card card) {
    if (!(LegalSet() & Bit(card))) {
      bool stands = rules->revoke() == pb::REVOKE_NO_SCORE && !IsLeading() && !IsOpening();
      if (!stands || !(holdings[turn] & Bit(card))) {
        throw std::invalid_argument(card.ToString() + " is not a legal card.");
      }
      revoked[turn % 2] = true;
    }
    if (WouldWin(card)) winner = turn;
    holdings[turn] ^= Bit(card);
    trick_[played_ % 4] = card;
    spades_broken |= !IsOpening() && BreaksSpades(*rules, card, SuitOf(*rules, trick_[0]));
    turn = (turn + 1) % 4;
    if (++played_ % 4 == 0) {
      ++tricks_taken[winner];
      turn = winner;
    }
  }

  // For a finished hand.
  Score ScoreOf(int side) const {
    Score s;
    int promised = 0, counted = 0;
    for (int seat : {side, side + 2}) {
      int stake = bids[seat] == kBlindNil ? 200 : bids[seat] == 0 ? 100 : 0;
      promised += stake == 0 ? bids[seat] : 0;
      s.nil += tricks_taken[seat] > 0 ? -stake : revoked[side] ? 0 : stake;
      (stake == 0 || rules->failed_nil_helps() ? counted : s.new_bags) += tricks_taken[seat];
    }
    s.contract = counted < promised ? -10 * promised : revoked[side] ? 0 : 10 * promised;
    s.new_bags = revoked[side] ? 0 : s.new_bags + std::max(counted - promised, 0);
    s.penalty = -100 * ((bags[side] + s.new_bags) / 10);
    s.bags = (bags[side] + s.new_bags) % 10;
    s.points = s.contract + s.nil + s.new_bags + s.penalty;
    s.total = totals[side] + s.points;
    return s;
  }

  GameResult Result() const {
    int ns = ScoreOf(0).total, ew = ScoreOf(1).total;
    bool has_fallen = rules->has_losing_score() && std::min(ns, ew) <= rules->losing_score();
    bool ends = ns != ew && (has_fallen || std::max(ns, ew) >= rules->target());
    if (!ends && number < rules->max_hands()) return GameResult::kGoesOn;
    if (ns == ew) return GameResult::kDraw;
    return ns > ew ? GameResult::kNorthSouthWin : GameResult::kEastWestWin;
  }

 private:
  bool IsOpening() const { return rules->low_club_opening() && played_ < 4; }

  int Power(Card card) const {
    Suit suit = SuitOf(*rules, card);
    bool contends = IsOpening() ? suit == Suit::kClubs
                                : suit == Suit::kSpades || suit == SuitOf(*rules, trick_[0]);
    return contends ? Height(*rules, card) : -1;
  }

  std::array<Card, 4> trick_{Card(1), Card(1), Card(1), Card(1)};
  int played_ = 0;
};
