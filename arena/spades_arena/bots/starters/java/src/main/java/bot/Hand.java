package bot;

import bot.Card.Suit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import spades.v1.Decision;
import spades.v1.Revoke;
import spades.v1.Rules;
import spades.v1.SpadesBrokenBy;

/**
 * The rules, under every option: one deal with all four holdings, from the first bid to the score.
 * A search copies a Hand and plays on it. You need not read this.
 *
 * <p>Seats count clockwise from North, and a seat's side is {@code seat % 2}. A set of cards is a
 * {@code long}, with bit n set for the card with the number n.
 */
final class Hand {
  /** One side's. {@code points} is the sum of the four parts before it. */
  record Score(int contract, int nil, int newBags, int penalty, int points, int total, int bags) {}

  /** What a finished hand means for the game. The first two are the sides. */
  enum Result {
    NORTH_SOUTH_WIN,
    EAST_WEST_WIN,
    DRAW,
    GOES_ON
  }

  /** A bid, as 0 is nil. */
  static final int BLIND_NIL = 14;

  private static final int DIAMOND_TWO = 14;
  private static final int SPADE_KING = 51;
  private static final Card[] DECK =
      IntStream.rangeClosed(1, 52).mapToObj(Card::fromWire).toArray(Card[]::new);

  final Rules rules;

  /** It gives the dealer, the hand's number, and the totals and bags before this hand. */
  final Decision start;

  final long[] holdings;

  /** -1 before the seat has bid. */
  int[] bids = {-1, -1, -1, -1};

  int[] tricksTaken = new int[4];
  boolean[] revoked = new boolean[2];

  /** The trick under way, from the leader's card on. */
  final List<Card> trick = new ArrayList<>(4);

  /** From 1 to 13, and 14 once the hand is over. */
  int trickNumber = 1;

  int turn;

  /** The seat that is winning the trick, or that won the last one. */
  int winner;

  boolean spadesBroken;

  Hand(Rules rules, long[] holdings, Decision start) {
    this.rules = rules;
    this.holdings = holdings.clone();
    this.start = start;
    turn = (start.getDealerValue() + 1) % 4;
  }

  Hand copy() {
    Hand twin = new Hand(rules, holdings, start);
    twin.bids = bids.clone();
    twin.tricksTaken = tricksTaken.clone();
    twin.revoked = revoked.clone();
    twin.trick.addAll(trick);
    twin.trickNumber = trickNumber;
    twin.turn = turn;
    twin.winner = winner;
    twin.spadesBroken = spadesBroken;
    return twin;
  }

  static long bit(Card card) {
    return 1L << card.toWire();
  }

  /** In ascending order. */
  static List<Card> cardsIn(long set) {
    List<Card> cards = new ArrayList<>(Long.bitCount(set));
    for (; set != 0; set &= set - 1) cards.add(DECK[Long.numberOfTrailingZeros(set) - 1]);
    return cards;
  }

  /** The suit that a card counts as in play. */
  static Suit suitOf(Rules rules, Card card) {
    return rules.getDiamondTwoTrump() && card.toWire() == DIAMOND_TWO ? Suit.SPADES : card.suit();
  }

  static long cardsOfSuit(Rules rules, Suit suit) {
    boolean differs = rules.getDiamondTwoTrump() && (suit == Suit.DIAMONDS || suit == Suit.SPADES);
    return (0x1FFFL << (1 + 13 * suit.ordinal())) ^ (differs ? 1L << DIAMOND_TWO : 0);
  }

  /** Orders all cards, by suit and then by strength. A trump 2D lies between the king and ace. */
  static int height(Rules rules, Card card) {
    return suitOf(rules, card) == card.suit() ? 2 * card.toWire() : 2 * SPADE_KING + 1;
  }

  static boolean breaksSpades(Rules rules, Card card, Suit led) {
    return suitOf(rules, card) == Suit.SPADES
        && (led != Suit.SPADES || rules.getSpadesBrokenBy() == SpadesBrokenBy.SPADES_BROKEN_BY_ANY);
  }

  boolean isBidding() {
    return bids[start.getDealerValue()] < 0;
  }

  boolean isOver() {
    return trickNumber > 13;
  }

