"""The addresses under /admin/."""

from django.urls import path

from . import buttons, views

_LADDER = "ladders/<str:slug>/"
_PERSON = "people/<str:name>/"
_CLUB = "clubs/<slug:slug>/"

urlpatterns = [
    path("", views.overview, name="staff"),
    path("new-ladder/", views.ladder_form, name="new-ladder"),
    path(_LADDER, views.ladder_form, name="edit-ladder"),
    path(f"{_LADDER}pause/", buttons.pause_ladder, name="pause-ladder"),
    path(f"{_LADDER}close-season/", buttons.close_ladders_season, name="close-season"),
    path("new-tournament/", views.tournament_form, name="new-tournament"),
    path("tournaments/<str:slug>/start/", buttons.start_tournament, name="start-tournament"),
    path("tournaments/<str:slug>/cancel/", buttons.stop_tournament, name="cancel-tournament"),
    path("matches/<int:id>/cancel/", buttons.cancel_match, name="cancel-match"),
    path("matches/<int:id>/rerun/", buttons.rerun_match, name="rerun-match"),
    path("bots/<str:owner>/<str:name>/disqualify/", buttons.disqualify, name="disqualify"),
    path("people/", views.people, name="people"),
    path(f"{_PERSON}suspend/", buttons.suspend, name="suspend"),
    path(f"{_PERSON}staff/", buttons.make_staff, name="make-staff"),
    path(f"{_PERSON}password-link/", buttons.password_link, name="password-link"),
    path(_CLUB, views.club_page, name="club"),
    path(f"{_CLUB}renew/", buttons.renew, name="renew-invitation"),
    path(f"{_CLUB}remove/<str:name>/", buttons.remove, name="remove-member"),
]
