"""Queuing mail, and sending it. No request or result waits for the mail server."""

import logging
import smtplib
import time
from datetime import timedelta
from typing import Final

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.utils import timezone

from spades_arena.text.printable import one_line

from ..config.links import from_the_command_line
from ..models.clubs import Club
from ..models.entries import Entry
from ..models.mail import Mail
from ..queries.accounts import verified_addresses
from ..queries.groups import people_of
from ..refusals import RefusedError
from .rate_limits import RateLimit

_SECONDS_A_ROUND: Final = 1
_RETRY: Final = timedelta(minutes=2)
_GIVE_UP: Final = timedelta(days=3)

log = logging.getLogger(__name__)


def queue_mail(to: str, subject: str, body: str) -> None:
    if settings.SENDS_MAIL:
        Mail.objects.create(to=to, subject=one_line(f"[Spades Arena] {subject}")[:200], body=body)


def limit_mail(asker: object, to: str) -> None:
    """For mail that anyone can ask for."""
    RateLimit("requests for mail", 300, 60).spend(asker)
    RateLimit("mails to this address", 5, 60).spend(to.lower())


@transaction.atomic
def mail_invitations(club: Club) -> dict[str, int]:
    """To each student who has not joined."""
    if not settings.SENDS_MAIL:
        raise RefusedError("This arena sends no mail. Its host can set ARENA_SMTP_URL.")
    RateLimit("mailings to this club", 1, 5).spend(club.pk)
    waiting = club.students.filter(user=None, removed=None)
    reachable = list(waiting.filter(email__contains="@"))
    for student in reachable:
        queue_mail(
            student.email,
            f"Your invitation to {club}",
            f"Hello {student},\n\nOpen this link to join {club}. It is for you alone.\n\n"
            f"{from_the_command_line(student.invitation_path)}\n",
        )
    return {"mailed": len(reachable), "without_email": waiting.count() - len(reachable)}


def tell_of_pause(entry: Entry, reason: str) -> None:
    if settings.SENDS_MAIL:
        page = from_the_command_line(f"{entry.bot.get_absolute_url()}?ladder={entry.ladder}")
        for address in verified_addresses(*people_of(entry.bot.owner)):
            queue_mail(address, f"{entry} is paused", f"{entry} is paused. {reason}\n\n{page}\n")


def send_mail() -> None:
    """A mail is put off before it is sent, so that of two schedulers only one sends it."""
    now = timezone.now()
    due = Mail.objects.filter(not_before__lte=now).order_by("pk")
    if not (settings.SENDS_MAIL and due.exists()):
        return
    Mail.objects.filter(created_at__lt=now - _GIVE_UP).delete()
    try:
        with get_connection() as connection:
            until = time.monotonic() + _SECONDS_A_ROUND
            while time.monotonic() < until and (mail := due.first()):
                if due.filter(pk=mail.pk).update(not_before=now + _RETRY):
                    _send(mail, connection)
    except OSError as error:
        due.update(not_before=now + _RETRY)
        Mail.objects.update(last_failure=one_line(str(error) or type(error).__name__)[:300])
        log.warning("The mail server failed, and will be tried again: %s", error)


def _send(mail: Mail, connection: BaseEmailBackend) -> None:
    try:
        EmailMessage(mail.subject, mail.body, to=[mail.to], connection=connection).send()
    except smtplib.SMTPRecipientsRefused as error:
        code, words = next(iter(error.recipients.values()))
        cause = f"{code} {words.decode(errors='replace')}"
    except ValueError:
        cause = "That is not an email address."
    else:
        mail.delete()
        return
    again = timezone.now() + max(_RETRY, timezone.now() - mail.created_at)
    Mail.objects.filter(pk=mail.pk).update(last_failure=one_line(cause)[:300], not_before=again)
