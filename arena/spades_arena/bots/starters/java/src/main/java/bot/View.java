package bot;

import java.util.List;
import java.util.StringJoiner;
import spades.v1.Decision;
import spades.v1.Rules;

/** One decision at one table. proto/spades.proto explains {@code rules} and {@code decision}. */
final class View {
  private static final Card DIAMOND_TWO = new Card(Card.Suit.DIAMONDS, 0);

  final Rules rules;
  final Decision decision;
  final List<Card> cards;
  final List<Card> legalCards;

  /** The trick under way, from the leader's card on. It is empty on lead. */
  final List<Card> trick;

  private final StringJoiner notes = new StringJoiner("\n");

  View(Rules rules, Decision decision) {
    this.rules = rules;
    this.decision = decision;
    cards = toCards(decision.getCardsValueList());
    legalCards = toCards(decision.getLegalCardsValueList());
    int played = decision.getPlayedCount();
    trick = toCards(decision.getPlayedValueList().subList(played - played % 4, played));
  }

  private static List<Card> toCards(List<Integer> values) {
    return values.stream().map(Card::fromWire).toList();
  }

  /** Keeps a line beside this decision in the replay. Only you see it. */
  void note(String text) {
    notes.add(text);
  }

  String notes() {
    return notes.toString();
  }

  boolean isTrump(Card card) {
    return card.suit() == Card.Suit.SPADES
        || (rules.getDiamondTwoTrump() && card.equals(DIAMOND_TWO));
  }

  /** Whether the card beats all that are in the trick so far. */
  boolean wouldWin(Card card) {
    return trick.stream().allMatch(other -> power(other) <= power(card));
  }

  boolean partnerIsWinning() {
    return trick.size() >= 2 && wouldWin(trick.get(trick.size() - 2));
  }

  /** Orders cards in the trick. Ranks are doubled to fit a trump 2D between king and ace. */
  private int power(Card card) {
    if (isTrump(card)) {
      return 100 + (card.equals(DIAMOND_TWO) ? 2 * Card.KING + 1 : 2 * card.rank());
    }
    return card.suit() == trick.get(0).suit() ? card.rank() : -1;
  }
}
