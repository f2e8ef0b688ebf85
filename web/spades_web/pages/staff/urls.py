"""The addresses under /admin/, every one of which is for staff alone."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.urls import URLPattern, path

from ...models.ladders import Ladder
from ...models.tournaments import Tournament
from ...queries.access import require_staff
from .. import groups
from . import buttons, clubs, contests, marks, views

_LADDER = "ladders/<str:slug>/"
_PERSON = "people/<str:name>/"
_CLUB = "clubs/<slug:slug>/"


def _staff_only(view: Callable[..., Any]) -> Callable[..., HttpResponseBase]:
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> Any:
        require_staff(request.user)
        return view(request, **route)

    return guarded


def _of_any_contest(model: type[Ladder | Tournament]) -> list[URLPattern]:
    kind, given = model._meta.verbose_name, {"model": model}
    page = f"{kind}s/<str:slug>/extensions/"
    return [
        path(f"{kind}s/<str:slug>/similar/", contests.similar_page, given, f"{kind}-similar"),
        path(f"{kind}s/<str:slug>/move/", groups.move_member, given, f"{kind}-move"),
        path(page, contests.extensions_page, given, f"{kind}-extensions"),
        path(
            f"{page}<str:name>/end/", contests.end_extension_button, given, f"end-{kind}-extension"
        ),
    ]


urlpatterns = [
    path("", views.overview, name="staff"),
    path("new-ladder/", contests.ladder_form, name="new-ladder"),
    path(_LADDER, contests.ladder_form, name="edit-ladder"),
    path(f"{_LADDER}pause/", buttons.pause_ladder, name="pause-ladder"),
    path(f"{_LADDER}close-season/", contests.season_form, name="close-season"),
    path(f"{_LADDER}marks/", marks.marks_page, name="marks"),
    path(f"{_LADDER}gradebook/", marks.gradebook_page, name="gradebook"),
    path("new-tournament/", contests.tournament_form, name="new-tournament"),
    path("tournaments/<str:slug>/", contests.tournament_form, name="edit-tournament"),
    *_of_any_contest(Ladder),
    *_of_any_contest(Tournament),
    path("submissions/<int:id>/retry/", buttons.retry_upload, name="retry-upload"),
    path("submissions/<int:id>/give-up/", buttons.give_up_upload, name="give-up-upload"),
    path("tournaments/<str:slug>/start/", buttons.start_tournament, name="start-tournament"),
    path("tournaments/<str:slug>/cancel/", buttons.stop_tournament, name="cancel-tournament"),
    path("tournaments/<str:slug>/reveal/", buttons.reveal_rounds, name="reveal"),
    path("tournaments/<str:slug>/spectators/", buttons.spectator_link, name="spectator-link"),
    path("matches/<int:id>/cancel/", buttons.cancel_match, name="cancel-match"),
    path("matches/<int:id>/rerun/", buttons.rerun_match, name="rerun-match"),
    path("bots/<str:owner>/<str:name>/disqualify/", buttons.disqualify, name="disqualify"),
    path("people/", views.people, name="people"),
    path(f"{_PERSON}suspend/", buttons.suspend, name="suspend"),
    path("privacy/", views.edit_privacy, name="edit-privacy"),
    path(f"{_PERSON}erase/", buttons.erase, name="erase-person"),
    path(f"{_PERSON}staff/", buttons.make_staff, name="make-staff"),
    path(f"{_PERSON}password-link/", buttons.password_link, name="password-link"),
    path(_CLUB, clubs.club_page, name="club"),
    path(f"{_CLUB}renew/", clubs.renew, name="renew-invitation"),
    path(f"{_CLUB}mail/", clubs.invite, name="mail-invitations"),
    path(f"{_CLUB}pseudonyms/", clubs.pseudonyms, name="pseudonyms"),
    path(f"{_CLUB}remove/<str:name>/", clubs.remove, name="remove-member"),
    path(f"{_CLUB}roster/<int:id>/strike/", clubs.strike, name="strike-student"),
    path(f"{_CLUB}roster/<int:id>/erase/", clubs.erase, name="erase-student"),
]
for _pattern in urlpatterns:
    _pattern.callback = _staff_only(_pattern.callback)
