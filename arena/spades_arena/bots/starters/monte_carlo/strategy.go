// A Monte Carlo bot: it tries each card on many guesses at the hidden cards, and plays the best.
//
// Ideas: bid by rollouts too, nil included; make the rollouts play better; guess by the bids.
package main

import "slices"

const guesses = 100

func blindNil(view *View) bool { return false }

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
	return max(1, highCards+max(0, spades-3))
}

func play(view *View) Card {
	sampler, side := NewSampler(view), int(view.Decision.Seat)%2
	sums := make([]int, len(view.LegalCards))
	for range guesses {
		guess := sampler.Sample()
		for index, card := range view.LegalCards {
			hand := guess
			for hand.Play(card); !hand.IsOver(); {
				hand.Play(quickCard(&hand, sampler))
			}
			sums[index] += worth(hand.Score(side)) - worth(hand.Score(1-side))
		}
	}
	view.Note("rollouts: %d", guesses*len(sums))
	return view.LegalCards[slices.Index(sums, slices.Max(sums))]
}

// quickCard leads any card, and follows with the lowest that takes the trick from the opponents.
func quickCard(hand *Hand, sampler *Sampler) Card {
	legal := hand.LegalCards().Cards()
	if len(hand.Trick()) == 0 {
		return legal[sampler.Rand.IntN(len(legal))]
	}
	if hand.Winner%2 == hand.Turn%2 {
		return legal[0]
	}
	return legal[max(slices.IndexFunc(legal, hand.WouldWin), 0)]
}

// worth counts each bag as a debt of 10, since ten of them cost 100 points.
func worth(score Score) int { return score.Total - 10*score.Bags }
