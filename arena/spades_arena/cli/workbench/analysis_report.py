"""How `arena replay analyse` reports: the costliest decisions first, and then the totals."""

from collections.abc import Sequence
from statistics import fmean
from textwrap import wrap
from typing import Any, Final

from spades_arena.browser.viewer.ownership import own_team
from spades_arena.errors import ReplayError
from spades_arena.replays.decisions import RetracedGame
from spades_arena.replays.replay import Replay
from spades_arena.stats.point_sources import Gap
from spades_arena.teams import TEAMS, Team, other_team, team_name
from spades_arena.text.printable import one_line
from spades_arena.workbench.analysis.records import (
    GRADES,
    KINDS,
    Analysis,
    JudgedDecision,
    Kind,
    MoveName,
    by_game,
)
from spades_arena.workbench.analysis.totals import Seated, figures_of, gap_of
from spades_arena.workbench.debugger.diagram import position_lines
from spades_engine import SeatView

from ..gap_lines import gap_lines
from ..output import command_line, say, say_columns

_KINDS: Final[dict[Kind, str]] = {
    "bid": "how many tricks to bid",
    "nil": "whether to bid nil",
    "lead": "what to lead",
    "follow": "how to follow suit",
    "trump": "whether and how to trump",
    "discard": "what to discard",
}
_MOST_GAMES_LISTED: Final = 12
_WIDTH: Final = 96


class Report:
    """Each replay has a subject: the team that the figures are for."""

    def __init__(
        self, replays: Sequence[Replay], analyses: Sequence[Analysis], named: Team | None
    ) -> None:
        self._replays, self._analyses, self._named = replays, analyses, named
        found = [named or _subject(replay, replays) for replay in replays]
        self._is_one_sided = any(found)
        self._subjects: list[Team] = [team or "a" for team in found]
        self._games = [
            (replay, Seated(game, team, replay))
            for replay, analysis, team in zip(replays, analyses, self._subjects, strict=True)
            for game in by_game(analysis).values()
        ]
        self._seated = [seated for _, seated in self._games]
        seats = list(zip(replays, self._subjects, strict=True))
        self._name = _listed([_name(replay, team) for replay, team in seats], "your bots")
        self._others = _listed([_name(r, other_team(team)) for r, team in seats], "opponents")

    def as_json(self, by_opponent: bool) -> dict[str, Any]:
        """`figures` and `gap` go by the teams' letters, and `subject` by whose team it is."""
        decisions, games = [], []
        for replay, analysis in zip(self._replays, self._analyses, strict=True):
            source = {"replay": str(replay.path)}
            decisions += [
                {**source, **each}
                for each in analysis["decisions"]
                if self._named in (None, each["team"])
            ]
            games += [{**source, **each} for each in analysis["games"]]
        as_team = {team: [each._replace(team=team) for each in self._seated] for team in TEAMS}
        subject = {"teams": self._subjects, **_summary(self._seated)}
        if by_opponent:
            subject["opponents"] = {name: _summary(met) for name, met in self._opponents().items()}
        return {
            "judge": self._analyses[0]["judge"],
            "decisions": decisions,
            "games": games,
            "figures": {team: figures_of(as_team[team]) for team in TEAMS},
            "gap": gap_of(as_team["a"]),
            "subject": subject,
        }

    def say(self, top: int, by_opponent: bool) -> None:
        self._say_costliest(top)
        self._say_kinds()
        if gaps := {source: Gap(**gap) for source, gap in gap_of(self._seated).items()}:
            say("\n" + "\n".join(gap_lines(self._name, gaps)))
        self._say_luck()
        if by_opponent:
            self._say_opponents()

    def _say_costliest(self, top: int) -> None:
        graded = [
            (decision, replay)
            for replay, (game, team, _) in self._games
            for decision in game["decisions"]
            if decision["grade"] and (decision["team"] == team or not self._is_one_sided)
        ]
        whose = f" of {self._name}" if self._is_one_sided else ""
        if top and not graded:
            say(f"No decision{whose} cost clearly more than the judge's own error.\n")
        elif top:
            say(f"The costliest decisions{whose}:\n")
        graded.sort(key=lambda each: -each[0]["cost"])
        for rank, (decision, replay) in enumerate(graded[:top], 1):
            _say_decision(rank, decision, replay, names_file=len(self._replays) > 1)

    def _say_kinds(self) -> None:
        both = figures_of(self._seated), figures_of([each.opposite() for each in self._seated])
        ours = both[0]
        kinds = sorted(KINDS, key=lambda kind: -ours["by_kind"][kind])
        rows = [
            *([f"{k}: {_KINDS[k]}", *(f"{f['by_kind'][k]:.1%}" for f in both)] for k in kinds),
            ["all decisions", *(f"{f['cost_a_game']:.1%}" for f in both)],
            ["the same in points a hand", *(f"{f['points_a_hand']:.1f}" for f in both)],
            [
                "blunders, mistakes, inaccuracies",
                *(", ".join(str(f["grades"][grade]) for grade in GRADES[::-1]) for f in both),
            ],
        ]
        say_columns(["Chance of winning lost, a game", f">{self._name}", f">{self._others}"], rows)

    def _say_luck(self) -> None:
        rows: list[tuple[int, str, float, float]] = []
        for each in self._seated:
            account = each.game["account"]
            result = each.signed(account["chances"][-1] - 0.5)
            outcome = "won" if result > 0 else "lost" if result < 0 else "drawn"
            parts = each.signed(account["skill"]), each.signed(account["luck"])
            rows.append((account["game"], outcome, *parts))
        won = sum(row[1] == "won" for row in rows)
        skill, luck = (fmean(row[2] for row in rows), fmean(row[3] for row in rows))
        is_listed = len(rows) <= _MOST_GAMES_LISTED and len(self._replays) == 1
        shown = rows if is_listed else []
        average = [("average", f"won {won} of {len(rows)}", skill, luck)] * (len(shown) != 1)
        say(f"\nWhat took {self._name} from an even chance to each result:")
        say_columns(
            ["Game", "Result", ">Skill", ">Luck"],
            [[*row[:2], f"{row[2]:+.0%}", f"{row[3]:+.0%}"] for row in (*shown, *average)],
        )

    def _opponents(self) -> dict[str, list[Seated]]:
        met: dict[str, list[Seated]] = {}
        for replay, seated in self._games:
            met.setdefault(_name(replay, other_team(seated.team)), []).append(seated)
        return met

    def _say_opponents(self) -> None:
        rows = []
        for name, games in self._opponents().items():
            figures, gap = figures_of(games), gap_of(games).get("total")
            costs = (figures["cost_a_game"], *(figures["by_kind"][kind] for kind in KINDS))
            points = f"{gap['points']:+.1f}" if gap else "-"
            rows.append([name, len(games), *(f"{cost:.1%}" for cost in costs), points])
        say(f"\nWhat {self._name} lost a game, by opponent:")
        headings = ["Opponent", ">Games", ">All", *(f">{kind.title()}" for kind in KINDS)]
        say_columns([*headings, ">Points a hand"], rows)