  /** In ascending order, so BLIND_NIL is last where it is offered. */
  List<Integer> legalBids() {
    int least = rules.getBlindNilBehind();
    int behind = start.getTotals(1 - turn % 2) - start.getTotals(turn % 2);
    int most = rules.getBlindNil() && (least == 0 || behind >= least) ? BLIND_NIL : 13;
    return IntStream.rangeClosed(rules.getNil() ? 0 : 1, isBidding() ? most : -1).boxed().toList();
  }

  /** In ascending order. A revoke is never among them, even where the rules let it stand. */
  List<Card> legalCards() {
    return cardsIn(legalSet());
  }

  /** Whether the card beats all that are in the trick so far. */
  boolean wouldWin(Card card) {
    int best = (winner - turn + trick.size() + 4) % 4;
    return trick.isEmpty() || power(card) > power(trick.get(best));
  }

  void bid(int bid) {
    if (!legalBids().contains(bid)) {
      throw new IllegalArgumentException(bid + " is not a legal bid.");
    }
    bids[turn] = bid;
    turn = (turn + 1) % 4;
  }

  void play(Card card) {
    if ((legalSet() & bit(card)) == 0) {
      boolean stands = rules.getRevoke() == Revoke.REVOKE_NO_SCORE && !trick.isEmpty();
      if (!stands || isOpening() || (holdings[turn] & bit(card)) == 0) {
        throw new IllegalArgumentException(card + " is not a legal card.");
      }
      revoked[turn % 2] = true;
    }
    if (wouldWin(card)) winner = turn;
    holdings[turn] ^= bit(card);
    trick.add(card);
    spadesBroken |= !isOpening() && breaksSpades(rules, card, suitOf(rules, trick.get(0)));
    turn = (turn + 1) % 4;
    if (trick.size() == 4) {
      tricksTaken[winner]++;
      turn = winner;
      trickNumber++;
      trick.clear();
    }
  }

  /** For a finished hand. */
  Score score(int side) {
    int promised = 0, counted = 0, nil = 0, newBags = 0;
    for (int seat = side; seat < 4; seat += 2) {
      int stake = bids[seat] == BLIND_NIL ? 200 : bids[seat] == 0 ? 100 : 0;
      if (stake == 0) promised += bids[seat];
      else if (tricksTaken[seat] > 0) nil -= stake;
      else if (!revoked[side]) nil += stake;
      if (stake == 0 || rules.getFailedNilHelps()) counted += tricksTaken[seat];
      else newBags += tricksTaken[seat];
    }
    int contract = counted < promised ? -10 * promised : revoked[side] ? 0 : 10 * promised;
    newBags = revoked[side] ? 0 : newBags + Math.max(counted - promised, 0);
    int bags = start.getBags(side) + newBags;
    int penalty = -100 * (bags / 10);
    int points = contract + nil + newBags + penalty;
    int total = start.getTotals(side) + points;
    return new Score(contract, nil, newBags, penalty, points, total, bags % 10);
  }

  Result result() {
    int ns = score(0).total(), ew = score(1).total();
    boolean hasFallen = rules.hasLosingScore() && Math.min(ns, ew) <= rules.getLosingScore();
    boolean ends = ns != ew && (hasFallen || Math.max(ns, ew) >= rules.getTarget());
    if (!ends && start.getHand() < rules.getMaxHands()) return Result.GOES_ON;
    return ns == ew ? Result.DRAW : ns > ew ? Result.NORTH_SOUTH_WIN : Result.EAST_WEST_WIN;
  }

  private long legalSet() {
    long held = holdings[turn];
    if (isBidding()) return 0;
    if (isOpening()) {
      return bit(Collections.min(cardsIn(held), Comparator.comparing(card -> height(rules, card))));
    }
    long legal = held;
    if (!trick.isEmpty()) legal &= cardsOfSuit(rules, suitOf(rules, trick.get(0)));
    else if (!spadesBroken) legal &= ~cardsOfSuit(rules, Suit.SPADES);
    return legal == 0 ? held : legal;
  }

  private boolean isOpening() {
    return rules.getLowClubOpening() && trickNumber == 1;
  }

  private int power(Card card) {
    Suit suit = suitOf(rules, card);
    Suit led = isOpening() ? Suit.CLUBS : suitOf(rules, trick.get(0));
    return suit == led || (suit == Suit.SPADES && !isOpening()) ? height(rules, card) : -1;
  }
}
