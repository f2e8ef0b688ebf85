import { Card, Rank, Suit } from "./card.js";

const DIAMOND_TWO = 14;

const toCards = (values) => values.map((value) => new Card(value));

/**
 * One decision at one table. proto/spades.proto explains `rules` and `decision`; here their
 * fields are in camelCase, and their enums are numbers.
 */
export class View {
  notes = [];

  constructor(rules, decision) {
    const { played } = decision;
    this.rules = rules;
    this.decision = decision;
    /** @type {Card[]} */
    this.cards = toCards(decision.cards);
    /** @type {Card[]} */
    this.legalCards = toCards(decision.legalCards);
    /** @type {Card[]} The trick under way, from the leader's card on. It is empty on lead. */
    this.trick = toCards(played.slice(played.length - (played.length % 4)));
  }

  /** Keeps a line beside this decision in the replay. Only you see it. */
  note(text) {
    this.notes.push(String(text));
  }

  isTrump(card) {
    return card.suit === Suit.SPADES || (card.value === DIAMOND_TWO && this.rules.diamondTwoTrump);
  }

  /** Whether the card beats all that are in the trick so far. */
  wouldWin(card) {
    return this.trick.every((other) => this.#power(other) <= this.#power(card));
  }

  partnerIsWinning() {
    return this.trick.length >= 2 && this.wouldWin(this.trick.at(-2));
  }

  #power(card) {
    if (this.isTrump(card)) {
      return 100 + (card.value === DIAMOND_TWO ? Rank.KING + 0.5 : card.rank);
    }
    return card.suit === this.trick[0].suit ? card.rank : -1;
  }
}
