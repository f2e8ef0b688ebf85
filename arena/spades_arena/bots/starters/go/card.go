package main

// A Card is its number in the protocol: 1 + 13*suit + rank.
type Card int

type Suit int

const (
	Clubs Suit = iota
	Diamonds
	Hearts
	Spades
)

// A Rank runs from 0 for a two to 12 for an ace.
type Rank int

const (
	Jack Rank = iota + 9
	Queen
	King
	Ace
)

func (c Card) Suit() Suit { return Suit((c - 1) / 13) }

func (c Card) Rank() Rank { return Rank((c - 1) % 13) }

func (c Card) String() string {
	return string([]byte{"23456789TJQKA"[c.Rank()], "CDHS"[c.Suit()]})
}
