"""Deleting a version, a bot or a person.

The rows that others' results rest on stay, under names that say nothing. Files and text go.
"""

import secrets
from collections.abc import Iterable
from typing import Any, Final

from allauth.socialaccount.models import SocialAccount
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import F, Q, QuerySet

from ..models.accounts import User
from ..models.bots import Bot, Version
from ..models.clubs import Club, Group, Student
from ..models.entries import Enrolment, Entry, Wish
from ..models.extensions import Extension
from ..models.fingerprints import Fingerprint
from ..models.jobs import JobStatus
from ..models.ladders import Season
from ..models.live_tables import LiveTable
from ..models.mail import Mail
from ..models.matches import Match, seated
from ..models.privacy import PrivacyNotice, Redaction
from ..models.submissions import Submission
from ..models.tournaments import LIVE, Entrant, Tournament, TournamentStatus
from ..queries.access import require_owner
from ..queries.accounts import addresses_of, verified_addresses
from ..refusals import MissingError, RefusedError
from .accounts import lock_contests
from .emails import forget_email
from .groups import update_places
from .matches import call_off
from .names import hold_still, queue_redactions, relabel

_NO_FILES: Final = dict.fromkeys(
    ("archive", "file_name", "sha256", "program", "program_sha256", "language", "judge"), ""
)
_NO_TEXT: Final = dict.fromkeys(("cause", "output", "pace", "build_log", "last_failure"), "")


def _nobody() -> str:
    return f"deleted-{secrets.token_hex(4)}"


def _erase_versions(chosen: QuerySet[Version]) -> None:
    versions = list(chosen.exclude(archive=""))
    files = {name for each in versions for name in (each.archive, each.program) if name}
    Redaction.objects.bulk_create(Redaction(file=name) for name in files)
    matches = Match.objects.filter(seated(version__in=versions))
    call_off(matches)
    matches.filter(status=JobStatus.FAILED).update(status=JobStatus.CANCELLED, last_failure="")
    queue_redactions(matches)
    call_off(LiveTable.objects.filter(seats__version__in=versions), revision=F("revision") + 1)
    uploads = Submission.objects.filter(version__in=versions)
    call_off(uploads)
    uploads.update(**_NO_TEXT, warnings=[], request_key=None)
    Fingerprint.objects.filter(version__in=versions).delete()
    Entry.objects.filter(version__in=versions).update(fault_pause="")
    Enrolment.objects.filter(late_version__in=versions).update(late_version=None)
    stopped = Enrolment.objects.filter(version__in=versions)
    stopped.update(wish=Wish.RETIRED)
    waiting = Submission.objects.filter(version__bot__in=stopped.values("bot"), finished_at=None)
    waiting.update(takes_over=True)
    Version.objects.filter(pk__in=[each.pk for each in versions]).update(
        **_NO_FILES, size=0, program_size=0, uploaded_by=None
    )


def _erase_bots(owner: User, bots: QuerySet[Bot], owners_name: str) -> None:
    names = {bot.pk: _nobody() for bot in bots.filter(is_erased=False)}
    _erase_versions(Version.objects.filter(bot__in=list(names)))
    Entrant.objects.filter(bot__in=list(names), tournament__status=TournamentStatus.OPEN).delete()
    Bot.objects.filter(pk__in=list(names)).update(is_erased=True)
    relabel(owner, owners_name, names)


def _check_is_not_evidence(bot: Bot, versions: QuerySet[Version]) -> None:
    """What has been handed in, or is under a sanction, is for staff to delete."""
    if bot.disqualified:
        raise RefusedError(f"{bot} is disqualified, so only staff can delete it.")
    places = bot.enrolments.filter(version__in=versions)
    entered = bot.entrants.filter(
        Q(version__in=versions) | Q(version=None), tournament__status__in=LIVE, withdrawn=False
    )
    for contest in (*(each.ladder for each in places), *(each.tournament for each in entered)):
        if contest.is_closed_to(bot.owner_id):
            raise RefusedError(
                f"It counts in {contest}, which is closed. Only staff can delete it."
            )


@transaction.atomic
def delete_bot(bot: Bot, by: User, number: int | None = None) -> None:
    """All of it, or one upload with any versions that share its files."""
    require_owner(by, bot.owner_id, bot)
    if bot.owner.is_house:
        raise RefusedError("A house bot cannot be deleted. Retire it from a ladder instead.")
    hold_still(bot.owner)
    versions = bot.versions.all()
    if number is not None:
        if (named := versions.filter(number=number).first()) is None:
            raise MissingError(f"{bot} has no version {number}.")
        versions = versions.filter(Q(pk=named.upload.pk) | Q(renews=named.upload))
    if not by.is_staff:
        _check_is_not_evidence(bot, versions)
    if number is None:
        _erase_bots(bot.owner, Bot.objects.filter(pk=bot.pk), bot.owner.username)
    else:
        _erase_versions(versions)


