// Reports on the kit in its notes. test_kits.py says what is asked and answered.
package main

func noteLegal(view *View, hand *Hand) {
	view.Note("%d %d %d", hand.Turn, hand.LegalBids(), hand.LegalCards().Cards())
}

func blindNil(view *View) bool { return false }

func bid(view *View) int {
	var holdings [4]CardSet
	for place, card := range view.Cards {
		holdings[place/13] |= SetOf(card)
	}
	hand := NewHand(view.Rules, holdings, view.Decision)
	for _, move := range view.Decision.LegalBids {
		before := hand
		if hand.IsBidding() {
			hand.Bid(int(move))
		} else {
			hand.Play(Card(move))
		}
		noteLegal(view, &before)
	}
	view.Note("%d\n%d\n%d %d %d", hand.Score(0), hand.Score(1), hand.Winner, hand.Result(), BlindNilBid)
	return 1
}

func play(view *View) Card {
	sampler := NewSampler(view)
	view.Note("%d", UnseenCards(view).Cards())
	for range view.Decision.Game {
		hand := sampler.Sample()
		for _, held := range hand.Holdings {
			view.Note("%d", held.Cards())
		}
		noteLegal(view, &hand)
	}
	return 1
}
