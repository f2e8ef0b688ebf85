"""Finding a club by its name, or by an invitation to it."""

from collections import Counter
from typing import Final

from django.conf import settings
from django.db.models import Count, QuerySet

from ..models.clubs import Club, Student
from ..models.names import is_slug
from ..refusals import ForbiddenError, MissingError

USED_INVITATION: Final = (
    "Another account has accepted this invitation. Sign in to that one, or ask staff."
)


def clubs_with_sizes() -> QuerySet[Club]:
    return Club.objects.annotate(size=Count("members")).order_by("slug")


def club_names() -> list[str]:
    return list(Club.objects.order_by("slug").values_list("slug", flat=True))


def find_club(slug: str) -> Club:
    club = Club.objects.filter(slug=slug.lower()).first() if is_slug(slug) else None
    if club is None:
        raise MissingError(f"There is no club {slug[:60]!r}.")
    return club


def find_invitation(invitation: str) -> tuple[Club, Student | None]:
    """The club, and the student too if the invitation is a personal one."""
    if is_slug(invitation):
        if club := Club.objects.filter(invitation=invitation).first():
            return club, None
        if student := Student.objects.filter(invitation=invitation).first():
            return student.club, student
    raise MissingError("This invitation is not valid. Ask the organiser for the current link.")


def check_is_unused(student: Student | None, name: str) -> None:
    """`name` is the account that is being made, perhaps by the second of two clicks."""
    if student and student.user and student.user.username != name:
        raise ForbiddenError(USED_INVITATION)


def is_invited(invitation: str) -> bool:
    """A personal invitation that has been accepted makes no more accounts."""
    unused = Student.objects.filter(invitation=invitation, user=None)
    return unused.exists() or Club.objects.filter(invitation=invitation).exists()


def awaiting(email: str) -> list[Student]:
    """The roster lines that it joins. One that two students of a class share joins neither."""
    lines = (
        list(Student.objects.filter(email__iexact=email).select_related("club")) if email else []
    )
    lines = [each for each in lines if each.email.lower() == email.lower()]
    clubs = Counter(each.club_id for each in lines)
    return [each for each in lines if each.user_id is None and clubs[each.club_id] == 1]


def check_may_sign_up(verified_email: str) -> None:
    """For someone with no invitation."""
    allowed = settings.ARENA_SIGNUP_DOMAINS
    if awaiting(verified_email):
        return
    if not settings.ARENA_SIGNUP:
        raise ForbiddenError(
            "Sign-up is closed here. Ask the host for an account or an invitation."
        )
    if allowed and verified_email.rpartition("@")[2].lower() not in allowed:
        raise ForbiddenError(
            f"Sign-up here needs a verified email at {' or '.join(allowed)}, or an invitation."
        )


def roster_of(club: Club) -> QuerySet[Student]:
    return club.students.select_related("user").order_by("pk")
