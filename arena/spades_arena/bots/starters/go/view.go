package main

import (
	"fmt"

	pb "bot/spadesv1"
)

const diamondTwo = Card(pb.Card_CARD_2D)

// A View is one decision at one table. proto/spades.proto explains Rules and Decision.
type View struct {
	Rules      *pb.Rules
	Decision   *pb.Decision
	Cards      []Card
	LegalCards []Card
	// Trick is the trick under way, from the leader's card on. It is empty on lead.
	Trick []Card

	notes []string
}

func newView(rules *pb.Rules, decision *pb.Decision) *View {
	played := decision.Played
	return &View{
		Rules:      rules,
		Decision:   decision,
		Cards:      toCards(decision.Cards),
		LegalCards: toCards(decision.LegalCards),
		Trick:      toCards(played[len(played)-len(played)%4:]),
	}
}

func toCards(values []pb.Card) []Card {
	cards := make([]Card, len(values))
	for i, value := range values {
		cards[i] = Card(value)
	}
	return cards
}

// Note keeps a line beside this decision in the replay. Only you see it.
func (v *View) Note(format string, args ...any) {
	v.notes = append(v.notes, fmt.Sprintf(format, args...))
}

func (v *View) IsTrump(card Card) bool {
	return card.Suit() == Spades || card == diamondTwo && v.Rules.DiamondTwoTrump
}

// WouldWin reports whether the card beats all that are in the trick so far.
func (v *View) WouldWin(card Card) bool {
	for _, other := range v.Trick {
		if v.power(other) > v.power(card) {
			return false
		}
	}
	return true
}

func (v *View) PartnerIsWinning() bool {
	return len(v.Trick) >= 2 && v.WouldWin(v.Trick[len(v.Trick)-2])
}

// power orders cards in the trick. Ranks are doubled to fit a trump 2D between king and ace.
func (v *View) power(card Card) int {
	switch {
	case card == diamondTwo && v.IsTrump(card):
		return 100 + 2*int(King) + 1
	case v.IsTrump(card):
		return 100 + 2*int(card.Rank())
	case card.Suit() == v.Trick[0].Suit():
		return int(card.Rank())
	default:
		return -1
	}
}
