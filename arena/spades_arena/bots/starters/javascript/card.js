export const Suit = Object.freeze({ CLUBS: 0, DIAMONDS: 1, HEARTS: 2, SPADES: 3 });

/** Ranks run from 0 for a two to 12 for an ace. */
export const Rank = Object.freeze({ JACK: 9, QUEEN: 10, KING: 11, ACE: 12 });

export class Card {
  /** @param {number} value The card's number in the protocol: 1 + 13 * suit + rank. */
  constructor(value) {
    this.value = value;
    this.suit = Math.floor((value - 1) / 13);
    this.rank = (value - 1) % 13;
  }

  toString() {
    return "23456789TJQKA"[this.rank] + "CDHS"[this.suit];
  }
}
