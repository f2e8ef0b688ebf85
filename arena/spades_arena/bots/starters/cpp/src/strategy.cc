// A Spades bot. Try it with: arena play . house/novice
//
// Ideas, roughly in order of profit:
// - Stop winning tricks once the contract is made: ten bags cost 100 points.
// - Bid nil (0) with no high cards, and protect a partner who did.
// - Count cards: view.decision.played() tells you when a king has become the highest.
// - Search: hand.h and sampler.h have the rules. For an example: arena new --monte-carlo

#include "strategy.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

bool BlindNil(View& view) { return false; }

int Bid(View& view) {
  int high_cards = 0;
  int spades = 0;
  for (Card card : view.cards) {
    high_cards += card.rank() >= kKing;
    spades += card.suit() == Suit::kSpades;
  }
  view.Note("high cards: " + std::to_string(high_cards) + ", spades: " + std::to_string(spades));
  return std::max(1, high_cards + std::max(0, spades - 3));
}

Card Play(View& view) {
  std::vector<Card> cheapest_first = view.legal_cards;
  std::stable_sort(cheapest_first.begin(), cheapest_first.end(), [&](Card a, Card b) {
    return std::pair(view.IsTrump(a), a.rank()) < std::pair(view.IsTrump(b), b.rank());
  });
  for (Card card : cheapest_first) {
    if (view.trick.empty() && card.rank() == kAce) return card;
    if (!view.trick.empty() && view.WouldWin(card) && !view.PartnerIsWinning()) return card;
  }
  return cheapest_first.front();
}
