// The rules, under every option. A search copies a Hand and plays on it. You need not read this.

package main

import (
	"fmt"
	"math/bits"
	"slices"

	pb "bot/spadesv1"
)

// A CardSet has bit n set for the card with the number n.
type CardSet uint64

const wholePack CardSet = 1<<53 - 2

func SetOf(cards ...Card) (set CardSet) {
	for _, card := range cards {
		set |= 1 << card
	}
	return set
}

func (s CardSet) Has(card Card) bool { return s&(1<<card) != 0 }

func (s CardSet) Len() int { return bits.OnesCount64(uint64(s)) }

// Cards are in ascending order.
func (s CardSet) Cards() []Card {
	cards := make([]Card, 0, s.Len())
	for ; s != 0; s &= s - 1 {
		cards = append(cards, Card(bits.TrailingZeros64(uint64(s))))
	}
	return cards
}

// SuitOf is the suit that a card counts as in play.
func SuitOf(rules *pb.Rules, card Card) Suit {
	if card == diamondTwo && rules.DiamondTwoTrump {
		return Spades
	}
	return card.Suit()
}

func cardsOfSuit(rules *pb.Rules, suit Suit) CardSet {
	set := CardSet(0x1FFF) << (1 + 13*suit)
	if rules.DiamondTwoTrump && (suit == Diamonds || suit == Spades) {
		set ^= SetOf(diamondTwo)
	}
	return set
}

// Height orders all cards, by suit and then by strength. A trump 2D lies between king and ace.
func Height(rules *pb.Rules, card Card) int {
	if SuitOf(rules, card) != card.Suit() {
		return 2*int(pb.Card_CARD_KS) + 1
	}
	return 2 * int(card)
}

// BlindNilBid is a bid, as 0 is nil.
const BlindNilBid = 14

// A Hand is one deal with all four holdings, from the first bid to the score. Assigning it makes
// a copy. Seats count clockwise from North, and a seat's side is seat%2.
type Hand struct {
	Rules          *pb.Rules
	Number, Dealer int
	Totals, Bags   [2]int // As before this hand.
	Holdings       [4]CardSet
	Bids           [4]int // -1 before the seat has bid.
	TricksTaken    [4]int
	Turn           int
	Winner         int // The seat that is winning the trick, or that won the last one.
	SpadesBroken   bool
	Revoked        [2]bool

	trick  [4]Card // By place in the trick.
	played int
}

// NewHand takes the dealer, the hand's number and the score from start.
func NewHand(rules *pb.Rules, holdings [4]CardSet, start *pb.Decision) Hand {
	return Hand{
		Rules: rules, Number: int(start.Hand), Dealer: int(start.Dealer),
		Totals:   [2]int{int(start.Totals[0]), int(start.Totals[1])},
		Bags:     [2]int{int(start.Bags[0]), int(start.Bags[1])},
		Holdings: holdings, Bids: [4]int{-1, -1, -1, -1}, Turn: int(start.Dealer+1) % 4,
	}
}

func (h *Hand) IsBidding() bool { return h.Bids[h.Dealer] < 0 }

func (h *Hand) IsOver() bool { return h.played == 52 }

// Trick is the trick under way, from the leader's card on.
func (h *Hand) Trick() []Card { return h.trick[:h.played%4] }

// LegalBids are in ascending order, so BlindNilBid is last where it is offered.
func (h *Hand) LegalBids() (bids []int) {
	least, behind := int(h.Rules.BlindNilBehind), h.Totals[1-h.Turn%2]-h.Totals[h.Turn%2]
	isOffered := h.Rules.BlindNil && (least == 0 || behind >= least)
	for bid := 0; bid <= BlindNilBid && h.IsBidding(); bid++ {
		if (bid > 0 || h.Rules.Nil) && (bid < BlindNilBid || isOffered) {
			bids = append(bids, bid)
		}
	}
	return bids
}

// LegalCards never has a revoke, even where the rules let it stand.
func (h *Hand) LegalCards() CardSet {
	held := h.Holdings[h.Turn]
	legal := held
	switch {
	case h.IsBidding():
		return 0
	case h.isOpening():
		return SetOf(slices.MinFunc(held.Cards(), func(a, b Card) int {
			return Height(h.Rules, a) - Height(h.Rules, b)
		}))
	case h.played%4 > 0:
		legal &= cardsOfSuit(h.Rules, SuitOf(h.Rules, h.trick[0]))
	case !h.SpadesBroken:
		legal &^= cardsOfSuit(h.Rules, Spades)
	}
	if legal == 0 {
		return held
	}
	return legal
}

