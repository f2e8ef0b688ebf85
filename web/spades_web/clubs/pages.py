from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ..accounts.access import signed_in
from ..accounts.signing_in import INVITED
from .membership import club_inviting


def join_page(request: HttpRequest, invitation: str) -> HttpResponse:
    """Opening the link joins nothing, since mail and chat programs open links by themselves."""
    club = club_inviting(invitation)
    if request.method == "POST":
        club.members.add(signed_in(request.user))
        messages.success(request, f"You are a member of {club}.")
        return redirect(club.ladder_set.last() or club.tournament_set.last() or "home")
    request.session[INVITED] = invitation
    return render(request, "clubs/join.html", {"club": club})
