"""What an owner may do to a bot on a ladder, from a page or from the API."""

from typing import Literal, TypeAlias

from ..accounts.access import Visitor, is_staff, require_owner
from ..contests.visibility import find_bot, find_contest
from ..refusals import RefusedError
from . import entries
from .models import Entry, Ladder

Change: TypeAlias = Literal["activate", "pause", "retire"]


def change_entry(
    visitor: Visitor, change: Change, owner: str, name: str, ladder: str, version: int | None = None
) -> Entry:
    """After a deadline only staff change who plays, so nobody can stop on a lucky record."""
    bot = find_bot(owner, name, visitor)
    require_owner(visitor, bot.owner_id, bot)
    chosen = find_contest(Ladder, ladder, visitor)
    if change == "activate":
        return entries.activate(chosen, bot, version, even_if_late=is_staff(visitor))
    if chosen.is_past_deadline and not is_staff(visitor):
        raise RefusedError(
            f"Entries to {chosen} closed at {chosen.deadline_text}, "
            f"so only staff can {change} {bot}."
        )
    return entries.pause(chosen, bot) if change == "pause" else entries.retire(chosen, bot)
