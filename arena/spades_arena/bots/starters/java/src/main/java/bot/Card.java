package bot;

/** Ranks run from 0 for a two to 12 for an ace. */
record Card(Suit suit, int rank) {
  enum Suit {
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES
  }

  static final int JACK = 9;
  static final int QUEEN = 10;
  static final int KING = 11;
  static final int ACE = 12;

  /** In the protocol a card is 1 + 13 * suit + rank. */
  static Card fromWire(int value) {
    return new Card(Suit.values()[(value - 1) / 13], (value - 1) % 13);
  }

  int toWire() {
    return 1 + 13 * suit.ordinal() + rank;
  }

  @Override
  public String toString() {
    return "" + "23456789TJQKA".charAt(rank) + suit.name().charAt(0);
  }
}
