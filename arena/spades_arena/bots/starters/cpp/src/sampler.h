// Guessing the hidden cards. You need not read this.

#pragma once

#include <algorithm>
#include <array>
#include <random>
#include <vector>

#include "hand.h"
#include "view.h"

// The cards that are neither played nor the view's own.
inline std::vector<Card> UnseenCards(const View& view) {
  CardSet unseen = kWholePack;
  for (Card card : view.cards) unseen ^= Bit(card);
  for (int value : view.decision.played()) unseen ^= Bit(Card(value));
  return CardsIn(unseen);
}

// Draws hands that fit all that a seat has seen. Each such deal is equally likely.
class Sampler {
 public:
  explicit Sampler(const View& view)
      : rng(view.decision.seed()), view_(view), unseen_(UnseenCards(view)) {
    const pb::Rules& rules = view.rules;
    const pb::Decision& decision = view.decision;
    for (Card card : view.cards) known_[decision.seat()] |= Bit(card);
    std::array<CardSet, 4> certain{}, voids{};
    bool is_broken = false;
    for (int place = 0; place < decision.played_size(); ++place) {
      int seat = (decision.leaders(place / 4) + place) % 4;
      Card card(decision.played(place)), lead(decision.played(place - place % 4));
      Suit suit = SuitOf(rules, card), led = SuitOf(rules, lead);
      known_[seat] |= Bit(card);
      if (rules.low_club_opening() && place < 4) {
        for (Card other : unseen_) {
          if (Height(rules, other) < Height(rules, card)) certain[seat] |= Bit(other);
        }
        continue;
      }
      CardSet same_suit = CardsOfSuit(rules, suit);
      voids[seat] &= ~same_suit;  // If it was there, the seat revoked.
      if (suit != led) voids[seat] |= CardsOfSuit(rules, led);
      if (place % 4 == 0 && suit == Suit::kSpades && !is_broken) certain[seat] |= ~same_suit;
      is_broken |= BreaksSpades(rules, card, led);
    }
    for (int seat = 0; seat < 4; ++seat) {
      start_ += kDigits[seat] * (13 - __builtin_popcountll(known_[seat]));
    }
    // Where revokes stand, the voids may fit no deal. Then some seats' voids are doubted.
    for (int doubted = 0; doubted < 16; ++doubted) {
      for (int seat = 0; seat < 4; ++seat) {
        barred_[seat] = certain[seat] | (doubted >> seat & 1 ? 0 : voids[seat]);
      }
      counts_.assign(start_ + 1, -1);
      counts_[0] = 1;
      if (Count(0, start_) > 0) break;
    }
  }

  // Seeded by the decision, so a game can be played again exactly.
  std::mt19937_64 rng;

  // A fresh guess at the whole position, with the view's seat to move.
  Hand Sample() {
    std::array<CardSet, 4> deal = known_;
    for (int index = 0, state = start_; state > 0; ++index) {
      double mark = (rng() >> 11) * 0x1p-53 * Count(index, state);
      int chosen = 0;
      for (int seat = 0; seat < 4 && mark >= 0; ++seat) {
        double count = CountGiving(index, state, seat);
        if (count > 0) chosen = seat;
        mark -= count;
      }
      deal[chosen] |= Bit(unseen_[index]);
      state -= kDigits[chosen];
    }
    const pb::Decision& decision = view_.decision;
    const auto& blind = decision.blind_nils();
    Hand hand(view_.rules, deal, decision);
    while (hand.IsBidding() && decision.bids(hand.turn) >= 0) {
      bool is_blind = std::count(blind.begin(), blind.end(), hand.turn) > 0;
      hand.Bid(is_blind ? kBlindNil : decision.bids(hand.turn));
    }
    for (int value : decision.played()) hand.Play(Card(value));
    return hand;
  }

 private:
  // A state holds the cards that each seat is still due, as four digits in base 14.
  static constexpr int kDigits[] = {1, 14, 14 * 14, 14 * 14 * 14};

  // How many ways there are to deal the unseen cards from `index` on.
  double Count(int index, int state) {
    if (counts_[state] < 0) {
      double count = 0;
      for (int seat = 0; seat < 4; ++seat) count += CountGiving(index, state, seat);
      counts_[state] = count;
    }
    return counts_[state];
  }

  double CountGiving(int index, int state, int seat) {
    if (state / kDigits[seat] % 14 == 0 || barred_[seat] & Bit(unseen_[index])) return 0;
    return Count(index + 1, state - kDigits[seat]);
  }

  const View& view_;
  const std::vector<Card> unseen_;
  // What each seat was surely dealt, and what it cannot hold.
  std::array<CardSet, 4> known_{}, barred_{};
  int start_ = 0;
  std::vector<double> counts_;
};
