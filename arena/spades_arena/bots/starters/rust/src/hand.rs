//! The rules, under every option. A search copies a `Hand` and plays on it. You need not read this.

use crate::card::{Card, Suit};
use crate::pb::{self, Decision, Revoke, Rules, SpadesBrokenBy};

const DIAMOND_TWO: i32 = pb::Card::Card2d as i32;

/// A bid, as 0 is nil.
pub const BLIND_NIL: i32 = 14;

/// Bit n is set for the card with the number n. It iterates over its cards in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CardSet(pub u64);

impl CardSet {
    pub const WHOLE_PACK: Self = Self((1 << 53) - 2);

    pub fn of_suit(rules: &Rules, suit: Suit) -> Self {
        let has_changed = rules.diamond_two_trump && matches!(suit, Suit::Diamonds | Suit::Spades);
        Self((0x1FFF << (1 + 13 * suit as u32)) ^ (u64::from(has_changed) << DIAMOND_TWO))
    }

    pub fn contains(self, card: Card) -> bool {
        (self.0 >> card.to_wire()) & 1 == 1
    }

    pub fn insert(&mut self, card: Card) {
        self.0 |= 1 << card.to_wire();
    }
}

impl Iterator for CardSet {
    type Item = Card;

    fn next(&mut self) -> Option<Card> {
        let lowest = (self.0 != 0).then(|| Card::from_wire(self.0.trailing_zeros() as i32));
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for CardSet {}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        let bits = cards.into_iter().map(|card| 1 << card.to_wire());
        Self(bits.fold(0, |set, bit: u64| set | bit))
    }
}

/// The suit that a card counts as in play.
pub fn suit_of(rules: &Rules, card: Card) -> Suit {
    let is_guest = rules.diamond_two_trump && card.to_wire() == DIAMOND_TWO;
    if is_guest { Suit::Spades } else { card.suit }
}

/// Orders all cards, by suit and then by strength. A trump 2D lies between the king and ace.
pub fn height(rules: &Rules, card: Card) -> i32 {
    if suit_of(rules, card) == card.suit {
        2 * card.to_wire()
    } else {
        2 * pb::Card::Ks as i32 + 1
    }
}

pub fn breaks_spades(rules: &Rules, card: Card, led: Suit) -> bool {
    suit_of(rules, card) == Suit::Spades
        && (led != Suit::Spades || rules.spades_broken_by() == SpadesBrokenBy::Any)
}

/// One side's. `points` is the sum of the four parts, and `total` and `bags` are carried on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub contract: i32,
    pub nil: i32,
    pub new_bags: i32,
    pub penalty: i32,
    pub points: i32,
    pub total: i32,
    pub bags: i32,
}

/// What a finished hand means for the game. The first two are the sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    NorthSouthWin,
    EastWestWin,
    Draw,
    GoesOn,
}

/// One deal with all four holdings, from the first bid to the score. It is `Copy`.
/// Seats count clockwise from North, and a seat's side is `seat % 2`.
#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub rules: Rules,
    pub number: u32,
    pub dealer: usize,
    /// As before this hand.
    pub totals: [i32; 2],
    pub bags: [i32; 2],
    pub holdings: [CardSet; 4],
    /// -1 before the seat has bid.
    pub bids: [i32; 4],
    pub tricks_taken: [i32; 4],
    pub turn: usize,
    /// The seat that is winning the trick, or that won the last one.
    pub winner: usize,
    pub spades_broken: bool,
    pub revoked: [bool; 2],
    trick: [Card; 4],
    played: usize,
}

impl Hand {
    /// The dealer, the hand's number and the score come from `start`.
    pub fn new(rules: Rules, holdings: [CardSet; 4], start: &Decision) -> Self {
        Self {
            rules,
            number: start.hand,
            dealer: start.dealer as usize,
            totals: [start.totals[0], start.totals[1]],
            bags: [start.bags[0], start.bags[1]],
            holdings,
            bids: [-1; 4],
            tricks_taken: [0; 4],
            turn: (start.dealer as usize + 1) % 4,
            winner: 0,
            spades_broken: false,
            revoked: [false; 2],
            trick: [Card::from_wire(1); 4],
            played: 0,
        }
    }

    pub fn is_bidding(&self) -> bool {
        self.bids[self.dealer] < 0
    }

    pub fn is_over(&self) -> bool {
        self.played == 52
    }

    /// The trick under way, from the leader's card on.
    pub fn trick(&self) -> &[Card] {
        &self.trick[..self.played % 4]
    }

