// Guessing the hidden cards. You need not read this.

package main

import (
	"math/rand/v2"
	"slices"

	pb "bot/spadesv1"
)

// UnseenCards are neither played nor the view's own.
func UnseenCards(view *View) CardSet {
	return wholePack &^ SetOf(view.Cards...) &^ SetOf(toCards(view.Decision.Played)...)
}

// A Sampler draws hands that fit all that a seat has seen. Each such deal is equally likely.
type Sampler struct {
	// Rand is seeded by the decision, so a game can be played again exactly.
	Rand *rand.Rand

	view          *View
	unseen        []Card
	known, barred [4]CardSet // What each seat was surely dealt, and what it cannot hold.
	room          room
	counts        map[room]float64
}

// A room has the number of cards that each seat is still due.
type room [4]uint8

func NewSampler(view *View) *Sampler {
	decision, rules := view.Decision, view.Rules
	s := &Sampler{Rand: rand.New(rand.NewPCG(decision.Seed, 0)), view: view}
	s.unseen, s.known[decision.Seat] = UnseenCards(view).Cards(), SetOf(view.Cards...)
	var certain, voids [4]CardSet
	played, isBroken := toCards(decision.Played), false
	for place, card := range played {
		seat, lead := (int(decision.Leaders[place/4])+place)%4, played[place-place%4]
		s.known[seat] |= SetOf(card)
		if rules.LowClubOpening && place < 4 {
			for _, other := range s.unseen {
				if Height(rules, other) < Height(rules, card) {
					certain[seat] |= SetOf(other)
				}
			}
			continue
		}
		voids[seat] &^= cardsOfSuit(rules, SuitOf(rules, card)) // If it was there, it revoked.
		if SuitOf(rules, card) != SuitOf(rules, lead) {
			voids[seat] |= cardsOfSuit(rules, SuitOf(rules, lead))
		}
		if place%4 == 0 && SuitOf(rules, card) == Spades && !isBroken {
			certain[seat] |= ^cardsOfSuit(rules, Spades)
		}
		isBroken = isBroken || breaksSpades(rules, card, lead)
	}
	// Where revokes stand, the voids may fit no deal. Then some seats' voids are doubted.
	for doubted := range 16 {
		for seat := range 4 {
			s.room[seat], s.barred[seat] = uint8(13-s.known[seat].Len()), certain[seat]
			if doubted>>seat&1 == 0 {
				s.barred[seat] |= voids[seat]
			}
		}
		if s.counts = map[room]float64{{}: 1}; s.count(0, s.room) > 0 {
			break
		}
	}
	return s
}

// Sample makes a fresh guess at the whole position, with the view's seat to move.
func (s *Sampler) Sample() Hand {
	deal, left, decision := s.known, s.room, s.view.Decision
	for index, card := range s.unseen {
		mark, chosen := s.Rand.Float64()*s.count(index, left), 0
		for seat := 0; seat < 4 && mark >= 0; seat++ {
			if count := s.countGiving(index, left, seat); count > 0 {
				chosen, mark = seat, mark-count
			}
		}
		deal[chosen] |= SetOf(card)
		left[chosen]--
	}
	hand := NewHand(s.view.Rules, deal, decision)
	for hand.IsBidding() && decision.Bids[hand.Turn] >= 0 {
		if slices.Contains(decision.BlindNils, pb.Seat(hand.Turn)) {
			hand.Bid(BlindNilBid)
		} else {
			hand.Bid(int(decision.Bids[hand.Turn]))
		}
	}
	for _, card := range decision.Played {
		hand.Play(Card(card))
	}
	return hand
}

// count is how many ways there are to deal the unseen cards from index on.
func (s *Sampler) count(index int, left room) float64 {
	count, isKnown := s.counts[left]
	if !isKnown {
		for seat := range 4 {
			count += s.countGiving(index, left, seat)
		}
		s.counts[left] = count
	}
	return count
}

func (s *Sampler) countGiving(index int, left room, seat int) float64 {
	if left[seat] == 0 || s.barred[seat].Has(s.unseen[index]) {
		return 0
	}
	left[seat]--
	return s.count(index+1, left)
}
