#pragma once

#include <string>

enum class Suit { kClubs, kDiamonds, kHearts, kSpades };

// Ranks run from 0 for a two to 12 for an ace.
inline constexpr int kJack = 9, kQueen = 10, kKing = 11, kAce = 12;

class Card {
 public:
  // The card's number in the protocol: 1 + 13 * suit + rank.
  explicit Card(int value) : value_(value) {}

  int value() const { return value_; }
  Suit suit() const { return static_cast<Suit>((value_ - 1) / 13); }
  int rank() const { return (value_ - 1) % 13; }

  std::string ToString() const {
    return {"23456789TJQKA"[rank()], "CDHS"[static_cast<int>(suit())]};
  }

 private:
  int value_;
};
