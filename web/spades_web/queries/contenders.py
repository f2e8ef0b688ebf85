"""A ladder's bots as the matchmaker sees them, and how long one may wait for its rank."""

from dataclasses import replace
from typing import Final

from django.db.models import Q, QuerySet

from spades_arena.bots.house.catalogue import ANCHOR, OWNER
from spades_arena.stats.pairings.ladder import MATCH_SECONDS, Contender, seconds_to_rank

from ..models.entries import IS_ANCHOR, IS_PLAYING, Entry
from ..models.jobs import live_workers
from ..models.ladders import Ladder
from ..models.ratings import Rating

IS_NEWCOMER: Final = IS_PLAYING & Q(rating__provisional=True) & ~Q(bot__owner__username=OWNER)
"""An author's entry that is waiting for a rank."""

_RATING: Final = ("elo", "margin", "wins", "draws", "losses", "provisional", "settled")
_CHANGE_MARGIN: Final = 400
"""How far a new version is taken to lie from the one before it, at most."""
_TO_BEGIN_SECONDS: Final = 2


def contenders(entries: QuerySet[Entry]) -> dict[int, Contender]:
    """By the version's id, for entries of one ladder. No models are made, which would be slow."""
    columns = "pk version bot__owner bot__owner__username bot__name version__number".split()
    rows = entries.values_list(*columns, "seconds_per_game", *(f"rating__{n}" for n in _RATING))
    found = {}
    for pk, version, owner, username, name, number, pace, elo, margin, *rest in rows:
        *record, provisional, settled = rest
        is_house = username == OWNER
        is_anchor = is_house and (name, number) == ANCHOR
        found[version] = Contender(
            *(pk, owner, is_house, is_anchor, elo, 0 if is_anchor else margin, sum(record), 0),
            *(provisional and not is_anchor, settled or is_anchor, pace),
        )
    return found


def with_a_guess(bot: Contender) -> Contender:
    """Before its first game, a version is taken to be like its bot's last that had a rating.

    That chooses the first match, and has no part in the fit.
    """
    if bot.games:
        return bot
    rated = Rating.objects.filter(entry__enrolment__entries=bot.id, margin__lt=_CHANGE_MARGIN / 2)
    elo = rated.order_by("-entry").values_list("elo", flat=True).first()
    return bot if elo is None else replace(bot, elo=elo, margin=_CHANGE_MARGIN)


def seconds_until_ranked(ladder: Ladder, version_id: int) -> int | None:
    """None unless it is an author's, and is being given the games for its rank."""
    known = contenders(ladder.entries.filter(IS_NEWCOMER | IS_ANCHOR))
    bot, anchor = known.get(version_id), next((b for b in known.values() if b.is_anchor), None)
    workers = live_workers().filter(runs_uploads=True).count()
    if ladder.paused or not (bot and bot.provisional and anchor and workers):
        return None
    known[version_id] = with_a_guess(bot)
    needs = {
        version: seconds_to_rank(each, anchor, is_drawn=ladder.is_drawn)
        for version, each in known.items()
        if each.provisional and each.seconds_per_game is not None
    }
    if (own := needs.get(version_id)) is None:
        return None
    # Newcomers take turns, so by the time that this one is done no other has had more.
    shared = sum(min(own, each) for each in needs.values()) / workers
    return round(_TO_BEGIN_SECONDS + max(shared, min(own, MATCH_SECONDS)))
