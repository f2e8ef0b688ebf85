"""Have the judge write the arena's suite: `python scripts/suite.py [THEME...]`.

The positions come from games of two house bots, and are chosen without a look at what either
played there. docs/positions.md says what makes an answer sure.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from spades_arena.bots.house.catalogue import HOUSE_BOTS
from spades_arena.judge import Appraisal, MoveValue, move_values
from spades_arena.workbench.analysis import situations
from spades_arena.workbench.positions.suites import JUDGES_SUITE, spelled
from spades_engine import Deal, Game, Rules, Seat, SeatView, format_position
from spades_protocol import View

THEMES = ("bids", "nil", "covering", "setting", "bags", "trumps", "endgame")
EACH = 36
RIGHT, WRONG, ERRORS = 0.005, 0.02, 3
"""A right move costs at most the first. A wrong one tops the second by so many errors."""
GUESSES = 40, 500
HEADING = """\
# The judge's suite, written by scripts/suite.py. Every answer is the judge's, not a person's.
# docs/positions.md describes the format, and how sure the answers are.
"""


def views(rng: Random) -> Iterator[list[SeatView]]:
    """Each hand's decisions."""
    novice, textbook = (HOUSE_BOTS[name].load()().decide for name in ("novice", "textbook"))
    while True:
        game = Game(Rules(), rng.choice(list(Seat)))
        players = rng.choices([novice, textbook], [1, 3], k=2)
        while game.result is None:
            hand, seen = game.start_hand(Deal.shuffled(rng)), []
            while not hand.is_over:
                if len(hand.legal_cards) == 1:
                    hand.play(hand.legal_cards[0])
                    continue
                seen.append(view := hand.view())
                hand.move(players[view.side](View.of(view)))
            yield seen


def theme_of(view: SeatView) -> str | None:
    if not view.legal_cards:
        return "endgame" if situations.is_last_hand(view) else "bids"
    situation = situations.situation_of(view, "", "")
    trumps = sum(map(view.rules.is_trump, view.legal_cards))
    return {
        "on nil": "nil",
        "opponent on nil": "nil",
        "partner on nil": "covering",
        "last hand": "endgame",
        "opponents near a set": "setting",
        "eight bags or more": "bags",
        "contract made": "bags",
    }.get(situation, "trumps" if trumps else None)


def is_promising(values: list[MoveValue]) -> bool:
    """No move lies between right and wrong, and at least half are wrong."""
    right = [value for value in values if value.cost <= 2 * RIGHT]
    is_split = all(value.cost >= WRONG for value in values[len(right) :])
    return is_split and 2 * len(right) <= len(values)


def is_wrong(value: MoveValue) -> bool:
    return value.cost - ERRORS * value.error >= WRONG


def sure_answer(view: SeatView, seed: int) -> str:
    """Empty unless the judge is sure. Each look has fresh guesses, so no luck is carried on."""
    glance = Appraisal(view).values
    if glance[-1].cost < WRONG or (view.legal_bids and glance[1].cost < WRONG):
        return ""
    if not is_promising(move_values(view, GUESSES[0], seed=seed)):
        return ""
    values = move_values(view, GUESSES[1], seed=seed + 1)
    right = [value.move for value in values if value.cost <= RIGHT]
    is_sure = all(map(is_wrong, values[len(right) :])) and 2 * len(right) <= len(values)
    return f"best={spelled(right)}" * is_sure


def sure_count(view: SeatView, seed: int) -> str:
    """Between two numbers the judge is seldom sure, so it bars every bid but the best two."""
    appraisal = Appraisal(view, seed)
    glance = appraisal.values
    if 0 in (glance[0].move, glance[1].move) or glance[2].cost < 1.5 * WRONG:
        return ""
    appraisal.try_out([value.move for value in glance[:5]], GUESSES[1])
    appraisal.try_out([value.move for value in glance[5:]], GUESSES[0])
    wrong = sorted(value.move for value in appraisal.values if is_wrong(value))
    return f"avoid={spelled(wrong)}" * (len(wrong) >= len(glance) - 2 and 0 in wrong)


def from_south(view: SeatView) -> SeatView:
    """The table turned, so that one process of a bot can answer the whole suite."""
    turn = view.seat - Seat.SOUTH

    def turned(values: tuple) -> tuple:
        return tuple(values[(n + turn) % len(values)] for n in range(len(values)))

    by_seat = {name: turned(getattr(view, name)) for name in ("bids", "totals", "bags")}
    return replace(view, seat=Seat.SOUTH, dealer=Seat((view.dealer - turn) % 4), **by_seat)


def lines_of(theme: str) -> Iterator[str]:
    rng = Random(theme)
    # Nearly every bid that is surely the only right one is a nil.
    answers = cycle([sure_count, sure_count, sure_answer] if theme == "bids" else [sure_answer])
    answer = next(answers)
    for seen in views(rng):
        for view in rng.sample(seen, len(seen)):
            if theme_of(view) == theme and (moves := answer(view, rng.getrandbits(32))):
                yield f"{format_position(from_south(view))} {moves} theme={theme}\n"
                answer = next(answers)
                break  # Two positions of one hand would be much alike.


if __name__ == "__main__":
    for wanted in sys.argv[1:] or THEMES:
        new = list(islice(lines_of(THEMES[THEMES.index(wanted)]), EACH))
        old = JUDGES_SUITE.read_text().splitlines(keepends=True) if JUDGES_SUITE.exists() else []
        kept = ([line for line in old if line.endswith(f"theme={each}\n")] for each in THEMES)
        themes = dict(zip(THEMES, kept, strict=True)) | {wanted: new}
        JUDGES_SUITE.write_text("\n".join([HEADING, *map("".join, themes.values())]))
