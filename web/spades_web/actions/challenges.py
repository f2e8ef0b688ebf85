"""Asking for an unrated match, under a ladder's rules, among bots that it has accepted."""

from typing import Final

from django.conf import settings
from django.db import transaction

from spades_arena.teams import Team

from ..config.broker import PLAY
from ..models.accounts import User
from ..models.bots import Version
from ..models.jobs import UNFINISHED
from ..models.ladders import FIRST_LADDER, Ladder
from ..models.matches import Match
from ..queries.access import own_ids
from ..queries.groups import owner_in
from ..queries.matches import challenges_of, left_today
from ..queries.standings import leading_entry
from ..queries.visibility import find_contest, find_versions
from ..refusals import MissingError, RefusedError, TooOftenError
from .accounts import lock_owner
from .admission import check_not_disqualified, check_plays_as_it_did
from .matches import create_match
from .request_keys import request_key
from .workers import send

USUAL_PAIRS: Final = 10
MOST_PAIRS: Final = 50
MOST_WAITING: Final = 5


def challenge(author: User, a: str, b: str, pairs: int, ladder: str = "", once: str = "") -> Match:
    """A team is one bot, or `A+B`. A name with no owner is the author's."""
    try:
        chosen = find_contest(Ladder, ladder or FIRST_LADDER, author)
        lineup: dict[Team, tuple[Version, Version]] = {
            "a": _team(author, chosen, a),
            "b": _team(author, chosen, b),
        }
    except MissingError as error:
        raise RefusedError(str(error)) from None
    owners = {version.bot.owner_id for team in lineup.values() for version in team}
    if owners.isdisjoint(own_ids(author)) and not author.is_staff:
        raise RefusedError("A challenge needs one of your own bots in at least one seat.")
    with transaction.atomic():
        sponsor = owner_in(chosen, author)
        lock_owner(sponsor.pk)
        key = request_key(once, author.pk, a, b, pairs, chosen.pk)
        if key and (first := challenges_of(author).filter(request_key=key).first()):
            return first
        _check_quota(author)
        match = create_match(
            chosen, lineup, pairs, sponsor_id=sponsor.pk, is_challenge=True, request_key=key
        )
    transaction.on_commit(lambda: send(PLAY, match))
    return match


def _check_quota(author: User) -> None:
    if not left_today(author):
        raise TooOftenError(
            f"You have made {settings.ARENA_CHALLENGES_A_DAY} challenges in the last 24 hours, "
            "which is the limit. `arena play` on your own machine has none."
        )
    if challenges_of(author).filter(status__in=UNFINISHED).count() >= MOST_WAITING:
        raise TooOftenError(f"{MOST_WAITING} of your challenges are waiting. Let one finish first.")


def _team(author: User, ladder: Ladder, text: str) -> tuple[Version, Version]:
    labels = [label.strip() for label in text.split("+")]
    if len(labels) > 2:
        raise RefusedError(f"A team is one bot, or two as A+B, not {text[:100]!r}.")
    return _version(author, ladder, labels[0]), _version(author, ladder, labels[-1])


def _version(author: User, ladder: Ladder, label: str) -> Version:
    """Everyone who sees the ladder sees the match, so it may hold no bot that they cannot see."""
    versions = find_versions(label, author, ladder)
    entry = leading_entry(ladder.entries.filter(version__in=versions))
    if entry is None:
        raise RefusedError(f"The ladder {ladder} has not accepted {label}. Choose one that has.")
    check_not_disqualified(entry.bot)
    check_plays_as_it_did(entry.version)
    return entry.version
