package bot;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * A Spades bot. Try it with: arena play . house/novice
 *
 * <p>Ideas, roughly in order of profit:
 *
 * <ul>
 *   <li>Stop winning tricks once the contract is made: ten bags cost 100 points.
 *   <li>Bid nil (0) with no high cards, and protect a partner who did.
 *   <li>Count cards: view.decision.getPlayedList() tells you when a king has become the highest.
 *   <li>Search: Hand and Sampler have the rules. For an example: arena new --monte-carlo
 * </ul>
 */
final class Strategy {
  /** Asked before the cards are seen, and only under rules that offer it. */
  boolean blindNil(View view) {
    return false;
  }

  int bid(View view) {
    long highCards = view.cards.stream().filter(card -> card.rank() >= Card.KING).count();
    long spades = view.cards.stream().filter(card -> card.suit() == Card.Suit.SPADES).count();
    view.note("high cards: " + highCards + ", spades: " + spades);
    return (int) Math.max(1, highCards + Math.max(0, spades - 3));
  }

  Card play(View view) {
    List<Card> cheapestFirst =
        view.legalCards.stream()
            .sorted(Comparator.comparing(view::isTrump).thenComparingInt(Card::rank))
            .toList();
    Predicate<Card> wanted =
        view.trick.isEmpty()
            ? card -> card.rank() == Card.ACE
            : card -> view.wouldWin(card) && !view.partnerIsWinning();
    return cheapestFirst.stream().filter(wanted).findFirst().orElse(cheapestFirst.get(0));
  }
}
