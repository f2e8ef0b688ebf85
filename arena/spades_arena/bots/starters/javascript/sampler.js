// Guessing the hidden cards. You need not read this.

import { Suit } from "./card.js";
import { BLIND_NIL, DECK, Hand, breaksSpades, height, suitOf } from "./hand.js";

/** A state holds the cards that each seat is still due, as four digits in base 14. */
const DIGITS = [1, 14, 14 ** 2, 14 ** 3];

/** The cards that are neither played nor the view's own. */
export function unseenCards({ decision }) {
  const seen = new Set([...decision.cards, ...decision.played]);
  return DECK.filter((card) => !seen.has(card.value));
}

/** Draws hands that fit all that the view's seat has seen. Each such deal is equally likely. */
export class Sampler {
  #view;
  #unseen;
  /** By seat: the cards that it is known to have been dealt, and those that it cannot hold. */
  #known = [[], [], [], []];
  #barred;
  #start = 0;
  #counts;
  #seed;

  constructor(view) {
    const { decision, rules } = view;
    this.#view = view;
    this.#unseen = unseenCards(view);
    this.#seed = decision.seed % 2 ** 32;
    this.#known[decision.seat].push(...view.cards);
    const certain = DIGITS.map(() => new Set());
    const voids = DIGITS.map(() => new Set());
    const played = decision.played.map((value) => DECK[value - 1]);
    let isBroken = false;
    played.forEach((card, place) => {
      const seat = (decision.leaders[place >> 2] + place) % 4;
      const bar = (test) => DECK.filter(test).forEach((each) => certain[seat].add(each));
      const [suit, led] = [suitOf(rules, card), suitOf(rules, played[place - (place % 4)])];
      this.#known[seat].push(card);
      if (rules.lowClubOpening && place < 4) {
        bar((each) => height(rules, each) < height(rules, card));
        return;
      }
      voids[seat].delete(suit); // If it was there, the seat revoked.
      if (suit !== led) voids[seat].add(led);
      if (place % 4 === 0 && suit === Suit.SPADES && !isBroken) {
        bar((each) => suitOf(rules, each) !== Suit.SPADES);
      }
      isBroken ||= breaksSpades(rules, card, led);
    });
    this.#known.forEach((cards, seat) => (this.#start += DIGITS[seat] * (13 - cards.length)));
    // Where revokes stand, the voids may fit no deal. Then some seats' voids are doubted.
    for (let doubted = 0; doubted < 16; doubted += 1) {
      this.#barred = certain.map((cards, seat) => {
        const lacks = (card) => !((doubted >> seat) & 1) && voids[seat].has(suitOf(rules, card));
        return this.#unseen.map((card) => cards.has(card) || lacks(card));
      });
      this.#counts = new Map();
      if (this.#count(0, this.#start) > 0) break;
    }
  }

  /** A fresh guess at the whole position, with the view's seat to move. */
  sample() {
    const { decision, rules } = this.#view;
    const deal = this.#known.map((cards) => [...cards]);
    let state = this.#start;
    this.#unseen.forEach((card, index) => {
      let mark = this.random() * this.#count(index, state);
      let chosen = 0;
      for (let seat = 0; seat < 4 && mark >= 0; seat += 1) {
        const count = this.#countGiving(index, state, seat);
        if (count > 0) [chosen, mark] = [seat, mark - count];
      }
      deal[chosen].push(card);
      state -= DIGITS[chosen];
    });
    const hand = new Hand(rules, deal, decision);
    while (hand.isBidding() && decision.bids[hand.turn] >= 0) {
      hand.bid(decision.blindNils.includes(hand.turn) ? BLIND_NIL : decision.bids[hand.turn]);
    }
    for (const value of decision.played) hand.play(DECK[value - 1]);
    return hand;
  }

  /** From 0 up to 1. It is seeded by the decision, so a game can be played again exactly. */
  random() {
    let bits = (this.#seed = (this.#seed + 0x9e3779b9) >>> 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  /** How many ways there are to deal the unseen cards from `index` on. */
  #count(index, state) {
    if (state === 0) return 1;
    let count = this.#counts.get(state);
    if (count === undefined) {
      count = 0;
      for (let seat = 0; seat < 4; seat += 1) count += this.#countGiving(index, state, seat);
      this.#counts.set(state, count);
    }
    return count;
  }

  #countGiving(index, state, seat) {
    const isFull = Math.floor(state / DIGITS[seat]) % 14 === 0;
    return isFull || this.#barred[seat][index] ? 0 : this.#count(index + 1, state - DIGITS[seat]);
  }
}
