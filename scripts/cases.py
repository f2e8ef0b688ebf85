"""Have the engine write its cases: `python scripts/cases.py [FILE]`.

Every copy of the rules must pass them, as a chess program must pass perft. docs/architecture.md
gives the format.
"""

import json
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random

from spades_engine import Deal, Game, Hand, Phase, Rules, Seat, format_cards

FILE = Path(__file__).parents[1] / "engine" / "cases.jsonl"
CHANGES = (
    {"target": 300},
    {"losing_score": None},
    {"nil": False},
    {"blind_nil": True},
    {"blind_nil": True, "blind_nil_behind": 100},
    {"failed_nil_helps": True},
    {"spades_broken_by": "ruff"},
    {"revoke": "no-score"},
    {"diamond_two_trump": True},
    {"low_club_opening": True},
    {"max_hands": 5},
)
"""Each is played alone, and then they are mixed."""


def all_rules(rng: Random) -> Iterator[Rules]:
    for change in ({}, *CHANGES):
        yield from [Rules(**change)] * 6
    for _ in range(48):
        options = {k: v for change in CHANGES if rng.random() < 0.45 for k, v in change.items()}
        yield Rules(**options | ({"nil": True} if "blind_nil" in options else {}))


def awkward_deal(rng: Random) -> Deal:
    """Often with long suits and voids, which is where the rules differ."""
    disorder = rng.choice((40, 40, 1000))
    cards = [card for held in Deal.shuffled(rng) for card in held]
    cards.sort(key=lambda card: card.index + rng.uniform(0, disorder))
    turn = 13 * rng.randrange(4)
    return Deal.from_deck(cards[turn:] + cards[:turn])


def chosen_move(hand: Hand, rng: Random) -> object:
    if hand.phase is Phase.BLIND_NIL:
        return rng.random() < 0.25
    if hand.phase is Phase.BID:
        return rng.choice(hand.legal_bids[: rng.choice((1, 4, 5, 5, 5, 14))])
    may_revoke = hand.rules.revoke == "no-score" and not hand.rules.is_opening(hand.trick_number)
    revokes = may_revoke and hand.trick.cards and rng.random() < 0.04
    return rng.choice(hand.cards_of(hand.turn) if revokes else hand.legal_cards)


def name_of(move: object) -> str:
    return ("look", "blind-nil")[move] if isinstance(move, bool) else str(move)


def case(rules: Rules, rng: Random, totals: list[int] | None = None) -> dict[str, object]:
    floor, deal = rules.losing_score or -300, awkward_deal(rng)
    starts = (floor + rng.randint(1, 60), rng.randint(0, 200), rules.target - rng.randint(1, 60))
    drawn = rng.choices(starts, k=2)
    score = {"totals": totals or drawn, "bags": rng.choices(range(10), k=2)}
    number = min(rng.randint(2, 5), rules.max_hands)
    hand = Hand(rules, deal, Seat(rng.randrange(4)), number=number, **score)
    moves = []
    while not hand.is_over:
        move = chosen_move(hand, rng)
        moves.append([str(hand.turn), " ".join(map(name_of, hand.legal_moves)), name_of(move)])
        hand.move(move)
    game = Game(rules, hand.dealer)
    game.hands = [hand] * hand.number
    result = game.result
    return {
        "rules": rules.as_dict(),
        "hand": hand.number,
        "dealer": str(hand.dealer),
        **score,
        "deal": [format_cards(cards) for cards in deal],
        "moves": moves,
        "winners": "".join(str(trick.winner) for trick in hand.tricks),
        "scores": [each._asdict() for each in hand.scores()],
        "result": result and ("draw" if result.winner is None else str(result.winner)),
    }


def level_cases() -> Iterator[dict[str, object]]:
    """Level totals at the target, which play on, and at the last hand, which draw."""
    for rules in (Rules(), Rules(max_hands=2)):
        for seed in count():
            points = [score["points"] for score in case(rules, Random(seed))["scores"]]
            if min(points) > 0:
                yield case(rules, Random(seed), [rules.target - each for each in points])
                break


if __name__ == "__main__":
    rng = Random("cases")
    cases = [*(case(rules, rng) for rules in all_rules(rng)), *level_cases()]
    lines = [json.dumps(each, separators=(",", ":")) + "\n" for each in cases]
    Path(sys.argv[1] if sys.argv[1:] else FILE).write_text("".join(lines))
