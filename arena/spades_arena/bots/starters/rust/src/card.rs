use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

/// From 0 for a two to 12 for an ace.
pub type Rank = u8;
pub const KING: Rank = 11;
pub const ACE: Rank = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Card {
    pub suit: Suit,
    pub rank: Rank,
}

impl Card {
    /// In the protocol a card is 1 + 13 * suit + rank.
    pub fn from_wire(value: i32) -> Self {
        let suits = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];
        let index = (value - 1) as u8;
        Self {
            suit: suits[usize::from(index / 13)],
            rank: index % 13,
        }
    }

    pub fn to_wire(self) -> i32 {
        1 + 13 * self.suit as i32 + i32::from(self.rank)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let rank = char::from(b"23456789TJQKA"[usize::from(self.rank)]);
        let suit = char::from(b"CDHS"[self.suit as usize]);
        write!(formatter, "{rank}{suit}")
    }
}
