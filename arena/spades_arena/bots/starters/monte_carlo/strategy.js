// A Monte Carlo bot: it tries each card on many guesses at the hidden cards, and plays the best.
//
// Ideas: bid by rollouts too, nil included; make the rollouts play better; guess by the bids.

import { Rank, Suit } from "./card.js";
import { Sampler } from "./sampler.js";

const GUESSES = 100;

export function blindNil(view) {
  return false;
}

export function bid(view) {
  const highCards = view.cards.filter((card) => card.rank >= Rank.KING).length;
  const spades = view.cards.filter((card) => card.suit === Suit.SPADES).length;
  return Math.max(1, highCards + Math.max(0, spades - 3));
}

export function play(view) {
  const sampler = new Sampler(view);
  const side = view.decision.seat % 2;
  const sums = view.legalCards.map(() => 0);
  for (let count = 0; count < GUESSES; count += 1) {
    const guess = sampler.sample();
    view.legalCards.forEach((card, index) => {
      const hand = guess.copy();
      hand.play(card);
      while (!hand.isOver()) hand.play(quickCard(hand, sampler));
      sums[index] += worth(hand.score(side)) - worth(hand.score(1 - side));
    });
  }
  view.note(`rollouts: ${GUESSES * sums.length}`);
  return view.legalCards[sums.indexOf(Math.max(...sums))];
}

/** It leads any card, and follows with the lowest that takes the trick from the opponents. */
function quickCard(hand, sampler) {
  const legal = hand.legalCards();
  if (hand.trick.length === 0) return legal[Math.floor(sampler.random() * legal.length)];
  const isOurs = hand.winner % 2 === hand.turn % 2;
  return legal.find((card) => !isOurs && hand.wouldWin(card)) ?? legal[0];
}

/** Ten bags cost 100 points, so each is a debt of 10. */
const worth = (score) => score.total - 10 * score.bags;
