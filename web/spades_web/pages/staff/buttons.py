"""Staff's buttons. One that sets a switch says which way, so pressing it twice does no harm."""

from django.contrib import messages
from django.http import HttpRequest

from ...actions.accounts import set_staff
from ...actions.erasure import erase_person
from ...actions.finals import reveal, set_spectator_link
from ...actions.ladders import set_paused
from ...actions.reruns import cancel, rerun
from ...actions.rounds import cancel_tournament, close_entries
from ...actions.sanctions import set_disqualified, set_suspended
from ...actions.submissions import give_up, try_again
from ...config.links import absolute
from ...inputs import number_in
from ...models.ladders import Ladder
from ...models.tournaments import Tournament
from ...queries.access import signed_in
from ...queries.accounts import find_user, password_path
from ...queries.visibility import find_bot, find_contest, find_match, find_submission
from ..forms import button


def _is_on(request: HttpRequest) -> bool:
    return "undo" not in request.POST


@button
def pause_ladder(request: HttpRequest, slug: str) -> str:
    ladder = find_contest(Ladder, slug, request.user)
    set_paused(ladder, _is_on(request))
    return f"The ladder {ladder} is {'paused' if _is_on(request) else 'playing again'}."


@button
def start_tournament(request: HttpRequest, slug: str) -> str:
    close_entries(find_contest(Tournament, slug, request.user))
    return "Entries are closed. Play starts once any pending uploads are validated."


@button
def stop_tournament(request: HttpRequest, slug: str) -> str:
    cancel_tournament(find_contest(Tournament, slug, request.user))
    return "The tournament is cancelled."


@button
def reveal_rounds(request: HttpRequest, slug: str) -> str:
    tournament = find_contest(Tournament, slug, request.user)
    if (round := number_in(request.POST.get("round"))) is None:
        return "No round was named, so nothing has changed."
    reveal(tournament, round)
    if not tournament.hidden:
        return "All the results are revealed."
    return f"Round {round} is revealed." if round else "The results are hidden from all but staff."


@button
def spectator_link(request: HttpRequest, slug: str) -> str:
    set_spectator_link(find_contest(Tournament, slug, request.user), _is_on(request))
    return "The spectator link is below." if _is_on(request) else "The spectator link is revoked."


@button
def cancel_match(request: HttpRequest, id: int) -> str:
    cancel(find_match(id, request.user))
    return f"Match {id} is cancelled, and counts for nothing."


@button
def rerun_match(request: HttpRequest, id: int) -> str:
    return f"{rerun(find_match(id, request.user))} will play the same deals in its place."


@button
def disqualify(request: HttpRequest, owner: str, name: str) -> str:
    bot = find_bot(owner, name, request.user)
    for remark in set_disqualified(bot, _is_on(request)):
        messages.warning(request, remark)
    return f"{bot} is {'disqualified' if _is_on(request) else 'reinstated'}."


@button
def suspend(request: HttpRequest, name: str) -> str:
    user = find_user(name)
    for remark in set_suspended(signed_in(request.user), user, _is_on(request)):
        messages.warning(request, remark)
    return f"{user} is {'suspended' if _is_on(request) else 'active again'}."


@button
def erase(request: HttpRequest, name: str) -> str:
    erase_person(find_user(name))
    return "The account is erased."


@button
def make_staff(request: HttpRequest, name: str) -> str:
    user = find_user(name)
    set_staff(signed_in(request.user), user, _is_on(request))
    return f"{user} is {'now' if _is_on(request) else 'no longer'} staff."


@button
def password_link(request: HttpRequest, name: str) -> str:
    user = find_user(name)
    messages.info(request, absolute(request, password_path(user)), extra_tags="link")
    return f"Give this link to {user}. It sets a password once, within three days."


@button
def retry_upload(request: HttpRequest, id: int) -> str:
    try_again(find_submission(id, request.user))
    return "It is next in the queue, and still counts from when it arrived."


@button
def give_up_upload(request: HttpRequest, id: int) -> str:
    give_up(find_submission(id, request.user))
    return "Nothing waits for this upload any more."
