// The rules, under every option. A search copies a Hand and plays on it. You need not read this.

import { Card, Rank, Suit } from "./card.js";

/** Every card. The kit compares cards by `value`, so any Card object will do. */
export const DECK = Object.freeze(Array.from({ length: 52 }, (_, index) => new Card(index + 1)));

/** A bid, where 0 is nil. */
export const BLIND_NIL = 14;

/** Seats count clockwise from North, and a seat's side is `seat % 2`. */
export const Result = Object.freeze({ NS: 0, EW: 1, DRAW: 2, GOES_ON: 3 });

const REVOKE_NO_SCORE = 2;
const BROKEN_BY_ANY = 1;
const DIAMOND_TWO = 14;

/** The suit that a card counts as in play. */
export function suitOf(rules, card) {
  return card.value === DIAMOND_TWO && rules.diamondTwoTrump ? Suit.SPADES : card.suit;
}

/** Orders all cards, by suit and then by strength. A trump 2D lies between the king and ace. */
export function height(rules, card) {
  const suit = suitOf(rules, card);
  return 13 * suit + (suit === card.suit ? card.rank : Rank.KING + 0.5);
}

export function breaksSpades(rules, card, led) {
  const counts = led !== Suit.SPADES || rules.spadesBrokenBy === BROKEN_BY_ANY;
  return counts && suitOf(rules, card) === Suit.SPADES;
}

/** One deal with all four holdings, from the first bid to the score. */
export class Hand {
  /** By seat: -1 before it has bid. */
  bids = [-1, -1, -1, -1];
  tricksTaken = [0, 0, 0, 0];
  /** @type {Card[]} The trick under way, from the leader's card on. */
  trick = [];
  /** From 1 to 13, and 14 once the hand is over. */
  trickNumber = 1;
  /** The seat that is winning the trick, or that won the last one. */
  winner = 0;
  spadesBroken = false;
  revoked = [false, false];

  /** `holdings` has each seat's cards. `totals` and `bags` are each side's before this hand. */
  constructor(rules, holdings, { dealer, hand, totals, bags }) {
    Object.assign(this, { rules, dealer, hand, totals, bags });
    /** @type {Card[][]} */
    this.holdings = holdings.map((cards) => [...cards].sort((a, b) => a.value - b.value));
    this.turn = (dealer + 1) % 4;
  }

  copy() {
    const twin = Object.assign(new Hand(this.rules, [], this), this);
    twin.holdings = this.holdings.map((cards) => [...cards]);
    for (const name of ["bids", "tricksTaken", "trick", "revoked"]) twin[name] = [...this[name]];
    return twin;
  }

  isBidding() {
    return this.bids[this.dealer] < 0;
  }

  isOver() {
    return this.trickNumber > 13;
  }

  /** In ascending order, so BLIND_NIL is last where it is offered. */
  legalBids() {
    if (!this.isBidding()) return [];
    const { nil, blindNil, blindNilBehind } = this.rules;
    const behind = this.totals[1 - (this.turn % 2)] - this.totals[this.turn % 2];
    const isOffered = blindNil && (blindNilBehind === 0 || behind >= blindNilBehind);
    return [...Array(isOffered ? 15 : 14).keys()].slice(nil ? 0 : 1);
  }

  /** In ascending order. A revoke is never among them, even where the rules let it stand. */
  legalCards() {
    if (this.isBidding() || this.isOver()) return [];
    const { rules } = this;
    const held = this.holdings[this.turn];
    if (this.#isOpening()) {
      return [held.reduce((a, b) => (height(rules, a) < height(rules, b) ? a : b))];
    }
    const led = this.trick.length > 0 ? suitOf(rules, this.trick[0]) : null;
    const cards =
      led === null
        ? held.filter((card) => this.spadesBroken || suitOf(rules, card) !== Suit.SPADES)
        : held.filter((card) => suitOf(rules, card) === led);
    return cards.length > 0 ? cards : [...held];
  }

  /** Whether the card beats all that are in the trick so far. */
  wouldWin(card) {
    if (this.trick.length === 0) return true;
    const best = this.trick[(this.winner - this.turn + this.trick.length + 4) % 4];
    return this.#power(card) > this.#power(best);
  }

  bid(bid) {
    if (!this.legalBids().includes(bid)) throw new RangeError(`${bid} is not a legal bid.`);
    this.bids[this.turn] = bid;
    this.turn = (this.turn + 1) % 4;
  }

  play(card) {
    const { rules, trick, turn } = this;
    const isIt = (other) => other.value === card.value;
    const place = this.holdings[turn].findIndex(isIt);
    if (!this.legalCards().some(isIt)) {
      const mayRevoke = rules.revoke === REVOKE_NO_SCORE && trick.length > 0 && !this.#isOpening();
      if (place < 0 || !mayRevoke) throw new RangeError(`${card} is not a legal card.`);
      this.revoked[turn % 2] = true;
    }
    if (this.wouldWin(card)) this.winner = turn;
    this.holdings[turn].splice(place, 1);
    trick.push(card);
    this.spadesBroken ||= !this.#isOpening() && breaksSpades(rules, card, suitOf(rules, trick[0]));
    this.turn = (turn + 1) % 4;
    if (trick.length === 4) {
      this.tricksTaken[this.winner] += 1;
      this.turn = this.winner;
      this.trickNumber += 1;
      this.trick = [];
    }
  }

  /** For the finished hand. `points` is the sum of the four parts before it. */
  score(side) {
    let [promised, counted, nil, newBags] = [0, 0, 0, 0];
    for (const seat of [side, side + 2]) {
      const [bid, taken] = [this.bids[seat], this.tricksTaken[seat]];
      const stake = bid === BLIND_NIL ? 200 : bid === 0 ? 100 : 0;
      if (stake === 0) promised += bid;
      else if (taken > 0) nil -= stake;
      else if (!this.revoked[side]) nil += stake;
      if (stake === 0 || this.rules.failedNilHelps) counted += taken;
      else newBags += taken;
    }
    let contract = counted >= promised ? 10 * promised : -10 * promised;
    newBags += Math.max(counted - promised, 0);
    if (this.revoked[side]) [contract, newBags] = [Math.min(contract, 0), 0];
    const bags = this.bags[side] + newBags;
    const penalty = 10 * ((bags % 10) - bags);
    const points = contract + nil + newBags + penalty;
    const total = this.totals[side] + points;
    return { contract, nil, newBags, penalty, points, total, bags: bags % 10 };
  }

  /** What the finished hand means for the game, as a Result. */
  result() {
    const { target, losingScore, maxHands } = this.rules;
    const [ns, ew] = [this.score(0).total, this.score(1).total];
    const isLast = this.hand >= maxHands;
    if (ns === ew) return isLast ? Result.DRAW : Result.GOES_ON;
    const ends = Math.max(ns, ew) >= target || Math.min(ns, ew) <= (losingScore ?? -Infinity);
    if (!ends && !isLast) return Result.GOES_ON;
    return ns > ew ? Result.NS : Result.EW;
  }

  #isOpening() {
    return this.rules.lowClubOpening && this.trickNumber === 1;
  }

  #power(card) {
    const suit = suitOf(this.rules, card);
    const contends = this.#isOpening()
      ? suit === Suit.CLUBS
      : suit === Suit.SPADES || suit === suitOf(this.rules, this.trick[0]);
    return contends ? height(this.rules, card) : -1;
  }
}
