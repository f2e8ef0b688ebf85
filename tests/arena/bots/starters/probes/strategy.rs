//! Reports on the kit in its notes. test_kits.py says what is asked and answered.

use crate::card::Card;
use crate::hand::{BLIND_NIL, CardSet, Hand};
use crate::sampler::{Sampler, unseen_cards};
use crate::view::View;

fn values(cards: CardSet) -> String {
    format!("{:?}", cards.map(Card::to_wire).collect::<Vec<_>>())
}

fn legal(hand: &Hand) -> String {
    let bids: Vec<_> = hand.legal_bids().collect();
    format!("{} {bids:?} {}", hand.turn, values(hand.legal_cards()))
}

pub fn blind_nil(_view: &mut View) -> bool {
    false
}

pub fn bid(view: &mut View) -> usize {
    let holdings = std::array::from_fn(|n| view.cards[13 * n..][..13].iter().copied().collect());
    let mut hand = Hand::new(view.rules, holdings, &view.decision);
    for made in view.decision.legal_bids.clone() {
        let before = hand;
        match hand.is_bidding() {
            true => hand.bid(made),
            false => hand.play(Card::from_wire(made)),
        }
        view.note(legal(&before));
    }
    let result = hand.result() as i32;
    view.note(format!("{:?}\n{:?}", hand.score(0), hand.score(1)));
    view.note(format!("{} {result} {BLIND_NIL}", hand.winner));
    1
}

pub fn play(view: &mut View) -> Card {
    let mut sampler = Sampler::new(view);
    view.note(values(unseen_cards(view)));
    for _ in 0..view.decision.game {
        let hand = sampler.sample();
        view.note(hand.holdings.map(values).join("\n"));
        view.note(legal(&hand));
    }
    Card::from_wire(1)
}
