"""How `arena replay analyse` reports: the costliest decisions first, and then the totals."""

from collections.abc import Sequence
from textwrap import wrap
from typing import Final

from spades_arena.browser.viewer.ownership import own_team_in
from spades_arena.replays.replay import Replay
from spades_arena.stats.point_sources import Gap
from spades_arena.teams import TEAMS, Team, other_team, team_name
from spades_arena.text.printable import one_line
from spades_arena.workbench.analysis import totals
from spades_arena.workbench.analysis.causes import Explained
from spades_arena.workbench.analysis.records import GRADES, KINDS, Interval, MoveName
from spades_arena.workbench.analysis.study import Study
from spades_arena.workbench.analysis.totals import Seated, figures_of, gap_of
from spades_arena.workbench.debugger.diagram import position_lines

from ..gap_lines import gap_lines
from ..output import command_line, say, say_columns

_KINDS: Final = {
    "bid": "how many tricks to bid",
    "nil": "whether to bid nil",
    "lead": "what to lead",
    "follow": "how to follow suit",
    "trump": "whether and how to trump",
    "discard": "what to discard",
}
_MOST_GAMES_LISTED: Final = 12
_MOST_ROWS: Final = 25
_WIDTH: Final = 96


def subjects_of(replays: Sequence[Replay], named: Team | None) -> list[Team | None]:
    return [named or _subject(replay, replays) for replay in replays]


def by_opponent(study: Study) -> dict[str, list[Seated]]:
    met: dict[str, list[Seated]] = {}
    for replay, seated in study.games:
        met.setdefault(_name(replay, other_team(seated.team)), []).append(seated)
    return met


def say_report(study: Study, top: int, quick: bool, with_opponents: bool) -> None:
    seats = study.subjects.items()
    name = _listed([_name(replay, team) for replay, team in seats], "your bots")
    others = _listed([_name(replay, other_team(team)) for replay, team in seats], "opponents")
    games = study.seated
    _say_costliest(study, top, f" of {name}" * study.is_one_sided + ", at a glance" * quick)
    _say_causes(study, name, others)
    _say_results(games, name, others)
    if gaps := {source: Gap(**gap) for source, gap in gap_of(games).items()}:
        say("\n" + "\n".join(gap_lines(name, gaps)))
    _say_luck(games, name, is_listed=len(games) <= _MOST_GAMES_LISTED and len(seats) == 1)
    if with_opponents:
        _say_opponents(study, name)


def _say_costliest(study: Study, top: int, whose: str) -> None:
    whose += f" ({one_line(study.cause)})" if study.cause else ""
    if top and not study.costliest:
        say(f"No decision{whose} cost clearly more than the judge's own error.\n")
    elif top:
        say(f"The costliest decisions{whose}:\n")
    for rank, (replay, each) in enumerate(study.costliest[:top], 1):
        _say_decision(rank, each, replay, names_file=len(study.replays) > 1)


def _say_causes(study: Study, name: str, others: str) -> None:
    ours, split = study.seated, study.split
    theirs = [each.opposite() for each in ours]
    causes, rows = totals.causes_of(ours, split, _MOST_ROWS), []
    for row in causes:
        label = f"{row['name']}: {_KINDS[row['name']]}" if split == "kind" else row["name"]
        other = "" if split == "note" else _cell(totals.row_of(theirs, split, row["name"]))
        over = (
            _cell(row["over_par"], "+") + " *"[row["stands_out"]].rjust(2)
            if row["over_par"]
            else ""
        )
        rows.append([label, f"{row['count']:,}", _cell(row), other, over])
    everything = totals.all_decisions(ours), totals.all_decisions(theirs)
    both = figures_of(ours), figures_of(theirs)
    grades = (", ".join(str(each["grades"][grade]) for grade in GRADES[::-1]) for each in both)
    rows += [
        ["all decisions", f"{everything[0]['count']:,}", *map(_cell, everything), ""],
        ["the same in points a hand", "", *map(_points, (ours, theirs)), ""],
        ["blunders, mistakes, inaccuracies", "", *grades, ""],
    ]
    intervals = "" if everything[0]["low"] is None else ", with 95% intervals"
    say(f"Chance of winning lost, a game, over {_games(len(ours))}{intervals}:")
    over_par = ">Over par  " * any(row["over_par"] for row in causes)
    say_columns([f"By {split}", ">Decisions", f">{name}", f">{others}", over_par], rows)
    if over_par:
        say("Par is what house/textbook loses. Rows well over it come first; * is beyond luck.")


