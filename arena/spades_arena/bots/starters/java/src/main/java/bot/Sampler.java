package bot;

import bot.Card.Suit;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import spades.v1.Decision;
import spades.v1.Rules;

/**
 * Guessing the hidden cards: it draws hands that fit all that a seat has seen. Each such deal is
 * equally likely. You need not read this.
 */
final class Sampler {
  /** A state holds the cards that each seat is still due, as four digits in base 14. */
  private static final int[] DIGITS = {1, 14, 14 * 14, 14 * 14 * 14};

  /** Seeded by the decision, so a game can be played again exactly. */
  final SplittableRandom random;

  private final Rules rules;
  private final Decision decision;
  private final List<Card> unseen;
  private final List<Card> played;

  /** What each seat was surely dealt, and what it cannot hold. */
  private final long[] known = new long[4], barred = new long[4];

  private final double[] counts;
  private int start;

  /** The cards that are neither played nor the view's own. */
  static List<Card> unseenCards(View view) {
    long unseen = (1L << 53) - 2;
    for (int value : view.decision.getCardsValueList()) unseen ^= 1L << value;
    for (int value : view.decision.getPlayedValueList()) unseen ^= 1L << value;
    return Hand.cardsIn(unseen);
  }

  Sampler(View view) {
    rules = view.rules;
    decision = view.decision;
    random = new SplittableRandom(decision.getSeed());
    unseen = unseenCards(view);
    played = decision.getPlayedValueList().stream().map(Card::fromWire).toList();
    for (Card card : view.cards) known[decision.getSeatValue()] |= Hand.bit(card);
    long[] certain = new long[4], voids = new long[4];
    boolean isBroken = false;
    for (int place = 0; place < played.size(); place++) {
      int seat = (decision.getLeadersValue(place / 4) + place) % 4;
      Card card = played.get(place);
      Suit suit = Hand.suitOf(rules, card), led = Hand.suitOf(rules, played.get(place - place % 4));
      known[seat] |= Hand.bit(card);
      if (rules.getLowClubOpening() && place < 4) {
        int lowest = Hand.height(rules, card);
        for (Card other : unseen) {
          if (Hand.height(rules, other) < lowest) certain[seat] |= Hand.bit(other);
        }
        continue;
      }
      long sameSuit = Hand.cardsOfSuit(rules, suit);
      voids[seat] &= ~sameSuit; // If it was there, the seat revoked.
      if (suit != led) voids[seat] |= Hand.cardsOfSuit(rules, led);
      if (place % 4 == 0 && suit == Suit.SPADES && !isBroken) certain[seat] |= ~sameSuit;
      isBroken |= Hand.breaksSpades(rules, card, led);
    }
    for (int seat = 0; seat < 4; seat++) start += DIGITS[seat] * (13 - Long.bitCount(known[seat]));
    counts = new double[start + 1];
    // Where revokes stand, the voids may fit no deal. Then some seats' voids are doubted.
    for (int doubted = 0; doubted < 16; doubted++) {
      for (int seat = 0; seat < 4; seat++) {
        barred[seat] = certain[seat] | ((doubted >> seat & 1) == 0 ? voids[seat] : 0);
      }
      Arrays.fill(counts, -1);
      counts[0] = 1;
      if (count(0, start) > 0) break;
    }
  }

  /** A fresh guess at the whole position, with the view's seat to move. */
  Hand sample() {
    long[] deal = known.clone();
    for (int index = 0, state = start; index < unseen.size(); index++) {
      double mark = random.nextDouble() * count(index, state);
      int chosen = 0;
      for (int seat = 0; seat < 4 && mark >= 0; seat++) {
        double count = countGiving(index, state, seat);
        if (count > 0) chosen = seat;
        mark -= count;
      }
      deal[chosen] |= Hand.bit(unseen.get(index));
      state -= DIGITS[chosen];
    }
    Hand hand = new Hand(rules, deal, decision);
    while (hand.isBidding() && decision.getBids(hand.turn) >= 0) {
      boolean isBlind = decision.getBlindNilsValueList().contains(hand.turn);
      hand.bid(isBlind ? Hand.BLIND_NIL : decision.getBids(hand.turn));
    }
    played.forEach(hand::play);
    return hand;
  }

  /** How many ways there are to deal the unseen cards from {@code index} on. */
  private double count(int index, int state) {
    if (counts[state] < 0) {
      double count = 0;
      for (int seat = 0; seat < 4; seat++) count += countGiving(index, state, seat);
      counts[state] = count;
    }
    return counts[state];
  }

  private double countGiving(int index, int state, int seat) {
    boolean isFull = state / DIGITS[seat] % 14 == 0;
    if (isFull || (barred[seat] & Hand.bit(unseen.get(index))) != 0) return 0;
    return count(index + 1, state - DIGITS[seat]);
  }
}
