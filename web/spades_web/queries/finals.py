"""What a projector shows of a fixture: its deciding game, and the chance of winning through it."""

from typing import Any

from spades_arena.browser.table.scenes import scenes_after, setting_of
from spades_arena.browser.viewer.words import outcome
from spades_arena.errors import ReplayError
from spades_arena.judge import chance_after
from spades_arena.teams import TEAMS, team_at
from spades_engine import Seat, Side

from ..models.jobs import JobStatus
from ..models.matches import Match
from ..models.tournaments import Fixture
from ..refusals import MissingError
from .replays import opened


def _deciding(fixture: Fixture) -> tuple[Match, int] | None:
    """The last that its winner won, by play if it won any so. If it is level, the last of all."""
    lead = fixture.wins - fixture.losses
    played = fixture.matches.filter(status=JobStatus.FINISHED).exclude(replay="").order_by("pk")
    ranked = (
        (
            (
                not lead or game["winner"] == TEAMS[lead < 0],
                not game["fault"],
                match.pk,
                game["game"],
            ),
            match,
        )
        for match in played
        for game in match.games
    )
    best = max(ranked, key=lambda each: each[0], default=None)
    return best and (best[1], best[0][-1])


def deciding_game(fixture: Fixture) -> dict[str, Any]:
    """Its last hand move by move, and the others trick by trick. A walkover has no scenes."""
    if (found := _deciding(fixture)) is None:
        return {"scenes": []}
    match, number = found
    try:
        with opened(match) as replay:
            record = replay.game(number)
            game = record.to_game(replay.header.rules)
    except (MissingError, ReplayError):  # The show goes on without it, and the audit names it.
        return {"scenes": []}
    teams = {side: team_at(side, record.north_south) for side in Side}
    names = {side: match.name_a if team == "a" else match.name_b for side, team in teams.items()}
    seats = {seat: match.teams[teams[seat.side]][seat // 2] for seat in Seat}
    assert game.result is not None
    return {
        "setting": setting_of(game.rules, None, seats),
        "sides": [names[side] for side in Side],
        "scenes": [
            scene
            for scene in scenes_after(0, game, None)
            if scene["hand"] == len(game.hands) or (scene["trick"] or {}).get("winner")
        ],
        "chances": [0.5, *(chance_after(hand) for hand in game.hands if hand.is_over)],
        "outcome": outcome(game.result, names, game.rules),
    }
