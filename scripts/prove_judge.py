"""Measure the judge of positions. docs/analysis.md and docs/strategy.md give the results.

python scripts/prove_judge.py calibration|blunders|guesses|play-outs [COUNT]
"""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from statistics import fmean, stdev

import numpy as np

from spades_arena.analysis.grading import judge_move
from spades_arena.house.players.champion import appraise
from spades_arena.house.players.search import Search
from spades_arena.judge import Appraisal, chances_of_winning, guess_hands, play_out, quick_move
from spades_arena.judge.networks import trained
from spades_arena.judge.playouts import Playouts
from spades_arena.judge.policy import play_to_end
from spades_arena.judge.slots import shuffled_deals
from spades_engine import NIL, Bid, Card, Deal, Game, Hand, Rules, Seat, Side
from spades_protocol import View, sample_holdings

SEED = 2027
BLUNDER_SEED = 2028


def calibration(games: int = 6000) -> None:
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


def blunders(games: int = 4) -> None:
    """A blunder cost something if `search`, playing on from it, ends the real hand worse off."""
    planted, costly, caught = Counter(), Counter(), Counter()
    rng = Random(BLUNDER_SEED)
    for _ in range(games):
        game = Game(Rules(), rng.choice(list(Seat)))
        while game.result is None:
            hand, plants = game.start_hand(Deal.shuffled(rng)), {}
            while not hand.is_over:
                move = _searchs_move(hand)
                for kind, blunder in _blunders_in(hand, move):
                    plants.setdefault((kind, hand.turn), (hand.copy(), blunder))
                _make(hand, move)
            for (kind, seat), (other, blunder) in plants.items():
                view = other.view()
                _make(other, blunder)
                while not other.is_over:
                    _make(other, _searchs_move(other))
                planted[kind] += 1
                if _lead(other, seat.side) < _lead(hand, seat.side):
                    costly[kind] += 1
                    caught[kind] += judge_move(view, blunder)["grade"] in ("mistake", "blunder")
    for kind in planted:
        print(f"{kind}: {planted[kind]} planted, {costly[kind]} cost, {caught[kind]} caught")
    print(f"All: {caught.total()} of {costly.total()}, {caught.total() / costly.total():.0%}")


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


def _make(hand: Hand, move: Bid | Card) -> None:
    (hand.play if isinstance(move, Card) else hand.bid)(move)


def _lead(hand: Hand, side: Side) -> int:
    """With a bag counted as minus ten."""
    standing = [score.total - 10 * score.bags for score in hand.scores()]
    return standing[side] - standing[side.opponents]


def _quick_hands(count: int) -> Iterator[Hand]:
    """Hands of the quick player's games, each before its first bid."""
    rng, game = Random(SEED), None
    for _ in range(count):
        if game is None or game.result:
            game = Game(Rules(), rng.choice(list(Seat)))
        hand = game.start_hand(Deal.shuffled(rng))
        yield hand.copy()
        (game.hands[-1],) = play_out([hand])


def guesses(hands: int = 60) -> None:
    """How many hidden cards are put in the right hand, after seven tricks of `search`'s play."""
    ways = {
        "the voids alone": lambda view: sample_holdings(view, 60, fit_bids=False),
        "sample_holdings": lambda view: sample_holdings(view, 60),
        "guess_hands": lambda view: [
            [guess.cards_of(seat) for seat in Seat] for guess in guess_hands(view, 60)
        ],
    }
    shares = {way: [] for way in ways}
    for hand in _quick_hands(hands):
        while len(hand.played) < 28:
            _make(hand, _searchs_move(hand))
        view = View.of(hand.view())
        for way, guess in ways.items():
            holders = {card: seat for seat in Seat for card in hand.cards_of(seat)}
            right = [c in g[holders[c]] for g in guess(replace(view)) for c in view.unseen_cards]
            shares[way].append(fmean(right))
    for way, each in shares.items():
        print(f"{way}: {fmean(each):.1%} ± {1.96 * stdev(each) / hands**0.5:.1%}")


def play_outs(hands: int = 40) -> None:
    """What the champion gains on the quick player, where they differ, by 600 fresh guesses."""
    gains = {"bids": [], "cards": []}
    for number, hand in enumerate(_quick_hands(hands)):
        gained = Counter()
        while not hand.is_over:
            view = View.of(hand.view(), seed=number)
            quick, move = quick_move(view), appraise(view).values[0].move
            if move != quick:
                check = Appraisal(view, seed=SEED + number)
                check.try_out([move], 600)
                costs = {value.move: value.cost for value in check.values}
                gained["cards" if view.legal_cards else "bids"] += (costs[quick] - costs[move]) / 2
            _make(hand, move)
        for kind, each in gains.items():
            each.append(gained[kind])
    for kind, each in gains.items():
        margin = 1.96 * stdev(each) / hands**0.5
        print(f"{kind}: {fmean(each):+.2%} ± {margin:.2%} of a side's chance of winning, a hand")


if __name__ == "__main__":
    proofs = {f.__name__.replace("_", "-"): f for f in (calibration, blunders, guesses, play_outs)}
    if not 2 <= len(sys.argv) <= 3 or sys.argv[1] not in proofs:
        sys.exit(__doc__)
    proofs[sys.argv[1]](*map(int, sys.argv[2:]))
