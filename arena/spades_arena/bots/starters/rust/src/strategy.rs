//! A Spades bot. Try it with: arena play . house/novice
//!
//! Ideas, roughly in order of profit:
//! - Stop winning tricks once the contract is made: ten bags cost 100 points.
//! - Bid nil (0) with no high cards, and protect a partner who did.
//! - Count cards: `view.decision.played` tells you when a king has become the highest.
//! - Search: hand.rs and sampler.rs have the rules. For an example: `arena new --monte-carlo`

use crate::card::{ACE, Card, KING, Suit};
use crate::view::View;

/// Asked before the cards are seen, and only under rules that offer it.
pub fn blind_nil(_view: &mut View) -> bool {
    false
}

pub fn bid(view: &mut View) -> usize {
    let cards = || view.cards.iter();
    let high_cards = cards().filter(|card| card.rank >= KING).count();
    let spades = cards().filter(|card| card.suit == Suit::Spades).count();
    view.note(format!("high cards: {high_cards}, spades: {spades}"));
    (high_cards + spades.saturating_sub(3)).max(1)
}

pub fn play(view: &mut View) -> Card {
    let mut cheapest_first = view.legal_cards.clone();
    cheapest_first.sort_by_key(|&card| (view.is_trump(card), card.rank));
    let wanted = cheapest_first.iter().copied().find(|&card| {
        if view.trick.is_empty() {
            card.rank == ACE
        } else {
            view.would_win(card) && !view.partner_is_winning()
        }
    });
    wanted.unwrap_or(cheapest_first[0])
}
