"""What a visitor may know to exist. Pages and routes find each contest, match and bot here.

A members-only contest is hidden from everyone but its club and staff. So are its matches, and any
bot or version that plays nowhere else.
"""

from typing import TypeVar

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from spades_arena.bots.house.catalogue import OWNER
from spades_arena.stats.betting import PROOF

from ..models.bots import Bot, Version
from ..models.clubs import Club
from ..models.contests import Contest
from ..models.entries import Entry
from ..models.extensions import Extension
from ..models.ladders import Ladder
from ..models.matches import Match, MatchKind, MatchSeat
from ..models.names import is_slug
from ..models.rechecks import Rechecks
from ..models.submissions import Submission
from ..models.tournaments import Entrant, Tournament
from ..refusals import MissingError
from .access import Visitor, entering_as, is_staff, own_ids, require_owner
from .versions import bots_named, versions_named

C = TypeVar("C", Ladder, Tournament)


def _open_to(visitor: Visitor) -> Q:
    if not visitor.is_authenticated:
        return Q(club=None)
    return Q(club=None) | Q(club__in=Club.objects.filter(members=visitor.pk))


def contests_for(model: type[C], visitor: Visitor) -> QuerySet[C]:
    contests = model.objects.order_by("pk")
    return contests if is_staff(visitor) else contests.filter(_open_to(visitor))


def unrevealed_matches() -> QuerySet[Match]:
    """Of the tournaments whose results are hidden. The games against house bots come out last."""
    hidden = Match.objects.filter(tournament__in=Tournament.objects.exclude(revealed_rounds=None))
    return hidden.exclude(fixture__round__lte=F("tournament__revealed_rounds"))


def find_watched(key: str) -> Tournament:
    """A spectator link needs no sign-in, even for a class's tournament."""
    tournament = Tournament.objects.filter(spectator_key=key).first() if is_slug(key) else None
    if tournament is None:
        raise MissingError("This spectator link is not valid. Ask the organiser for a new one.")
    return tournament


def matches_for(visitor: Visitor) -> QuerySet[Match]:
    matches = Match.objects.select_related("ladder", "tournament").order_by("-pk")
    rerun = Match.objects.filter(replaces=OuterRef("pk"))
    matches = matches.annotate(rerun_id=Subquery(rerun.values("pk")))
    if is_staff(visitor):
        return matches
    matches = matches.exclude(pk__in=unrevealed_matches())
    # By what is hidden, which is usually little, so that the newest are found by the primary key.
    ladders = Ladder.objects.exclude(_open_to(visitor))
    tournaments = Tournament.objects.exclude(_open_to(visitor))
    own = MatchSeat.objects.filter(match=OuterRef("pk"), version__bot__owner__in=own_ids(visitor))
    matches = matches.filter(~Q(kind=MatchKind.MARKING) | Exists(own))  # They would tell the mark.
    return matches.exclude(ladder__in=ladders).exclude(tournament__in=tournaments)


def entries_for(visitor: Visitor) -> QuerySet[Entry]:
    return Entry.objects.filter(ladder__in=contests_for(Ladder, visitor))


def _known(visitor: Visitor, as_field: str, owner: str) -> Q:
    this = {as_field: OuterRef("pk")}
    entrants = Entrant.objects.filter(tournament__in=contests_for(Tournament, visitor))
    known = Q(Exists(entries_for(visitor).filter(**this))) | Q(Exists(entrants.filter(**this)))
    known |= Q(**{f"{owner}__username": OWNER})
    return known | Q(**{f"{owner}__in": own_ids(visitor)})


def bots_for(visitor: Visitor) -> QuerySet[Bot]:
    bots = Bot.objects.select_related("owner")
    return bots if is_staff(visitor) else bots.filter(_known(visitor, "bot", "owner"))


def versions_for(visitor: Visitor) -> QuerySet[Version]:
    versions = Version.objects.select_related("bot__owner", "renews", "uploaded_by")
    versions = versions.order_by("-number")
    if is_staff(visitor):
        return versions
    return versions.filter(_known(visitor, "version", "bot__owner"))


