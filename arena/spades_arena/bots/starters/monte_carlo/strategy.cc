// A Monte Carlo bot: it tries each card on many guesses at the hidden cards, and plays the best.
//
// Ideas: bid by rollouts too, nil included; make the rollouts play better; guess by the bids.

#include "strategy.h"

#include <algorithm>
#include <string>
#include <vector>

#include "sampler.h"

constexpr int kGuesses = 100;

// It leads any card, and follows with the lowest that takes the trick from the opponents.
static Card QuickCard(const Hand& hand, Sampler& sampler) {
  std::vector<Card> legal = hand.LegalCards();
  if (hand.IsLeading()) return legal[sampler.rng() % legal.size()];
  for (Card card : legal) {
    if (hand.winner % 2 != hand.turn % 2 && hand.WouldWin(card)) return card;
  }
  return legal.front();
}

// Ten bags cost 100 points, so each is a debt of 10.
static int Worth(const Score& score) { return score.total - 10 * score.bags; }

bool BlindNil(View& view) { return false; }

int Bid(View& view) {
  int high_cards = 0;
  int spades = 0;
  for (Card card : view.cards) {
    high_cards += card.rank() >= kKing;
    spades += card.suit() == Suit::kSpades;
  }
  return std::max(1, high_cards + std::max(0, spades - 3));
}

Card Play(View& view) {
  Sampler sampler(view);
  int side = view.decision.seat() % 2;
  std::vector<int> sums(view.legal_cards.size());
  for (int count = 0; count < kGuesses; ++count) {
    const Hand guess = sampler.Sample();
    for (std::size_t index = 0; index < sums.size(); ++index) {
      Hand hand = guess;
      hand.Play(view.legal_cards[index]);
      while (!hand.IsOver()) hand.Play(QuickCard(hand, sampler));
      sums[index] += Worth(hand.ScoreOf(side)) - Worth(hand.ScoreOf(1 - side));
    }
  }
  view.Note("rollouts: " + std::to_string(kGuesses * sums.size()));
  return view.legal_cards[std::max_element(sums.begin(), sums.end()) - sums.begin()];
}
