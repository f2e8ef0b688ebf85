"""Live tables, for a script or `arena connect`. docs/table.md walks through a game."""

from typing import Any, Final

from django.db.models import QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, parsers, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..actions.live_games import make_move
from ..actions.seating import join_table, leave_table, open_table, start_table
from ..config.links import absolute
from ..inputs import until_news, valid
from ..models.ladders import Ladder
from ..models.live_tables import LiveTable
from ..queries.access import signed_in
from ..queries.guest_standings import GuestRating, guest_standings
from ..queries.live_tables import find_table, guests_view, names_at, seat_held, tables_for
from .contests import contest_in
from .pagination import InOrder
from .serializers import ONCE, RowSerializer

_LONGEST_WAIT: Final = 30


def _optional(help_text: str) -> serializers.CharField:
    return serializers.CharField(default="", allow_blank=True, max_length=100, help_text=help_text)


class OpeningSerializer(serializers.Serializer[Any]):
    seats = serializers.DictField(
        child=serializers.CharField(max_length=100),
        default=dict,
        help_text="By N, E, S and W: a bot, `me` or `invite`. By default you and three champions.",
    )
    rules = _optional("A rule set. By default the ladder's rules.")
    ladder = _optional("Whoever can see it can watch. By default the first that will do.")
    rated = serializers.BooleanField(default=False, help_text="The server then draws the bots.")
    remote_bot = _optional("Your bot's name, if a program plays your seat.")


class JoiningSerializer(serializers.Serializer[Any]):
    invitation = serializers.CharField(max_length=100, help_text="The last part of the link.")
    remote_bot = _optional("Your bot's name, if a program plays your seat.")


class LiveTableSerializer(RowSerializer):
    status = serializers.CharField(source="stage", help_text="waiting, playing or finished.")
    ladder = serializers.CharField()
    rated = serializers.BooleanField(source="is_rated")
    seats = serializers.SerializerMethodField()
    invitation = serializers.SerializerMethodField(help_text="For its guests, while it waits.")

    class Meta:
        model = LiveTable
        fields = "id status ladder rated seats invitation match created_at url".split()

    def get_seats(self, table: LiveTable) -> dict[str, str]:
        return {str(seat): name for seat, name in names_at(table).items()}

    def get_invitation(self, table: LiveTable) -> str | None:
        request = self.context["request"]
        is_due = table.stage == "waiting" and seat_held(table, request.user) is not None
        return absolute(request, table.invitation_path) if is_due else None


class WaitSerializer(serializers.Serializer[Any]):
    wait = serializers.IntegerField(
        default=0, min_value=0, help_text="Seconds to wait for your turn or the end, up to 30."
    )
    after = serializers.IntegerField(
        default=None, allow_null=True, help_text="Wait only until `turn` is beyond this."
    )


class MoveSerializer(serializers.Serializer[Any]):
    turn = serializers.IntegerField(min_value=0, help_text="As the view gave it.")
    move = serializers.JSONField(help_text="One of `legal_moves`. A bid may be a number.")


class GuestRatingSerializer(serializers.Serializer[GuestRating]):
    guest = serializers.CharField()
    remote_bot = serializers.CharField(help_text="Blank for the person.")
    elo = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()


class TableList(generics.ListAPIView[LiveTable]):
    """Live tables, the newest first."""

    queryset = LiveTable.objects.none()
    serializer_class = LiveTableSerializer
    parser_classes = [parsers.JSONParser]

    def get_queryset(self) -> QuerySet[LiveTable]:
        return tables_for(self.request.user)

    @extend_schema(
        request=OpeningSerializer, parameters=[ONCE], responses={201: LiveTableSerializer}
    )
    def post(self, request: Request) -> Response:
        """Open a table, and take a seat at it."""
        given, once = valid(OpeningSerializer, request.data), request.headers.get(ONCE.name, "")
        table = open_table(signed_in(request.user), **given, once=once)
        return Response(self.get_serializer(table).data, status=201)


class TableView(APIView):
    """What the caller's seat sees. Anyone without a seat sees only what has been played."""

    @extend_schema(parameters=[WaitSerializer], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, id: int) -> Response:
        given, table = valid(WaitSerializer, request.query_params), find_table(id, request.user)
        view, after = guests_view(table, request.user), given["after"]
        has_news = view["legal_moves"] or (after is not None and view["turn"] > after)
        wait = 0 if has_news or view["status"] == "finished" else min(given["wait"], _LONGEST_WAIT)
        headers = {"Cache-Control": "no-store"} | until_news(id, table.revision, wait)
        return Response(view, headers=headers)


class _ForAGuest(APIView):
    permission_classes = [permissions.IsAuthenticated]

    def _view(self, id: int) -> Response:
        return Response(guests_view(find_table(id, self.request.user), self.request.user))


class Moves(_ForAGuest):
    @extend_schema(request=MoveSerializer, responses=MoveSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Make your move. The same move for the same turn counts once."""
        table, given = find_table(id, request.user), valid(MoveSerializer, request.data)
        make_move(table, signed_in(request.user), given["turn"], str(given["move"]))
        return Response(given)


class Join(_ForAGuest):
    @extend_schema(request=JoiningSerializer, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request, id: int) -> Response:
        """Take a seat that was kept for a friend. It gives your view."""
        table = find_table(id, request.user)
        join_table(table, signed_in(request.user), **valid(JoiningSerializer, request.data))
        return self._view(id)


class Start(_ForAGuest):
    @extend_schema(request=None, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request, id: int) -> Response:
        """Stop waiting for friends. `house/textbook` takes the empty seats."""
        start_table(find_table(id, request.user), signed_in(request.user))
        return self._view(id)


class Leave(_ForAGuest):
    @extend_schema(request=None, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request, id: int) -> Response:
        """Give up your seat. If no other guest is left, you forfeit the game."""
        leave_table(find_table(id, request.user), signed_in(request.user))
        return self._view(id)


class GuestStandings(generics.ListAPIView[Any]):
    """The people and remote bots that have played rated games on this ladder this season."""

    serializer_class = GuestRatingSerializer
    pagination_class = InOrder

    def get_queryset(self) -> Any:
        return guest_standings(contest_in(self, Ladder))
