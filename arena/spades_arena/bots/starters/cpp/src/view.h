#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "card.h"
#include "spades.pb.h"

namespace pb = spades::v1;

// One decision at one table. proto/spades.proto explains `rules` and `decision`.
class View {
 public:
  View(const pb::Rules& rules, const pb::Decision& decision)
      : rules(rules),
        decision(decision),
        cards(decision.cards().begin(), decision.cards().end()),
        legal_cards(decision.legal_cards().begin(), decision.legal_cards().end()),
        trick(decision.played().end() - decision.played_size() % 4, decision.played().end()) {}

  const pb::Rules& rules;
  const pb::Decision& decision;
  const std::vector<Card> cards;
  const std::vector<Card> legal_cards;
  // The trick under way, from the leader's card on. It is empty on lead.
  const std::vector<Card> trick;

  // Keeps a line, which must be UTF-8, beside this decision in the replay. Only you see it.
  void Note(const std::string& text) { notes_ += (notes_.empty() ? "" : "\n") + text; }
  const std::string& notes() const { return notes_; }

  bool IsTrump(Card card) const {
    return card.suit() == Suit::kSpades ||
           (card.value() == pb::CARD_2D && rules.diamond_two_trump());
  }

  // Whether the card beats all that are in the trick so far.
  bool WouldWin(Card card) const {
    return std::all_of(trick.begin(), trick.end(),
                       [&](Card other) { return Power(other) <= Power(card); });
  }

  bool PartnerIsWinning() const { return trick.size() >= 2 && WouldWin(trick[trick.size() - 2]); }

 private:
  // Orders cards in the trick. Ranks are doubled to fit a trump 2D between king and ace.
  int Power(Card card) const {
    if (IsTrump(card)) return 100 + (card.value() == pb::CARD_2D ? 2 * kKing + 1 : 2 * card.rank());
    return card.suit() == trick.front().suit() ? card.rank() : -1;
  }

  std::string notes_;
};
