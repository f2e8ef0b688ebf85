from django.db.models import Exists, OuterRef, QuerySet
from rest_framework import generics
from rest_framework.exceptions import NotFound

from ..api.paging import InOrder
from ..refusals import RefusedError
from .entries import find_ladder
from .models import Entry, Ladder, State
from .serializers import LadderSerializer, StandingSerializer
from .standings import standings


def ladder_or_404(slug: str) -> Ladder:
    try:
        return find_ladder(slug)
    except RefusedError as error:
        raise NotFound(str(error)) from None


def _ladders() -> QuerySet[Ladder]:
    wanting = Entry.objects.filter(ladder=OuterRef("pk"), state=State.ACTIVE, rating__settled=False)
    return Ladder.objects.annotate(settled=~Exists(wanting)).order_by("pk")


class LadderList(generics.ListAPIView[Ladder]):
    """Every ladder, with its rules and its clock."""

    serializer_class = LadderSerializer
    pagination_class = InOrder

    def get_queryset(self) -> QuerySet[Ladder]:
        return _ladders()


class LadderDetail(generics.RetrieveAPIView[Ladder]):
    """One ladder."""

    serializer_class = LadderSerializer

    def get_object(self) -> Ladder:
        return _ladders().get(pk=ladder_or_404(self.kwargs["slug"]).pk)


class Standings(generics.ListAPIView[Entry]):
    """The ranked bots in order, and then the provisional and paused ones."""

    queryset = Entry.objects.none()
    serializer_class = StandingSerializer
    pagination_class = InOrder

    def get_queryset(self) -> QuerySet[Entry]:
        return standings(ladder_or_404(self.kwargs["slug"]))
