"""Which team is the reader's own."""

from spades_arena.bots.house.catalogue import OWNER
from spades_arena.replays.records import Header, Private, TeamText
from spades_arena.replays.replay import Replay
from spades_arena.teams import TEAMS, Team


def own_team(header: Header, private: Private) -> Team | None:
    """By the first sign that fits just one team. None if none does."""
    signs = (
        # The site names only the teams whose text the reader may see, even if they wrote none.
        [team for team in TEAMS if team in private.model_fields_set],
        _not_house(header),
        [team for team in TEAMS if private[team] != TeamText()],
    )
    return next((teams[0] for teams in signs if len(teams) == 1), None)


def own_team_in(replay: Replay) -> Team | None:
    """For a file. Its notes, which may run to megabytes, are read only if the names do not tell."""
    teams = _not_house(replay.header)
    if len(teams) != 1:
        text = replay.stored_private
        teams = [t for t in TEAMS if isinstance(text.get(t), dict) and any(text[t].values())]
    return teams[0] if len(teams) == 1 else None


def _not_house(header: Header) -> list[Team]:
    return [t for t in TEAMS if not all(bot.startswith(f"{OWNER}/") for bot in header.teams[t])]
