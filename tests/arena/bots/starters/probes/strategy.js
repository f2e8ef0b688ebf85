// Reports on the kit in its notes. test_kits.py says what is asked and answered.

import { BLIND_NIL, DECK, Hand } from "./hand.js";
import { Sampler, unseenCards } from "./sampler.js";

const values = (cards) => cards.map((card) => card.value);
const legal = (hand) => [hand.turn, ...hand.legalBids(), ...values(hand.legalCards())].join(" ");

export function bid(view) {
  const { rules, decision, cards } = view;
  const holdings = [0, 13, 26, 39].map((first) => cards.slice(first, first + 13));
  let hand = new Hand(rules, holdings, decision);
  for (const move of decision.legalBids) {
    const before = hand;
    hand = before.copy();
    if (hand.isBidding()) hand.bid(move);
    else hand.play(DECK[move - 1]);
    view.note(legal(before));
  }
  for (const side of [0, 1]) view.note(Object.values(hand.score(side)).join(" "));
  view.note(`${hand.winner} ${hand.result()} ${BLIND_NIL}`);
  return 1;
}

export function play(view) {
  const sampler = new Sampler(view);
  view.note(values(unseenCards(view)).join(" "));
  for (let count = 0; count < view.decision.game; count += 1) {
    const hand = sampler.sample();
    for (const cards of hand.holdings) view.note(values(cards).join(" "));
    view.note(legal(hand));
  }
  return DECK[0];
}
