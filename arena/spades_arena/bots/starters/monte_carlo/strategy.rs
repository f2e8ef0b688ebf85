//! A Monte Carlo bot: it tries each card on many guesses at the hidden cards, and plays the best.
//!
//! Ideas: bid by rollouts too, nil included; make the rollouts play better; guess by the bids.

use crate::card::{Card, KING, Suit};
use crate::hand::{Hand, Score};
use crate::sampler::Sampler;
use crate::view::View;

const GUESSES: usize = 100;

pub fn blind_nil(_view: &mut View) -> bool {
    false
}

pub fn bid(view: &mut View) -> usize {
    let cards = || view.cards.iter();
    let high_cards = cards().filter(|card| card.rank >= KING).count();
    let spades = cards().filter(|card| card.suit == Suit::Spades).count();
    (high_cards + spades.saturating_sub(3)).max(1)
}

pub fn play(view: &mut View) -> Card {
    let (mut sampler, side) = (Sampler::new(view), view.decision.seat as usize % 2);
    let mut sums: Vec<_> = view.legal_cards.iter().map(|&card| (card, 0)).collect();
    for _ in 0..GUESSES {
        let guess = sampler.sample();
        for (card, sum) in &mut sums {
            let mut hand = guess;
            hand.play(*card);
            while !hand.is_over() {
                hand.play(quick_card(&hand, &mut sampler).expect("a legal card"));
            }
            *sum += worth(hand.score(side)) - worth(hand.score(1 - side));
        }
    }
    view.note(format!("rollouts: {}", GUESSES * sums.len()));
    sums.sort_by_key(|&(_, sum)| -sum);
    sums[0].0
}

/// It leads any card, and follows with the lowest that takes the trick from the opponents.
fn quick_card(hand: &Hand, sampler: &mut Sampler) -> Option<Card> {
    let mut legal = hand.legal_cards();
    if hand.trick().is_empty() {
        return legal.nth((sampler.random() * legal.len() as f64) as usize);
    }
    let takes = |&card: &Card| hand.winner % 2 != hand.turn % 2 && hand.would_win(card);
    legal.find(takes).or(hand.legal_cards().next())
}

/// Ten bags cost 100 points, so each is a debt of 10.
fn worth(score: Score) -> i32 {
    score.total - 10 * score.bags
}
