"""Which team is the reader's own."""

from spades_arena.bots.house.catalogue import OWNER
from spades_arena.replays.records import Header, Private, TeamText
from spades_arena.teams import TEAMS, Team


def own_team(header: Header, private: Private) -> Team | None:
    """By the first sign that fits just one team. None if none does."""
    signs = (
        # The site names only the teams whose text the reader may see, even if they wrote none.
        [team for team in TEAMS if team in private.model_fields_set],
        [t for t in TEAMS if not all(bot.startswith(f"{OWNER}/") for bot in header.teams[t])],
        [team for team in TEAMS if private[team] != TeamText()],
    )
    return next((teams[0] for teams in signs if len(teams) == 1), None)
