"""Matches between Python classes in this process, with every message kept."""

from dataclasses import dataclass

from spades_arena.bots.house.players.random import RandomBot
from spades_arena.output_files import save
from spades_arena.playing.referee.in_process import InProcessPlayer
from spades_arena.playing.referee.referee import Referee
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.replays.encoder import to_json
from spades_arena.replays.replay import Replay
from spades_arena.replays.writer import replay_lines
from spades_engine import Rules

TWO_HANDS = Rules(max_hands=2)


class Witness(InProcessPlayer):
    """Stands for one process. It takes no time, so that no clock field differs between runs."""

    packed = False

    def __init__(self, bot, team, seat):
        super().__init__(bot)
        self.team, self.seat = team, seat
        self.welcome, self.requests, self.closed = None, [], False

    def greet(self, welcome):
        self.welcome = welcome
        hello = super().greet(welcome)
        hello.packed = self.packed
        return hello

    def ask(self, request):
        self.requests.append(request)
        return super().ask(request)[0], 0.0

    def close(self):
        self.closed = True
        return ""

    @property
    def decisions(self):
        return [decision for request in self.requests for decision in request.decisions]


class PackedWitness(Witness):
    packed = True


@dataclass
class Played:
    settings: MatchSettings
    tables: list
    players: list
    private: dict

    @property
    def games(self):
        """As in the replay, but for the times."""
        return [table.encode() | {"cpu_us": []} for table in self.tables]

    @property
    def faults(self):
        return {table.number: table.fault for table in self.tables if table.fault}

    def replay(self, path):
        header = {
            "seed": self.settings.seed,
            "rules": self.settings.rules.as_dict(),
            "teams": {"a": ["ada", "ada"], "b": ["bo", "bo"]},
            "pairs": self.settings.pairs,
        }
        games = (to_json(table.encode()) for table in self.tables)
        save(path, replay_lines(header, games, self.private))
        return Replay(path)


def play(a=RandomBot, b=RandomBot, pairs=2, rules=TWO_HANDS, seed="s", player=Witness, **terms):
    """`player(bot, team, seat)` starts whoever holds a seat."""
    settings, tables, players = MatchSettings(pairs, rules, seed, **terms), [], []

    def start(team, seat):
        players.append(player({"a": a, "b": b}[team], team, seat))
        return players[-1]

    referee = Referee(settings, start, tables.append)
    referee.play(range(1, pairs + 1))
    private = {team: text.encode() for team, text in referee.private.items()}
    return Played(settings, sorted(tables, key=lambda table: table.number), players, private)


class Daring(RandomBot):
    """Reaches what `house/random` never does: nil, blind nil, and revokes where they stand."""

    def blind_nil(self, view):
        return view.rng.random() < 0.2

    def bid(self, view):
        return view.rng.choice(view.legal_bids[:5])

    def play(self, view):
        may_revoke = view.rules.revoke == "no-score" and view.trick.cards
        revokes = may_revoke and view.rng.random() < 0.05
        return view.rng.choice(view.cards if revokes else view.legal_cards)
