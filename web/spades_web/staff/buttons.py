"""Staff's buttons. One that sets a switch says which way, so pressing it twice does no harm."""

from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from ..accounts.access import signed_in
from ..accounts.people import find_user, password_path
from ..clubs.membership import remove_member, renew_invitation
from ..clubs.models import Club
from ..contests.visibility import find_bot, find_contest, find_match
from ..ladders.models import Ladder
from ..ladders.seasons import close_season
from ..links import absolute
from ..matches.overruling import cancel, rerun
from ..site.forms import button
from ..site.paging import number_in
from ..tournaments.advancing import cancel_tournament, close_entries
from ..tournaments.models import Tournament
from .guard import staff_only
from .sanctions import set_disqualified, set_staff, set_suspended


def _is_on(request: HttpRequest) -> bool:
    return "undo" not in request.POST


@staff_only
@button
def pause_ladder(request: HttpRequest, slug: str) -> str:
    ladder = find_contest(Ladder, slug, request.user)
    Ladder.objects.filter(pk=ladder.pk).update(paused=_is_on(request))
    return f"The ladder {ladder} is {'paused' if _is_on(request) else 'playing again'}."


@staff_only
@button
def close_ladders_season(request: HttpRequest, slug: str) -> str:
    ladder = find_contest(Ladder, slug, request.user)
    return f"{close_season(ladder, number_in(request.POST.get('season')))} is closed."


@staff_only
@button
def start_tournament(request: HttpRequest, slug: str) -> str:
    close_entries(find_contest(Tournament, slug, request.user))
    return "Entries are closed. Play starts once any pending uploads are validated."


@staff_only
@button
def stop_tournament(request: HttpRequest, slug: str) -> str:
    cancel_tournament(find_contest(Tournament, slug, request.user))
    return "The tournament is cancelled."


@staff_only
@button
def cancel_match(request: HttpRequest, id: int) -> str:
    cancel(find_match(id, request.user))
    return f"Match {id} is cancelled, and counts for nothing."


@staff_only
@button
def rerun_match(request: HttpRequest, id: int) -> str:
    return f"{rerun(find_match(id, request.user))} will play the same deals in its place."


@staff_only
@button
def disqualify(request: HttpRequest, owner: str, name: str) -> str:
    bot = find_bot(owner, name, request.user)
    set_disqualified(bot, _is_on(request))
    return f"{bot} is {'disqualified' if _is_on(request) else 'reinstated'}."


@staff_only
@button
def suspend(request: HttpRequest, name: str) -> str:
    user = find_user(name)
    set_suspended(signed_in(request.user), user, _is_on(request))
    return f"{user} is {'suspended' if _is_on(request) else 'active again'}."


@staff_only
@button
def make_staff(request: HttpRequest, name: str) -> str:
    user = find_user(name)
    set_staff(signed_in(request.user), user, _is_on(request))
    return f"{user} is {'now' if _is_on(request) else 'no longer'} staff."


@staff_only
@button
def password_link(request: HttpRequest, name: str) -> str:
    user = find_user(name)
    messages.info(request, absolute(request, password_path(user)), extra_tags="link")
    return f"Give this link to {user}. It sets a password once, within three days."


@staff_only
@button
def renew(request: HttpRequest, slug: str) -> str:
    renew_invitation(get_object_or_404(Club, slug=slug))
    return "The old link no longer works."


@staff_only
@button
def remove(request: HttpRequest, slug: str, name: str) -> str:
    member = find_user(name)
    remove_member(get_object_or_404(Club, slug=slug), member)
    return f"{member} is no longer a member. Make a new link to keep them from joining again."