def _erase_owner(owner: User) -> None:
    hold_still(owner)
    _erase_bots(owner, owner.bots.all(), _nobody())
    Extension.objects.filter(user=owner).delete()
    owner.table_seats.update(remote_bot="")
    User.objects.filter(pk=owner.pk).update(
        **dict.fromkeys(("is_active", "is_staff", "is_superuser"), False),
        is_erased=True,
        password="!",
        last_login=None,
    )


def _is_about(row: dict[str, Any], known: dict[str, Any]) -> bool:
    """Of a kept roster's line that had no account."""
    ids = [(row.get(key, "").lower(), known[key].lower()) for key in ("student_id", "email")]
    compared = [one == other for one, other in ids if one and other]
    return not row["member"] and (any(compared) if compared else row.get("name") == known["name"])


def _forget_lines(name: str | None, lines: Iterable[Student]) -> None:
    """From rosters, and from the copies that closed seasons and finished tournaments keep."""
    known = [vars(each).copy() for each in lines]
    Student.objects.filter(pk__in=[each["id"] for each in known]).delete()
    Mail.objects.filter(to__in=[each["email"] for each in known]).delete()
    kept: list[tuple[Season | Tournament, int | None]] = [
        *(
            (each, each.ladder.club_id)
            for each in Season.objects.select_related("ladder").defer("table")
        ),
        *((each, each.club_id) for each in Tournament.objects.filter(roster__isnull=False)),
    ]
    for record, club in kept:
        theirs = [each for each in known if each["club_id"] == club]
        rows = [
            row
            for row in record.roster or ()
            if not ((name and row["member"] == name) or any(_is_about(row, k) for k in theirs))
        ]
        if rows != (record.roster or []):
            record.roster = rows
            record.save(update_fields=["roster"])


def _lines_of(person: User) -> list[Student]:
    """One whom staff removed from a class is still on its roster, as is one who never joined."""
    theirs = Q(user=person) | Q(removed=person)
    for email in verified_addresses(person):
        theirs |= Q(email__iexact=email, user=None)
    return list(Student.objects.filter(theirs))


def _leave_groups(person: User) -> None:
    """A group keeps its bots, unless it is a pseudonym or was never more than this person."""
    worked_in = Version.objects.filter(uploaded_by=person).values("bot__owner")
    for group in Group.objects.filter(Q(pk__in=person.own_groups.all()) | Q(pk__in=worked_in)):
        group.members.remove(person)
        by_others = Version.objects.filter(bot__owner=group.owner).exclude(archive="")
        is_shared = group.members.exists() or by_others.exclude(uploaded_by=person).exists()
        awaited = Student.objects.filter(club=group.club, group__iexact=group.title)
        if is_shared or (group.title and awaited.exists()):
            update_places(group.club, [group.owner])
        else:
            _erase_owner(group.owner)
            Group.objects.filter(pk=group.pk).update(invitation=None, title="")
    for version in Version.objects.filter(uploaded_by=person):
        version.uploaded_by = None
        version.file_name = "bot.py" if version.file_name.lower().endswith(".py") else "bot.zip"
        version.save(update_fields=["uploaded_by", "file_name"])


def _sessions_of(person: User, emails: list[str]) -> list[str]:
    """Also a sign-up through the provider that was never finished."""
    return [
        session.pk
        for session in Session.objects.iterator()
        if (data := session.get_decoded()).get("_auth_user_id") == str(person.pk)
        or any(f"'{email}'" in str(data) for email in emails)
    ]


def erase_person(person: User) -> None:
    emails = [each.email for each in addresses_of(person)]
    sessions = _sessions_of(person, emails)
    with transaction.atomic():
        lock_contests()
        if person.is_staff and not User.objects.filter(is_staff=True).exclude(pk=person.pk):
            raise RefusedError(f"{person} is the only member of staff. Make another first.")
        _forget_lines(person.username, _lines_of(person))
        person.clubs.clear()
        _erase_owner(person)
        _leave_groups(person)
        forget_email(person)
        for rows in (
            person.tokens.all(),
            SocialAccount.objects.filter(user=person),
            Session.objects.filter(pk__in=sessions),
            Mail.objects.filter(to__in=emails),
        ):
            rows.delete()


@transaction.atomic
def erase_student(club: Club, number: int) -> None:
    """A line of a roster that has no account."""
    _forget_lines(None, club.students.filter(pk=number, user=None))


@transaction.atomic
def set_privacy_notice(text: str) -> None:
    PrivacyNotice.objects.all().delete()
    if text:
        PrivacyNotice.objects.create(text=text)
