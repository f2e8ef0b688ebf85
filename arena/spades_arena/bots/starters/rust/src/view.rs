use crate::card::{Card, KING, Suit};
use crate::pb::{Decision, Rules};

const DIAMOND_TWO: Card = Card {
    suit: Suit::Diamonds,
    rank: 0,
};

/// One decision at one table. proto/spades.proto explains `rules` and `decision`.
pub struct View {
    pub rules: Rules,
    pub decision: Decision,
    pub cards: Vec<Card>,
    pub legal_cards: Vec<Card>,
    /// The trick under way, from the leader's card on. It is empty on lead.
    pub trick: Vec<Card>,
    pub notes: Vec<String>,
}

impl View {
    pub fn new(rules: Rules, decision: Decision) -> Self {
        let to_cards = |values: &[i32]| values.iter().copied().map(Card::from_wire).collect();
        Self {
            rules,
            cards: to_cards(&decision.cards),
            legal_cards: to_cards(&decision.legal_cards),
            trick: to_cards(decision.played.chunks_exact(4).remainder()),
            decision,
            notes: Vec::new(),
        }
    }

    /// Keeps a line beside this decision in the replay. Only you see it.
    pub fn note(&mut self, text: impl Into<String>) {
        self.notes.push(text.into());
    }

    pub fn is_trump(&self, card: Card) -> bool {
        card.suit == Suit::Spades || (card == DIAMOND_TWO && self.rules.diamond_two_trump)
    }

    /// Whether the card beats all that are in the trick so far.
    pub fn would_win(&self, card: Card) -> bool {
        let mut trick = self.trick.iter();
        trick.all(|&other| self.power(other) <= self.power(card))
    }

    pub fn partner_is_winning(&self) -> bool {
        matches!(self.trick[..], [.., partners, _] if self.would_win(partners))
    }

    /// Orders cards in the trick. Ranks are doubled to fit a trump 2D between king and ace.
    fn power(&self, card: Card) -> Option<u8> {
        match self.is_trump(card) {
            true if card == DIAMOND_TWO => Some(100 + 2 * KING + 1),
            true => Some(100 + 2 * card.rank),
            false => (card.suit == self.trick[0].suit).then_some(card.rank),
        }
    }
}