def rechecks_for(visitor: Visitor) -> QuerySet[Rechecks]:
    """An owner who could watch the evidence grow would stop just short of proof."""
    found = Rechecks.objects.select_related("version")
    if is_staff(visitor):
        return found
    return found.filter(version__bot__owner__in=own_ids(visitor), wealth__gte=PROOF)


def contest_named(contests: QuerySet[C], slug: str) -> C | None:
    """Letter case matters only between two that an earlier release let differ by it alone."""
    found = contests.filter(slug__iexact=slug) if is_slug(slug) else ()
    return max(found, key=lambda contest: contest.slug == slug, default=None)


def find_contest(model: type[C], slug: str, visitor: Visitor) -> C:
    contests = contests_for(model, visitor)
    contest = contest_named(contests, slug)
    if contest is None:
        kind = model._meta.verbose_name
        latest = list(contests.reverse().values_list("slug", flat=True)[:20])
        known = f"The {kind}s are: {', '.join(latest[::-1])}." if latest else "There are none yet."
        raise MissingError(f"There is no {kind} {slug[:60]!r}. {known}")
    return contest


def find_match(number: int, visitor: Visitor) -> Match:
    match = matches_for(visitor).filter(pk=number).first()
    if match is None:
        raise MissingError(f"There is no match {number}. `arena matches` lists the latest.")
    return match


def find_bot(owner: str, name: str, visitor: Visitor) -> Bot:
    bot = bots_for(visitor).filter(pk__in=bots_named(owner, name)).first()
    if bot is None:
        raise MissingError(f"There is no bot {owner[:40]}/{name[:40]}.")
    return bot


def _owner_meant(label: str, visitor: Visitor, contest: Contest | None) -> str:
    """Of those who have such a bot: the visitor's owner in the contest, or the last to upload."""
    name, here = label.partition("@")[0], contest and entering_as(contest, visitor)
    own = Version.objects.filter(bot__owner__in=own_ids(visitor)).order_by("-pk")
    named = own.filter(bot__name__iexact=name) if is_slug(name) else own.none()
    owners = named.values_list("bot__owner__username", flat=True)
    return owners.filter(bot__owner=here or 0).first() or owners.first() or ""


def find_versions(label: str, visitor: Visitor, contest: Contest | None = None) -> list[Version]:
    """Of `owner/name`, or of `owner/name@3`; the newest first. A bare name is the visitor's own."""
    full = label if "/" in label else f"{_owner_meant(label, visitor, contest)}/{label}"
    versions = list(versions_for(visitor).filter(pk__in=versions_named(full)))
    if not versions:
        raise MissingError(f"There is no bot {label[:100]!r}. Write OWNER/NAME, or OWNER/NAME@3.")
    return versions


def submissions_for(visitor: Visitor) -> QuerySet[Submission]:
    related = Submission.objects.select_related(
        "version__bot__owner", "version__uploaded_by", "ladder", "tournament"
    )
    submissions = related.order_by("-pk")
    own = submissions.filter(version__bot__owner__in=own_ids(visitor))
    return submissions if is_staff(visitor) else own


def find_submission(number: int, visitor: Visitor) -> Submission:
    submission = submissions_for(visitor).filter(pk=number).first()
    if submission is None:
        raise MissingError(f"You have no submission {number}.")
    return submission


def own_choice(label: str, author: Visitor, contest: Contest) -> tuple[Bot, Version | None]:
    """The author's bot of that name, and a version only if the label names one."""
    newest = find_versions(label, author, contest)[0]
    require_owner(author, newest.bot.owner_id, newest.bot)
    return newest.bot, newest if "@" in label else None


def find_entries(owner: str, name: str, ladder: str, visitor: Visitor) -> QuerySet[Entry]:
    chosen = find_contest(Ladder, ladder, visitor)
    return chosen.entries.filter(bot=find_bot(owner, name, visitor))


def extensions_for(contest: Ladder | Tournament, visitor: Visitor) -> QuerySet[Extension]:
    extensions: QuerySet[Extension] = contest.extensions.select_related("user").order_by("pk")
    return extensions if is_staff(visitor) else extensions.filter(user__in=own_ids(visitor))
