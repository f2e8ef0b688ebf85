// A Spades bot. Try it with: arena play . house/novice
//
// Ideas, roughly in order of profit:
// - Stop winning tricks once the contract is made: ten bags cost 100 points.
// - Bid nil (0) with no high cards, and protect a partner who did.
// - Count cards: view.decision.played tells you when a king has become the highest.
// - Search: hand.js and sampler.js have the rules. For an example: arena new --monte-carlo

import { Rank, Suit } from "./card.js";

/** @import { View } from "./view.js" */

/**
 * Asked before the cards are seen, and only under rules that offer it.
 * @param {View} view
 */
export function blindNil(view) {
  return false;
}

/** @param {View} view */
export function bid(view) {
  const highCards = view.cards.filter((card) => card.rank >= Rank.KING).length;
  const spades = view.cards.filter((card) => card.suit === Suit.SPADES).length;
  view.note(`high cards: ${highCards}, spades: ${spades}`);
  return Math.max(1, highCards + Math.max(0, spades - 3));
}

/** @param {View} view */
export function play(view) {
  const cost = (card) => card.rank + (view.isTrump(card) ? 13 : 0);
  const cheapestFirst = [...view.legalCards].sort((a, b) => cost(a) - cost(b));
  if (view.trick.length === 0) {
    return cheapestFirst.find((card) => card.rank === Rank.ACE) ?? cheapestFirst[0];
  }
  const winner = cheapestFirst.find((card) => view.wouldWin(card));
  return winner && !view.partnerIsWinning() ? winner : cheapestFirst[0];
}
