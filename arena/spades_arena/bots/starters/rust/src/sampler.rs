//! Guessing the hidden cards. You need not read this.

use crate::card::{Card, Suit};
use crate::hand::{BLIND_NIL, CardSet, Hand, breaks_spades, height, suit_of};
use crate::pb::{Decision, Rules};
use crate::view::View;

/// A state holds the cards that each seat is still due, as four digits in base 14.
const DIGITS: [usize; 4] = [1, 14, 14 * 14, 14 * 14 * 14];

/// The cards that are neither played nor the view's own.
pub fn unseen_cards(view: &View) -> CardSet {
    let seen = view.decision.cards.iter().chain(&view.decision.played);
    CardSet(seen.fold(CardSet::WHOLE_PACK.0, |set, card| set & !(1 << card)))
}

/// Draws hands that fit all that a seat has seen. Each such deal is equally likely.
pub struct Sampler {
    rules: Rules,
    decision: Decision,
    unseen: Vec<Card>,
    /// What each seat was surely dealt, and what it cannot hold.
    known: [CardSet; 4],
    barred: [CardSet; 4],
    start: usize,
    counts: Vec<Option<f64>>,
    seed: u64,
}

impl Sampler {
    pub fn new(view: &View) -> Self {
        let (rules, decision) = (&view.rules, &view.decision);
        let mut known = [CardSet(0); 4];
        known[decision.seat as usize] = view.cards.iter().copied().collect();
        let (mut certain, mut voids, mut is_broken) = ([0; 4], [0; 4], false);
        for (place, &value) in decision.played.iter().enumerate() {
            let seat = (decision.leaders[place / 4] as usize + place) % 4;
            let (card, lead) = (Card::from_wire(value), decision.played[place - place % 4]);
            let (suit, led) = (suit_of(rules, card), suit_of(rules, Card::from_wire(lead)));
            known[seat].insert(card);
            if rules.low_club_opening && place < 4 {
                let is_lower = |other: &Card| height(rules, *other) < height(rules, card);
                certain[seat] |= CardSet::WHOLE_PACK.filter(is_lower).collect::<CardSet>().0;
                continue;
            }
            voids[seat] &= !CardSet::of_suit(rules, suit).0; // If it was there, the seat revoked.
            if suit != led {
                voids[seat] |= CardSet::of_suit(rules, led).0;
            }
            if place % 4 == 0 && suit == Suit::Spades && !is_broken {
                certain[seat] |= !CardSet::of_suit(rules, suit).0;
            }
            is_broken |= breaks_spades(rules, card, led);
        }
        let start = (0..4).map(|n| DIGITS[n] * (13 - known[n].len())).sum();
        let mut sampler = Self {
            rules: *rules,
            decision: decision.clone(),
            unseen: unseen_cards(view).collect(),
            known,
            barred: [CardSet(0); 4],
            start,
            counts: Vec::new(),
            seed: decision.seed,
        };
        // Where revokes stand, the voids may fit no deal. Then some seats' voids are doubted.
        for doubted in 0..16 {
            let believed = |n: usize| if (doubted >> n) & 1 == 0 { voids[n] } else { 0 };
            sampler.barred = std::array::from_fn(|n| CardSet(certain[n] | believed(n)));
            sampler.counts = vec![None; start + 1];
            sampler.counts[0] = Some(1.0);
            if sampler.count(0, start) > 0.0 {
                break;
            }
        }
        sampler
    }

    /// A fresh guess at the whole position, with the view's seat to move.
    pub fn sample(&mut self) -> Hand {
        let (mut deal, mut state) = (self.known, self.start);
        for index in 0..self.unseen.len() {
            let (mut mark, mut chosen) = (self.random() * self.count(index, state), 0);
            for seat in 0..4 {
                let count = self.count_giving(index, state, seat);
                if count > 0.0 && mark >= 0.0 {
                    (chosen, mark) = (seat, mark - count);
                }
            }
            deal[chosen].insert(self.unseen[index]);
            state -= DIGITS[chosen];
        }
        let decision = &self.decision;
        let mut hand = Hand::new(self.rules, deal, decision);
        while hand.is_bidding() && decision.bids[hand.turn] >= 0 {
            let is_blind = decision.blind_nils.contains(&(hand.turn as i32));
            hand.bid(decision.bids[hand.turn] + BLIND_NIL * i32::from(is_blind));
        }
        for &value in &decision.played {
            hand.play(Card::from_wire(value));
        }
        hand
    }

    /// From 0 up to 1. It is seeded by the decision, so a game can be played again exactly.
    pub fn random(&mut self) -> f64 {
        // SplitMix64, which spares the bot a library.
        self.seed = self.seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let bits = (self.seed ^ (self.seed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((bits ^ (bits >> 31)) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// How many ways there are to deal the unseen cards from `index` on.
    fn count(&mut self, index: usize, state: usize) -> f64 {
        if let Some(count) = self.counts[state] {
            return count;
        }
        let count = (0..4).map(|n| self.count_giving(index, state, n)).sum();
        *self.counts[state].insert(count)
    }

    fn count_giving(&mut self, index: usize, state: usize, seat: usize) -> f64 {
        if state / DIGITS[seat] % 14 == 0 || self.barred[seat].contains(self.unseen[index]) {
            return 0.0;
        }
        self.count(index + 1, state - DIGITS[seat])
    }
}
