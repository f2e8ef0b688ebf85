package bot;

import java.util.List;

/** Reports on the kit in its notes. test_kits.py says what is asked and answered. */
final class Strategy {
  private static String values(List<Card> cards) {
    return cards.stream().map(Card::toWire).toList().toString();
  }

  private static String legal(Hand hand) {
    return hand.turn + " " + hand.legalBids() + values(hand.legalCards());
  }

  boolean blindNil(View view) {
    return false;
  }

  int bid(View view) {
    long[] holdings = new long[4];
    for (int place = 0; place < 52; place++) holdings[place / 13] |= Hand.bit(view.cards.get(place));
    Hand hand = new Hand(view.rules, holdings, view.decision);
    for (int move : view.decision.getLegalBidsList()) {
      Hand before = hand;
      hand = before.copy();
      if (hand.isBidding()) hand.bid(move);
      else hand.play(Card.fromWire(move));
      view.note(legal(before));
    }
    view.note(hand.score(0) + "\n" + hand.score(1));
    view.note(hand.winner + " " + hand.result().ordinal() + " " + Hand.BLIND_NIL);
    return 1;
  }

  Card play(View view) {
    Sampler sampler = new Sampler(view);
    view.note(values(Sampler.unseenCards(view)));
    for (int count = 0; count < view.decision.getGame(); count++) {
      Hand hand = sampler.sample();
      for (long held : hand.holdings) view.note(values(Hand.cardsIn(held)));
      view.note(legal(hand));
    }
    return Card.fromWire(1);
  }
}
