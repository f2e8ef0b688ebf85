"""A bot's page, and its owner's buttons."""

from typing import Any, Final

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from spades_arena.stats.betting import PROOF
from spades_arena.stats.tallies import PROVISIONAL_GAMES, PROVISIONAL_MARGIN

from ..actions.entries import activate, pause, retire
from ..inputs import number_in
from ..models.bots import Bot
from ..models.entries import IS_LISTED, LISTED, Entry, EntryState
from ..models.ladders import Ladder
from ..models.tournaments import Tournament, TournamentStatus
from ..queries.access import Visitor, acts_for, is_staff, own_ids
from ..queries.bots import own_matches, recent_setbacks
from ..queries.contenders import seconds_until_ranked
from ..queries.live_tables import games_with_guests
from ..queries.partners import partnerships_of
from ..queries.standings import most_met, with_ratings
from ..queries.visibility import (
    contests_for,
    entries_for,
    find_bot,
    find_contest,
    matches_for,
    rechecks_for,
    submissions_for,
    versions_for,
)
from .forms import button

_CHART_POINTS: Final = 120
_OPPONENTS: Final = 30


def bot_page(request: HttpRequest, owner: str, name: str) -> HttpResponse:
    visitor = request.user
    bot = find_bot(owner, name, visitor)
    known = with_ratings(entries_for(visitor).filter(bot=bot).select_related("ladder"))
    everywhere = list(known.order_by("ladder", "-version__number"))
    entry = chosen_entry(
        everywhere, request.GET.get("ladder"), number_in(request.GET.get("version"))
    )
    here = {each.version_id: each for each in everywhere if entry and each.ladder == entry.ladder}
    uploads = {each.version_id: each for each in submissions_for(visitor).filter(version__bot=bot)}
    versions = versions_for(visitor).filter(bot=bot)
    context = {
        "bot": bot,
        "entry": entry,
        "is_open": entry is not None
        and (is_staff(visitor) or not entry.ladder.is_closed_to(bot.owner_id)),
        "is_owner": acts_for(visitor, bot.owner_id),
        "is_own": bot.owner_id in own_ids(visitor),
        "rechecks": rechecks_for(visitor).filter(version__bot=bot).order_by("-wealth")[:1],
        "proof": PROOF,
        "may_challenge": entry is not None and _may_challenge(visitor, entry),
        "ladders": list(dict.fromkeys(each.ladder for each in everywhere)),
        "versions": [(each, here.get(each.pk), uploads.get(each.pk)) for each in versions],
        "tournaments": contests_for(Tournament, visitor)
        .filter(
            Q(entrants__seed__isnull=False)
            | Q(status=TournamentStatus.OPEN, entrants__withdrawn=False),
            entrants__bot=bot,
        )
        .reverse()[:10],
    }
    return render(request, "bots/bot.html", context | (_record(request, entry) if entry else {}))


def _may_challenge(visitor: Visitor, entry: Entry) -> bool:
    own = entry.ladder.entries.filter(IS_LISTED, bot__owner__in=own_ids(visitor))
    return not entry.bot.disqualified and (is_staff(visitor) or own.exists())


def chosen_entry(everywhere: list[Entry], ladder: str | None, number: int | None) -> Entry | None:
    return max(
        everywhere,
        key=lambda entry: (
            entry.ladder.slug == ladder,
            entry.version.number == number,
            entry.state in LISTED,
            entry.state != EntryState.REPLACED,
        ),
        default=None,
    )


def _record(request: HttpRequest, entry: Entry) -> dict[str, Any]:
    matches = matches_for(request.user).filter(ladder=entry.ladder)
    history = list(entry.history.filter(season=entry.ladder.season).order_by("pk"))
    return {
        "history": history[:: -(1 + len(history) // _CHART_POINTS)][::-1],
        "opponents": most_met(entry, _OPPONENTS),
        "partners": partnerships_of(entry) if entry.ladder.is_drawn else [],
        "setbacks": recent_setbacks(matches, entry.version),
        "matches": own_matches(matches, entry.version).defer("games", "digest")[:8],
        "seconds_to_rank": entry.rating.provisional
        and seconds_until_ranked(entry.ladder, entry.version_id),
        "games_with_guests": games_with_guests(entry.bot, request.user),
        "margin": PROVISIONAL_MARGIN,
        "games": PROVISIONAL_GAMES,
    }


def _named(request: HttpRequest, owner: str, name: str) -> tuple[Ladder, Bot, Visitor, int | None]:
    bot = find_bot(owner, name, request.user)
    ladder = find_contest(Ladder, request.POST.get("ladder", ""), request.user)
    return ladder, bot, request.user, number_in(request.POST.get("version"))


@button
def activate_bot(request: HttpRequest, owner: str, name: str) -> str:
    entry = activate(*_named(request, owner, name))
    if entry.state != EntryState.ACTIVE:
        return f"{entry.version} is still {entry.state}. {entry.pause_reason}"
    return f"{entry.version} is playing on the ladder {entry.ladder}."


@button
def pause_bot(request: HttpRequest, owner: str, name: str) -> str:
    return f"{pause(*_named(request, owner, name)).version} is paused."


@button
def retire_bot(request: HttpRequest, owner: str, name: str) -> str:
    return f"{retire(*_named(request, owner, name)).version} is retired."