def _say_results(games: list[Seated], name: str, others: str) -> None:
    *ours, balance = totals.results_of(games)
    theirs = totals.results_of([each.opposite() for each in games])
    rows = [
        [own["name"], *(cell for row in (own, other) for cell in (row["count"], _cell(row, "+")))]
        for own, other in zip(ours, theirs, strict=False)
    ]
    say("\nWhat nils and sets really did to each team's chance of winning, a game:")
    rows.append(["on balance", "", _cell(balance, "+"), "", ""])
    say_columns(["", ">Times", f">{name}", ">Times", f">{others}"], rows)


def _say_luck(games: list[Seated], name: str, *, is_listed: bool) -> None:
    rows = []
    for each in games:
        account = each.sums.account
        result = each.signed(account["chances"][-1] - 0.5)
        outcome = "won" if result > 0 else "lost" if result < 0 else "drawn"
        parts = each.signed(account["skill"]), each.signed(account["luck"])
        rows.append([account["game"], outcome, *(f"{part:+.0%}" for part in parts)])
    won = f"won {sum(row[1] == 'won' for row in rows)} of {len(rows)}"
    averages = (_cell(totals.average_of(games, part), "+", 0) for part in ("skill", "luck"))
    shown = rows if is_listed else []
    say(f"\nWhat took {name} from an even chance to each result:")
    shown += [["average", won, *averages]] * (len(shown) != 1)
    say_columns(["Game", "Result", ">Skill", ">Luck"], shown)


def _say_opponents(study: Study, name: str) -> None:
    rows = []
    for opponent, games in by_opponent(study).items():
        figures, gap = figures_of(games), gap_of(games).get("total")
        costs = (f"{figures['by_kind'][kind]:.1%}" for kind in KINDS)
        points = f"{gap['points']:+.1f}" if gap else "-"
        rows.append([opponent, len(games), _cell(totals.all_decisions(games)), *costs, points])
    say(f"\nWhat {name} lost a game, by opponent:")
    headings = ["Opponent", ">Games", ">All", *(f">{kind.title()}" for kind in KINDS)]
    say_columns([*headings, ">Points a hand"], rows)


def _cell(row: Interval, sign: str = "", digits: int = 1) -> str:
    margin = (
        "" if row["high"] is None else f" ± {row['high'] - row['chance']:{digits + 4}.{digits}%}"
    )
    return f"{row['chance']:{sign}z.{digits}%}{margin}"


def _points(games: list[Seated]) -> str:
    mean, _, high = totals.points_a_hand(games)
    return f"{mean:.1f}" + ("" if high is None else f" ± {high - mean:5.1f}")


def _games(count: int) -> str:
    return f"{count:,} game{'s' * (count != 1)}"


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
    own = own_team_in(replay)
    if own is None and len(replays) > 1 and everywhere:
        return "a" if bots(replay, "a") == bots(replays[0], "a") else "b"
    return own


def _say_decision(rank: int, explained: Explained, replay: Replay, *, names_file: bool) -> None:
    decision, view = explained.decision, explained.view
    place = {k: v for k, v in decision.items() if k in ("game", "hand", "trick", "seat")}
    bot = one_line(replay.header.teams[decision["team"]][view.seat // 2])
    moment = f"trick {decision['trick']}" if decision["trick"] else "bidding"
    source = f"{one_line(str(replay.path))}, game" if names_file else "Game"
    names = one_line(", ".join(filter(None, (explained.situation, decision["mistake"]))))
    heading = f"{rank}. {source} {place['game']}, hand {place['hand']}, {moment}"
    say(f"{heading}: {decision['grade']} ({names})")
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
