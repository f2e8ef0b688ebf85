package bot;

import java.util.List;

/**
 * A Monte Carlo bot: it tries each card on many guesses at the hidden cards, and plays the best.
 *
 * <p>Ideas: bid by rollouts too, nil included; make the rollouts play better; guess by the bids.
 */
final class Strategy {
  private static final int GUESSES = 100;

  boolean blindNil(View view) {
    return false;
  }

  int bid(View view) {
    long highCards = view.cards.stream().filter(card -> card.rank() >= Card.KING).count();
    long spades = view.cards.stream().filter(card -> card.suit() == Card.Suit.SPADES).count();
    return (int) Math.max(1, highCards + Math.max(0, spades - 3));
  }

  Card play(View view) {
    Sampler sampler = new Sampler(view);
    int side = view.decision.getSeatValue() % 2, best = 0;
    int[] sums = new int[view.legalCards.size()];
    for (int count = 0; count < GUESSES; count++) {
      Hand guess = sampler.sample();
      for (int index = 0; index < sums.length; index++) {
        Hand hand = guess.copy();
        hand.play(view.legalCards.get(index));
        while (!hand.isOver()) hand.play(quickCard(hand, sampler));
        sums[index] += worth(hand.score(side)) - worth(hand.score(1 - side));
      }
    }
    view.note("rollouts: " + GUESSES * sums.length);
    for (int index = 1; index < sums.length; index++) {
      if (sums[index] > sums[best]) best = index;
    }
    return view.legalCards.get(best);
  }

  /** It leads any card, and follows with the lowest that takes the trick from the opponents. */
  private static Card quickCard(Hand hand, Sampler sampler) {
    List<Card> legal = hand.legalCards();
    if (hand.trick.isEmpty()) return legal.get(sampler.random.nextInt(legal.size()));
    for (Card card : legal) {
      if (hand.winner % 2 != hand.turn % 2 && hand.wouldWin(card)) return card;
    }
    return legal.get(0);
  }

  /** Ten bags cost 100 points, so each is a debt of 10. */
  private static int worth(Hand.Score score) {
    return score.total() - 10 * score.bags();
  }
}