    /// `BLIND_NIL` is the last where it is offered.
    pub fn legal_bids(&self) -> std::ops::Range<i32> {
        let least = self.rules.blind_nil_behind;
        let behind = self.totals[1 - self.turn % 2] - self.totals[self.turn % 2];
        let is_offered = self.rules.blind_nil && (least == 0 || behind >= least);
        let end = BLIND_NIL + i32::from(is_offered);
        i32::from(!self.rules.nil)..if self.is_bidding() { end } else { 0 }
    }

    /// A revoke is never among them, even where the rules let it stand.
    pub fn legal_cards(&self) -> CardSet {
        let (rules, held) = (&self.rules, self.holdings[self.turn]);
        if self.is_bidding() {
            return CardSet(0);
        }
        if self.is_opening() {
            let lowest = held.min_by_key(|&card| height(rules, card));
            return lowest.into_iter().collect();
        }
        let legal = match self.trick().first() {
            Some(&lead) => held.0 & CardSet::of_suit(rules, suit_of(rules, lead)).0,
            None if self.spades_broken => held.0,
            None => held.0 & !CardSet::of_suit(rules, Suit::Spades).0,
        };
        if legal == 0 { held } else { CardSet(legal) }
    }

    /// Whether the card beats all that are in the trick so far.
    pub fn would_win(&self, card: Card) -> bool {
        let place = self.played % 4;
        let best = self.trick[(self.winner + place + 4 - self.turn) % 4];
        place == 0 || self.power(card) > self.power(best)
    }

    /// Panics if the bid is not legal.
    pub fn bid(&mut self, bid: i32) {
        assert!(self.legal_bids().contains(&bid), "{bid} is not a legal bid");
        self.bids[self.turn] = bid;
        self.turn = (self.turn + 1) % 4;
    }

    /// Panics if the card is neither legal nor a revoke that the rules let stand.
    pub fn play(&mut self, card: Card) {
        let (seat, place) = (self.turn, self.played % 4);
        if !self.legal_cards().contains(card) {
            let stands = self.rules.revoke() == Revoke::NoScore && place > 0 && !self.is_opening();
            let is_held = self.holdings[seat].contains(card);
            assert!(stands && is_held, "{card} is not a legal card");
            self.revoked[seat % 2] = true;
        }
        if self.would_win(card) {
            self.winner = seat;
        }
        self.holdings[seat].0 ^= 1 << card.to_wire();
        self.trick[place] = card;
        let led = suit_of(&self.rules, self.trick[0]);
        self.spades_broken |= !self.is_opening() && breaks_spades(&self.rules, card, led);
        self.played += 1;
        self.turn = (seat + 1) % 4;
        if place == 3 {
            self.tricks_taken[self.winner] += 1;
            self.turn = self.winner;
        }
    }

    /// For a finished hand.
    pub fn score(&self, side: usize) -> Score {
        let (mut s, mut promised, mut counted) = (Score::default(), 0, 0);
        for seat in [side, side + 2] {
            let (bid, taken) = (self.bids[seat], self.tricks_taken[seat]);
            let (is_nil, stake) = (bid % BLIND_NIL == 0, 100 + 100 * (bid / BLIND_NIL));
            if !is_nil {
                promised += bid;
            } else if taken > 0 {
                s.nil -= stake;
            } else if !self.revoked[side] {
                s.nil += stake;
            }
            if !is_nil || self.rules.failed_nil_helps {
                counted += taken;
            } else {
                s.new_bags += taken;
            }
        }
        s.contract = promised * if counted >= promised { 10 } else { -10 };
        s.new_bags += (counted - promised).max(0);
        if self.revoked[side] {
            (s.contract, s.new_bags) = (s.contract.min(0), 0);
        }
        let bags = self.bags[side] + s.new_bags;
        (s.penalty, s.bags) = (-100 * (bags / 10), bags % 10);
        s.points = s.contract + s.nil + s.new_bags + s.penalty;
        s.total = self.totals[side] + s.points;
        s
    }

    pub fn result(&self) -> GameResult {
        let (ns, ew) = (self.score(0).total, self.score(1).total);
        let floor = self.rules.losing_score.unwrap_or(i32::MIN);
        let ends = ns != ew && (ns.max(ew) >= self.rules.target || ns.min(ew) <= floor);
        match ns - ew {
            _ if !ends && self.number < self.rules.max_hands as u32 => GameResult::GoesOn,
            1.. => GameResult::NorthSouthWin,
            0 => GameResult::Draw,
            _ => GameResult::EastWestWin,
        }
    }

    fn is_opening(&self) -> bool {
        self.rules.low_club_opening && self.played < 4
    }

    fn power(&self, card: Card) -> Option<i32> {
        let suit = suit_of(&self.rules, card);
        let contends = match self.is_opening() {
            true => suit == Suit::Clubs,
            false => suit == Suit::Spades || suit == suit_of(&self.rules, self.trick[0]),
        };
        contends.then(|| height(&self.rules, card))
    }
}
