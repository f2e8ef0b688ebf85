"""Measure the judge of positions. docs/analysis.md gives the results.

python -m benchmarks.judge calibration|blunders|reruns [GAMES]
"""

import sys
from collections import Counter
from collections.abc import Iterator
from random import Random

import numpy as np

from spades_arena.bots.house.players.novice import Novice
from spades_arena.bots.house.players.search import Search
from spades_arena.bots.house.players.textbook import Textbook
from spades_arena.judge import Appraisal, chances_of_winning
from spades_arena.judge.networks import trained
from spades_arena.judge.playouts import Playouts
from spades_arena.judge.policy import play_to_end
from spades_arena.judge.slots import shuffled_deals
from spades_arena.workbench.analysis.grading import grade_move, grade_of
from spades_arena.workbench.analysis.records import name_of
from spades_engine import NIL, Bid, Card, Deal, Game, Hand, Rules, Seat, Side
from spades_protocol import View

SEED = 2027


def calibration(games: int = 20_000) -> None:
    """The quick player's fresh games: the chance before each hand, against the game's result."""
    rng = np.random.default_rng(SEED)
    for name in ("standard", "short", "classic"):
        rules, said, won = Rules.named(name), [], np.zeros(games)
        totals, bags = np.zeros((2, 2, games), np.int64)
        going, number = np.arange(games), 1
        while len(going):
            dealer = Seat(number % 4)
            chances = chances_of_winning(rules, totals.T, bags.T, dealer, hand_number=number)
            is_over = np.isin(chances, (0, 1)) | (number > rules.max_hands)
            won[going[is_over]] = chances[is_over]
            going, totals, bags = going[~is_over], totals[:, ~is_over], bags[:, ~is_over]
            said.append((going, chances[~is_over]))
            if len(going):
                deals = shuffled_deals(rules, len(going), rng)
                hands = Playouts.dealt(rules, deals, dealer, totals, bags, number)
                play_to_end(trained(), hands)
                (totals, bags), number = hands.scores(), number + 1
        game, chance = (np.concatenate(column) for column in zip(*said, strict=True))
        tenth = (chance * 10).astype(int)
        errors = np.bincount(tenth, won[game] - chance) / np.bincount(tenth)
        print(f"{name}: result less chance by tenth {errors.round(3)}, of {np.bincount(tenth)}")


def blunders(games: int = 6) -> None:
    """A blunder cost something if `search`, playing on from it, ends the real hand worse off."""
    planted, costly, caught = Counter(), Counter(), Counter()
    rng = Random(SEED)
    for _ in range(games):
        game = Game(Rules(), rng.choice(list(Seat)))
        while game.result is None:
            hand, plants = game.start_hand(Deal.shuffled(rng)), {}
            while not hand.is_over:
                move = _searchs_move(hand)
                for kind, blunder in _blunders_in(hand, move):
                    plants.setdefault((kind, hand.turn), (hand.copy(), blunder))
                hand.move(move)
            for (kind, seat), (other, blunder) in plants.items():
                view = other.view()
                other.move(blunder)
                while not other.is_over:
                    other.move(_searchs_move(other))
                planted[kind] += 1
                if _lead(other, seat.side) < _lead(hand, seat.side):
                    costly[kind] += 1
                    caught[kind] += grade_move(view, blunder)["grade"] in ("mistake", "blunder")
    for kind in planted:
        print(f"{kind}: {planted[kind]} planted, {costly[kind]} cost, {caught[kind]} caught")
    print(f"All: {caught.total()} of {costly.total()}, {caught.total() / costly.total():.0%}")


def reruns(games: int = 18) -> None:
    """Each blunder of `textbook` and `novice` is valued again, on ten times as many guesses."""
    rng, grades, misses = Random(SEED), Counter(), []
    for _ in range(games):
        game = Game(Rules(), rng.choice(list(Seat)))
        while game.result is None:
            hand = game.start_hand(Deal.shuffled(rng))
            while not hand.is_over:
                view, bot = hand.view(), (Textbook, Novice)[hand.turn.side]()
                is_forced = len(view.legal_cards) == 1
                move = view.legal_cards[0] if is_forced else bot.decide(View.of(view, seed=SEED))
                hand.move(move := move if isinstance(move, Card) else Bid(move))
                if is_forced or (found := grade_move(view, move))["grade"] != "blunder":
                    continue
                again = Appraisal(view, rng.getrandbits(64))
                named = {name_of(value.move): value.move for value in again.values}
                again.try_out([move, named[found["best"]]], 10 * found["guesses"])
                value = next(value for value in again.values if value.move == move)
                grades[grade_of(value)] += 1
                misses.append(abs(found["cost"] - value.cost) / found["cost"])
    middle, high = np.quantile(misses or [0], [0.5, 0.95])
    print(f"{dict(grades)}; costs moved by {middle:.0%} (median), {high:.0%} (95th centile)")


def _blunders_in(hand: Hand, move: Bid | Card) -> Iterator[tuple[str, Bid | Card]]:
    view = hand.view()
    if not isinstance(move, Card):
        if Card("AS") in view.cards:
            yield "nil with the ace of spades", NIL
        return
    trick, winners = view.trick, [card for card in view.legal_cards if view.would_win(card)]
    if not trick.cards or not winners or move in winners:
        return
    if view.bids[view.seat] == 0:
        if not view.tricks_taken[view.seat]:
            yield "overtaking on its own nil", winners[-1]
    elif trick.winner is view.partner and winners[0].suit is not trick.winning_card.suit:
        rivals = (card for card in view.unseen_cards if card.suit is trick.suit)
        if len(trick.cards) == 3 or all(card < trick.winning_card for card in rivals):
            yield "trumping its partner's sure winner", winners[0]


def _searchs_move(hand: Hand) -> Bid | Card:
    if len(hand.legal_cards) == 1:
        return hand.legal_cards[0]
    return Search().decide(View.of(hand.view(), seed=len(hand.played)))


def _lead(hand: Hand, side: Side) -> int:
    """With a bag counted as minus ten."""
    standing = [score.total - 10 * score.bags for score in hand.scores()]
    return standing[side] - standing[side.opponents]


if __name__ == "__main__":
    proofs = {"calibration": calibration, "blunders": blunders, "reruns": reruns}
    if not 2 <= len(sys.argv) <= 3 or sys.argv[1] not in proofs:
        sys.exit(__doc__)
    proofs[sys.argv[1]](*map(int, sys.argv[2:]))
