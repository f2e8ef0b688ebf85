import pytest

from spades_arena.bots.house.players.random import RandomBot
from spades_arena.errors import HostError
from spades_arena.playing.referee.outcomes import GameOutcome, tally
from spades_arena.playing.referee.player import ProcessFaultError
from spades_arena.replays.faults import Fault, FaultKind
from spades_arena.replays.verification import verify
from spades_engine import Phase, Seat
from spades_protocol.v1 import spades_pb2 as pb
from tests.arena.playing.referee.matches import Witness, play


def winners(played):
    return [GameOutcome.of(table).winner for table in played.tables]


def answering(answer, field):
    """Players whose North gives this answer in game 3, once a decision has the given field."""

    class Tamperer(Witness):
        def ask(self, request):
            reply, seconds = super().ask(request)
            for decision, given in zip(request.decisions, reply.answers, strict=True):
                if (decision.game, self.seat) == (3, Seat.NORTH) and getattr(decision, field):
                    given.CopyFrom(answer)
            return reply, seconds

    return Tamperer


@pytest.mark.parametrize(
    ("answer", "field", "kind", "text"),
    [
        (pb.Answer(), "legal_bids", "illegal-move", "no move. This decision needs"),
        (pb.Answer(), "legal_cards", "illegal-move", "needs the answer's field card."),
        (pb.Answer(card=0), "legal_cards", "illegal-move", "0, which is no card"),
        (pb.Answer(card=53), "legal_cards", "illegal-move", "53, which is no card"),
        (pb.Answer(bid=14), "legal_bids", "illegal-move", "North bid 14. Legal:"),
        (pb.Answer(bid=-1), "legal_bids", "illegal-move", "North bid -1. Legal:"),
        (pb.Answer(bid=3), "legal_cards", "illegal-move", "bid, but is to play a card"),
        (pb.Answer(card=1), "legal_bids", "illegal-move", "played 2C, but is to bid"),
        (pb.Answer(blind_nil=True), "legal_bids", "illegal-move", "but is to bid"),
        (pb.Answer(error="my own words"), "legal_cards", "error", "my own words"),
        (pb.Answer(error=""), "legal_bids", "error", ""),
    ],
)
def test_a_bad_answer_forfeits_its_game_and_no_other(tmp_path, answer, field, kind, text):
    played, clean = play(pairs=3, player=answering(answer, field)), play(pairs=3)
    assert {game: (f.kind, f.seat) for game, f in played.faults.items()} == {3: (kind, Seat.NORTH)}
    assert winners(played)[2] == "b"
    assert played.games[:2] + played.games[3:] == clean.games[:2] + clean.games[3:]
    (error,) = played.private["a"]["errors"]
    assert text in error["text"]
    assert len(played.players) == 8
    assert verify(played.replay(tmp_path / "match.json")).games == 6


def test_the_replay_is_kept_up_to_the_fault_and_the_bots_words_stay_its_owners():
    class Fragile(RandomBot):
        def play(self, view):
            if (view.hand_number, view.trick_number >= 5) == (2, True):
                print("secret note")
                raise ValueError("secret error")
            return super().play(view)

    played = play(Fragile, pairs=1)
    game, clean = played.games[0], play(pairs=1).games[0]
    assert game["hands"][0] == clean["hands"][0]
    assert game["hands"][1]["tricks"][:4] == clean["hands"][1]["tricks"][:4]
    assert "score" not in game["hands"][1]
    assert game["result"] == {"winner": "EW", "reason": "forfeit"}
    assert set(game["fault"]) == {"kind", "seat", "hand", "trick", "phase"}
    assert "secret" not in repr([played.games, played.private["b"]])
    assert "secret" not in repr([player.requests for player in played.players])
    assert played.private["a"]["notes"][0]["text"] == "secret note"
    assert "secret error" in played.private["a"]["errors"][0]["text"]


def test_a_note_and_an_error_from_any_language_are_cut_to_their_limits():
    answer = pb.Answer(error="é" * 9000, note="é" * 9000)
    text = play(player=answering(answer, "legal_bids")).private["a"]
    assert (text["notes"][0]["text"], text["errors"][0]["text"]) == ("é" * 512, "é" * 4096)


def test_errors_are_never_fatal_however_many():
    class Fragile(RandomBot):
        def bid(self, view):
            return 3 if view.game_number > 8 else None

    assert list(play(Fragile, pairs=5, tables=1).faults) == list(range(1, 9))


def dying(deaths, error):
    """Players that raise the error when asked about a game, given by number, at the given seat."""

    class Mortal(Witness):
        def ask(self, request):
            if any(deaths.get(each.game) is self.seat for each in request.decisions):
                raise error
            return super().ask(request)

    return Mortal


CRASH = ProcessFaultError(FaultKind.CRASH, "It died.")


@pytest.mark.parametrize("kind", [FaultKind.CRASH, FaultKind.TIMEOUT, FaultKind.PROTOCOL])
def test_a_lost_process_forfeits_the_games_in_progress_and_is_replaced(tmp_path, kind):
    player = dying({1: Seat.SOUTH}, ProcessFaultError(kind, "It died."))
    played, clean = play(pairs=5, tables=2, player=player), play(pairs=5)
    assert {game: (f.kind, f.seat) for game, f in played.faults.items()} == {
        1: (kind, Seat.SOUTH),
        3: (kind, Seat.SOUTH),
    }
    assert played.games[4:] == clean.games[4:]
    assert [f"{each.seat}" for each in played.players] == list("NESWSNESW")
    assert all(each.closed for each in played.players)
    assert sum(tally(map(GameOutcome.of, played.tables)).samples) == 4
    assert verify(played.replay(tmp_path / "match.json")).games == 10


def test_a_teams_third_lost_process_forfeits_all_the_rest(tmp_path):
    deaths = {1: Seat.NORTH, 5: Seat.NORTH, 7: Seat.SOUTH}
    played = play(pairs=5, tables=1, player=dying(deaths, CRASH))
    assert sorted(played.faults) == [1, 2, 4, 5, 6, 7, 8, 9, 10]
    assert {winners(played)[game - 1] for game in played.faults} == {"b"}
    assert played.faults[9] == Fault(FaultKind.CRASH, Seat.SOUTH, 1, 0, Phase.BID)
    assert played.faults[10].seat is Seat.WEST
    assert verify(played.replay(tmp_path / "match.json")).games == 10


def test_faults_add_up_over_both_halves_and_apart_for_each_team():
    deaths = {1: Seat.NORTH, 3: Seat.EAST, 5: Seat.WEST, 2: Seat.EAST, 6: Seat.WEST}
    played = play(pairs=4, tables=1, player=dying(deaths, CRASH))
    assert {game: winners(played)[game - 1] for game in played.faults} == {
        **dict.fromkeys((1, 2, 6, 8), "b"),
        **dict.fromkeys((3, 5), "a"),
    }


def test_a_process_that_dies_after_its_last_game_loses_nothing():
    class Hasty(Witness):
        def ask(self, request):
            if not request.decisions:
                raise CRASH
            return super().ask(request)

    played = play(player=Hasty)
    assert played.games == play().games
    assert played.private["a"]["logs"][0]["text"] == "After its last game: It died."


def test_a_failure_of_the_host_is_nobodys_loss_and_leaves_no_process():
    players = []

    def start(*seating):
        players.append(dying({3: Seat.EAST}, HostError("Too busy."))(*seating))
        return players[-1]

    with pytest.raises(HostError):
        play(player=start)
    assert [each.closed for each in players] == [True] * 4
