"""Whether a bot may join a contest."""

from collections.abc import Collection
from datetime import datetime

from ..models.accounts import User
from ..models.bots import Bot, Version
from ..models.contests import Contest
from ..queries.access import is_member
from ..queries.groups import owner_in
from ..refusals import RefusedError


def check_not_disqualified(bot: Bot) -> None:
    if bot.disqualified:
        raise RefusedError(f"{bot} is disqualified. Only staff can reinstate it.")


def check_judge(contest: Contest, version: Version) -> None:
    if contest.forbids_judge and version.uses_judge:
        raise RefusedError(f"{contest} forbids the judge, which {version} uses.")


def check_not_erased(version: Version) -> None:
    if version.is_erased:
        raise RefusedError(f"{version} was deleted, so it cannot play.")


def check_plays_as_it_did(version: Version) -> None:
    check_not_erased(version)
    if version.has_another_judge:
        raise RefusedError(
            f"{version} imports the judge, which has changed since. Its page names the version "
            "that it goes on as."
        )


def check_member(contest: Contest, owner: User) -> None:
    if is_member(contest, owner):
        return
    if owner.is_group:
        raise RefusedError(f"The group {owner} is not one of {contest}'s, or has no members.")
    if (group := owner_in(contest, owner)) != owner:
        raise RefusedError(f"In {contest}, {owner} plays as {group}. Upload the bot to it again.")
    raise RefusedError(f"{owner} is not a member of {contest.club}, which {contest} is for.")


def check_deadline(contest: Contest, owner: User, at: datetime | None = None) -> None:
    if contest.is_closed_to(owner.pk, at):
        raise RefusedError(
            f"Entries to {contest} closed at {contest.text_of(contest.deadline_for(owner.pk))}."
        )


def check_room(contest: Contest, owner: User, others: Collection[str], fix: str) -> None:
    """`others` names the owner's other bots that are in, or on their way in."""
    if (
        contest.max_entries is not None
        and len(others) >= contest.max_entries
        and not owner.is_house
    ):
        whose = "group" if owner.is_group and not owner.group.is_alias else "person"
        raise RefusedError(
            f"{contest} takes at most {contest.max_entries} of each {whose}'s bots, and has "
            f"{', '.join(sorted(others))}. Submit under that name, or {fix} it first."
        )