// WouldWin reports whether the card beats all that are in the trick so far.
func (h *Hand) WouldWin(card Card) bool {
	place := h.played % 4
	return place == 0 || h.power(card) > h.power(h.trick[(h.Winner-h.Turn+place+4)%4])
}

// Bid panics if the bid is not legal.
func (h *Hand) Bid(bid int) {
	if !slices.Contains(h.LegalBids(), bid) {
		panic(fmt.Sprintf("%d is not a legal bid", bid))
	}
	h.Bids[h.Turn], h.Turn = bid, (h.Turn+1)%4
}

// Play panics if the card is neither legal nor a revoke that the rules let stand.
func (h *Hand) Play(card Card) {
	if !h.LegalCards().Has(card) {
		mayRevoke := h.Rules.Revoke == pb.Revoke_REVOKE_NO_SCORE && h.played%4 > 0 && !h.isOpening()
		if !mayRevoke || !h.Holdings[h.Turn].Has(card) {
			panic(fmt.Sprintf("%v is not a legal card", card))
		}
		h.Revoked[h.Turn%2] = true
	}
	if h.WouldWin(card) {
		h.Winner = h.Turn
	}
	h.Holdings[h.Turn] &^= SetOf(card)
	h.trick[h.played%4] = card
	if !h.isOpening() && breaksSpades(h.Rules, card, h.trick[0]) {
		h.SpadesBroken = true
	}
	h.played, h.Turn = h.played+1, (h.Turn+1)%4
	if h.played%4 == 0 {
		h.TricksTaken[h.Winner]++
		h.Turn = h.Winner
	}
}

// A Score is one side's. Points is the sum of the four parts, and Total and Bags are carried on.
type Score struct{ Contract, Nil, NewBags, Penalty, Points, Total, Bags int }

// Score is for a finished hand.
func (h *Hand) Score(side int) (s Score) {
	promised, counted := 0, 0
	for seat := side; seat < 4; seat += 2 {
		bid, taken := h.Bids[seat], h.TricksTaken[seat]
		isNil, stake := bid%BlindNilBid == 0, 100+100*(bid/BlindNilBid)
		switch {
		case !isNil:
			promised += bid
		case taken > 0:
			s.Nil -= stake
		case !h.Revoked[side]:
			s.Nil += stake
		}
		if !isNil || h.Rules.FailedNilHelps {
			counted += taken
		} else {
			s.NewBags += taken
		}
	}
	s.Contract, s.NewBags = 10*promised, s.NewBags+max(counted-promised, 0)
	if counted < promised {
		s.Contract = -s.Contract
	}
	if h.Revoked[side] {
		s.Contract, s.NewBags = min(s.Contract, 0), 0
	}
	bags := h.Bags[side] + s.NewBags
	s.Penalty, s.Bags = -100*(bags/10), bags%10
	s.Points = s.Contract + s.Nil + s.NewBags + s.Penalty
	s.Total = h.Totals[side] + s.Points
	return s
}

// A Result is what a finished hand means for the game. The first two are the sides.
type Result int

const (
	NorthSouthWin Result = iota
	EastWestWin
	Draw
	GoesOn
)

func (h *Hand) Result() Result {
	ns, ew, floor := h.Score(0).Total, h.Score(1).Total, h.Rules.LosingScore
	ends := max(ns, ew) >= int(h.Rules.Target) || floor != nil && min(ns, ew) <= int(*floor)
	switch {
	case (!ends || ns == ew) && h.Number < int(h.Rules.MaxHands):
		return GoesOn
	case ns > ew:
		return NorthSouthWin
	case ew > ns:
		return EastWestWin
	}
	return Draw
}

func (h *Hand) isOpening() bool { return h.Rules.LowClubOpening && h.played < 4 }

func (h *Hand) power(card Card) int {
	suit := SuitOf(h.Rules, card)
	contends := suit == Spades || suit == SuitOf(h.Rules, h.trick[0])
	if h.isOpening() && suit != Clubs || !h.isOpening() && !contends {
		return -1
	}
	return Height(h.Rules, card)
}

func breaksSpades(rules *pb.Rules, card, lead Card) bool {
	byAny := rules.SpadesBrokenBy == pb.SpadesBrokenBy_SPADES_BROKEN_BY_ANY
	return SuitOf(rules, card) == Spades && (byAny || SuitOf(rules, lead) != Spades)
}
