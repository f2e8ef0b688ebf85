"""Real replays for the viewer's tests, refereed in this process so that they cost little."""

import json

from spades_arena.browser.viewer.display import pair_display
from spades_arena.output_files import save
from spades_arena.playing.referee.in_process import InProcessPlayer
from spades_arena.playing.referee.referee import Referee
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.replays.encoder import to_json
from spades_arena.replays.replay import Replay
from spades_arena.replays.writer import replay_lines
from spades_engine import Rules
from spades_protocol import Bot
from tests.arena.bots.house.games import house_bot

HOSTILE = "</script><img src=x onerror=alert(1)>\"'&amp;"


class Chatty(Bot):
    """Plays at random, and notes where it was."""

    def blind_nil(self, view):
        print(f"offer to {view.seat}")
        return view.rng.random() < 0.3

    def bid(self, view):
        print(f"bid of {view.seat}")
        return view.rng.choice(view.legal_bids[:5])

    def play(self, view):
        print(f"trick {view.trick_number} of {view.seat}")
        return view.rng.choice(view.legal_cards)


class Revoker(Chatty):
    def play(self, view):
        others = [card for card in view.cards if card not in view.legal_cards]
        return others[0] if others and view.trick.cards else view.legal_cards[0]


class FailsInHandTwo(Chatty):
    def play(self, view):
        if view.hand_number == 2 and view.trick_number >= 3:
            raise ValueError(HOSTILE)
        return super().play(view)


class BidsFourteen(Chatty):
    def bid(self, view):
        return 14


class Hostile(Chatty):
    def bid(self, view):
        print(HOSTILE + "\x1b\u202e")
        return 3


def textbook():
    return house_bot("textbook")


def novice():
    return house_bot("novice")


def played(path, a=textbook, b=novice, *, pairs=1, names=("ada/one", "bob/two"), **options):
    settings = MatchSettings(pairs, Rules(**{"max_hands": 3, **options}), seed="viewer")
    games = {}
    referee = Referee(
        settings,
        lambda team, seat: InProcessPlayer(a if team == "a" else b),
        lambda table: games.update({table.number: to_json(table.encode())}),
    )
    referee.play(range(1, pairs + 1))
    header = {
        "seed": settings.seed,
        "rules": settings.rules.as_dict(),
        "teams": {team: [name, name] for team, name in zip("ab", names, strict=True)},
    }
    private = {team: text.encode() for team, text in referee.private.items()}
    save(path, replay_lines(header, (games[n] for n in sorted(games)), private))
    return Replay(path)


def edited(replay, path, change):
    """A copy, after `change` has had its way with the document."""
    document = json.loads(replay.path.read_text())
    change(document)
    games, private = document.pop("games"), document.pop("private")
    save(path, replay_lines(document, map(to_json, games), private))
    return Replay(path)


def repeated(replay, path, pairs):
    """A long replay: the first pair over and over."""

    def repeat(match):
        first = match["games"][:2]
        match["games"] = [game | {"pair": n + 1} for n in range(pairs) for game in first]

    return edited(replay, path, repeat)


def first_pair(replay):
    return pair_display(replay, 1, replay.private)


def frames_of(game):
    return [(hand, frame) for hand in game["hands"] for frame in hand["frames"]]
