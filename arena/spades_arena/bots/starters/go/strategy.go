// A Spades bot. Try it with: arena play . house/novice
//
// Ideas, roughly in order of profit:
//   - Stop winning tricks once the contract is made: ten bags cost 100 points.
//   - Bid nil (0) with no high cards, and protect a partner who did.
//   - Count cards: view.Decision.Played tells you when a king has become the highest.
//   - Search: hand.go and sampler.go have the rules. For an example: arena new --monte-carlo
package main

import (
	"cmp"
	"slices"
)

// blindNil is asked before the cards are seen, and only under rules that offer it.
func blindNil(view *View) bool {
	return false
}

func bid(view *View) int {
	highCards, spades := 0, 0
	for _, card := range view.Cards {
		if card.Rank() >= King {
			highCards++
		}
		if card.Suit() == Spades {
			spades++
		}
	}
	view.Note("high cards: %d, spades: %d", highCards, spades)
	return max(1, highCards+max(0, spades-3))
}

func play(view *View) Card {
	cost := func(card Card) int {
		if view.IsTrump(card) {
			return 13 + int(card.Rank())
		}
		return int(card.Rank())
	}
	cheapestFirst := slices.SortedStableFunc(slices.Values(view.LegalCards), func(a, b Card) int {
		return cmp.Compare(cost(a), cost(b))
	})
	for _, card := range cheapestFirst {
		if len(view.Trick) == 0 && card.Rank() == Ace {
			return card
		}
		if len(view.Trick) > 0 && view.WouldWin(card) && !view.PartnerIsWinning() {
			return card
		}
	}
	return cheapestFirst[0]
}
