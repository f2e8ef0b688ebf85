"""Holding a final before a room: revealing a tournament's results, and its spectator link."""

import secrets

from django.db import transaction
from django.db.models import Max

from ..models.tournaments import LIVE, Tournament
from ..refusals import RefusedError
from .entrants import lock_tournament


@transaction.atomic
def reveal(tournament: Tournament, round: int) -> None:
    """Up to that round, so 0 hides everything. With the last, the tournament is as any other."""
    lock_tournament(tournament)
    tournament.refresh_from_db()
    last = tournament.fixtures.aggregate(last=Max("round", default=0))["last"]
    is_whole = round > 0 and round >= last and tournament.status not in LIVE
    undecided = tournament.fixtures.filter(round__lte=round, decided=False)
    if not is_whole and (round > last or undecided.exists()):
        raise RefusedError(f"Round {round} is not decided yet.")
    tournament.revealed_rounds = None if is_whole else round
    tournament.save(update_fields=["revealed_rounds"])


def set_spectator_link(tournament: Tournament, is_on: bool) -> None:
    """Asking twice keeps the link. One that was revoked never comes back."""
    stored = Tournament.objects.filter(pk=tournament.pk)
    if is_on:
        stored.filter(spectator_key="").update(spectator_key=secrets.token_hex(16))
    else:
        stored.update(spectator_key="")