def _summary(games: Sequence[Seated]) -> dict[str, Any]:
    return {"figures": figures_of(games), "gap": gap_of(games)}


def _name(replay: Replay, team: Team) -> str:
    return one_line(team_name(replay.header.teams[team]))


def _listed(names: Sequence[str], several: str) -> str:
    return names[0] if len(set(names)) == 1 else several


def _subject(replay: Replay, replays: Sequence[Replay]) -> Team | None:
    """The one team whose bots, in any version, play in every replay; or else the reader's own."""

    def bots(of: Replay, team: Team) -> set[str]:
        return {label.partition("@")[0] for label in of.header.teams[team]}

    everywhere = [
        team
        for team in TEAMS
        if all(bots(replay, team) in (bots(each, "a"), bots(each, "b")) for each in replays)
    ]
    if len(everywhere) == 1:
        return everywhere[0]
    own = own_team(replay.header, replay.private)
    if own is None and len(replays) > 1 and everywhere:
        return "a" if bots(replay, "a") == bots(replays[0], "a") else "b"
    return own


def _say_decision(rank: int, decision: JudgedDecision, replay: Replay, *, names_file: bool) -> None:
    place = {k: v for k, v in decision.items() if k in ("game", "hand", "trick", "seat")}
    view = _view_of(decision, replay)
    bot = one_line(replay.header.teams[decision["team"]][view.seat // 2])
    moment = f"trick {decision['trick']}" if decision["trick"] else "bidding"
    source = f"{one_line(str(replay.path))}, game" if names_file else "Game"
    grade = str(decision["grade"])
    say(f"{rank}. {source} {place['game']}, hand {place['hand']}, {moment}: {grade}")
    cost = f"{decision['cost']:.1%} (± {decision['error']:.1%}) of the chance of winning"
    points = f", or {decision['points']:.0f} points" if decision["points"] >= 0.5 else ""
    verb = "chose" if not view.legal_cards else "played" if view.trick.cards else "led"
    text = (
        f"{view.seat.name.title()} ({bot}) {verb} {_spoken(decision['move'])}, but "
        f"{_spoken(decision['best'])} was better. That cost {cost}{points}. {decision['why']}"
    )
    lines = wrap(one_line(text), _WIDTH - 3, break_on_hyphens=False)
    lines += ["", *(f"  {line}" for line in position_lines(view)), ""]
    lines.append(command_line("debug", replay.path, "BOT", **place))
    say("\n".join(f"   {line}".rstrip() for line in lines) + "\n")


def _spoken(move: MoveName) -> str:
    words = {"look": "a look at the cards", "blind-nil": "blind nil"}
    return f"a bid of {move}" if isinstance(move, int) else words.get(move, move)


def _view_of(decision: JudgedDecision, replay: Replay) -> SeatView:
    record = next(game for game in replay.games() if game.number == decision["game"])
    wanted = decision["hand"], decision["trick"], decision["seat"], decision["phase"]
    for hand, _ in RetracedGame(record, replay.header).moves():
        if (hand.number, hand.trick_number, str(hand.turn), hand.phase.value) == wanted:
            return hand.view()
    raise ReplayError(
        f"The analysis in {replay.path} does not fit game {record.number}. "
        "Analyse it afresh, with another --seed."
    )
