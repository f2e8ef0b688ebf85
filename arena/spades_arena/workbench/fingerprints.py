"""A player's answers to a server's secret positions, by which copies are found.

A fingerprint has a letter for each position: `a` for the first legal move, and so on.
"""

import hashlib
import runpy
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache
from pathlib import Path
from string import ascii_letters
from typing import Final

from spades_arena.bots import starters
from spades_arena.bots.house.catalogue import HOUSE_BOTS
from spades_arena.bots.starters.catalogue import STARTERS
from spades_arena.bots.starters.files import starter_files
from spades_arena.playing.referee.in_process import InProcessPlayer
from spades_arena.playing.referee.player import Player
from spades_arena.playing.referee.referee import welcome
from spades_arena.playing.referee.seated_player import SeatedPlayer
from spades_arena.playing.referee.settings import Clock, MatchSettings
from spades_arena.replays.decisions import is_forced
from spades_arena.replays.seeds import SeededDeals, step_of
from spades_arena.sandbox.program import PACKAGES_FOLDER
from spades_arena.stats.agreement import JUDGE, NO_ANSWER, STARTER
from spades_engine import Game, Hand, Rules, Seat
from spades_protocol import Bot, Move, View

from .debugger.answers import Answer, Question
from .debugger.debugger import moves_given
from .debugger.scripts import Script

HANDS: Final = 24
_LIBRARIES: Final = (PACKAGES_FOLDER, "node_modules", "vendor")
_MOST_FILES: Final = 100
_LEAST_BYTES: Final = 200


class _Judge(Bot):
    def decide(self, view: View) -> Move:
        from spades_arena.judge import quick_move

        return quick_move(view)


def fingerprint_of(player: Player, seed: str, clock: Clock, memory_mb: int) -> str:
    """It is asked South's decisions of whole hands, in order, as a bot that remembers needs."""
    settings = MatchSettings(HANDS, Rules(), seed, HANDS, clock)
    with closing(player):
        seated = SeatedPlayer(player, welcome(settings, Seat.SOUTH, memory_mb))
        answered = list(moves_given(seated, _scripts(seed), HANDS))
    legal = ((question.position.legal_moves, move) for question, move in answered)
    return "".join(
        ascii_letters[moves.index(move)] if move in moves else NO_ANSWER for moves, move in legal
    )


def reference_fingerprint(name: str, seed: str) -> str:
    bot: Callable[[], Bot] = _Judge
    if name == STARTER:
        bot = runpy.run_path(f"{starters.__path__[0]}/python/bot.py")["MyBot"]
    elif name != JUDGE:
        bot = HOUSE_BOTS[name.removeprefix("house/")].load()
    return fingerprint_of(InProcessPlayer(bot), seed, Clock(), 0)


def own_files(folder: Path) -> dict[str, str]:
    """Paths by their contents' hashes, but for what anyone may have: libraries and starters."""
    found: dict[str, str] = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        is_own = path.is_file() and name.parts[0] not in _LIBRARIES
        if is_own and path.stat().st_size >= _LEAST_BYTES and len(found) < _MOST_FILES:
            with path.open("rb") as file:
                found[hashlib.file_digest(file, "sha256").hexdigest()[:16]] = name.as_posix()[:200]
    return {digest: name for digest, name in found.items() if digest not in _public_files()}


@cache
def _public_files() -> set[str]:
    public = [*map(starter_files, STARTERS), *(bot.files() for bot in HOUSE_BOTS.values())]
    public += (starter_files(each, monte_carlo=True) for each in STARTERS if each != "python")
    return {hashlib.sha256(each).hexdigest()[:16] for files in public for each in files.values()}


def _scripts(seed: str) -> Iterator[Script]:
    """Each is a game's first hand, as the anchor plays it, since the anchor never changes."""
    deals, anchor = SeededDeals(seed), HOUSE_BOTS["textbook"].load()()
    for number in range(1, HANDS + 1):
        game, steps = Game(Rules(), deals.first_dealer(number)), deque[Question | Hand]()
        hand = game.start_hand(deals.deal(number, 1))
        while not hand.is_over:
            if is_forced(hand):
                hand.move(hand.legal_cards[0])
                continue
            if hand.turn is Seat.SOUTH:
                step = step_of(hand.phase, hand.trick_number)
                own_seed = deals.decision_seed(number, 1, hand.turn, step)
                steps.append(Question(number, hand.copy(), own_seed, Answer(), wanted=True))
            hand.move(anchor.decide(View.of(hand.view(), seed=0)))
        yield Script(number, steps, game)
