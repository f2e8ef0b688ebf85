import pytest

from spades_arena.errors import ReplayError
from spades_arena.replays.replay import Replay
from spades_arena.replays.verification import verify
from spades_engine import DECK, Card
from tests.arena.replays.stored import REMOVED, altered, at, document, places, written

HAND = ("games", 0, "hands", 0)


def complaint(folder, match):
    with pytest.raises(ReplayError) as refusal:
        verify(Replay(written(folder, match)))
    return str(refusal.value)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (
            ("tricks", 1, "cards", 1),
            "AS",
            ", trick 2: South played AS, but clubs were led. Legal: 4C 5C 7C.",
        ),
        (("tricks", 1, "cards", 1), "2C", ", trick 2: South played 2C, but does not hold it."),
        (("tricks", 1, "cards", 1), "8C", ", trick 2: South played 8C, but it was already played"),
        (("tricks", 1, "cards", 1), REMOVED, ", trick 2: The trick has 3 cards."),
        (("tricks", 0, "leader"), "N", ", trick 1: The leader is recorded as North, but is West."),
        (("tricks", 0, "winner"), "N", ", trick 1: The winner of 6C QC KC 8C is recorded as North"),
        (("tricks", 12), REMOVED, ": It has a score, but only 48 cards."),
        (("dealer",), "N", ": The dealer is recorded as North, but is South."),
        (("deal", "N", 0), "AS", ": The deal does not follow from the seed. North has AS in place"),
        (("bids", "W"), REMOVED, ", bidding: West has no bid."),
        (("bids", "W"), 2, ": The score of EW has points 34, but the play gives 43."),
        (("score", "NS", "total"), 61, ": The score of NS has total 61, but the play gives 60."),
        (("score", "EW", "bags"), 0, ": The score of EW has bags 0, but the play gives 4."),
        (("score",), REMOVED, ": The score of NS is missing."),
    ],
)
def test_a_wrong_card_or_score_is_named(tmp_path, path, value, message):
    assert complaint(tmp_path, altered(HAND + path, value)).startswith(f"Game 1, hand 1{message}")


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("seed",), "another", "Game 1, hand 1: The deal does not follow from the seed."),
        (("rules", "blind_nil"), False, "Game 2, hand 2, bidding: East bid blind-nil."),
        (("rules", "max_hands"), 3, "Game 1: It has a result, but the play had not ended it."),
        (("rules", "max_hands"), 1, "Game 1, hand 2: The game is over."),
        (("games", 1), REMOVED, "Game 2 is missing or out of order"),
        (("games", 3), REMOVED, "The match has 4 games, but the replay holds 3."),
        (("games",), [], "The match has 4 games, but the replay holds 0."),
        (("games", 0, "result", "winner"), "NS", "Game 1: The result is recorded as winner NS"),
        (("games", 2, "result", "winner"), "NS", "Game 3: NS won by forfeit, but the fault is"),
        (("games", 2, "fault"), REMOVED, "Game 3: A game has a fault if, and only if,"),
        (("games", 2, "fault", "trick"), 9, "Game 3: The fault is at hand 1, trick 9, which is"),
        (("games", 2, "fault", "seat"), "N", "Game 3: The fault is North's error, but South was"),
    ],
)
def test_a_wrong_match_is_named(tmp_path, path, value, message):
    assert complaint(tmp_path, altered(path, value)).startswith(message)


def test_of_two_wrong_things_the_first_is_named(tmp_path):
    match = altered((*HAND, "score", "NS", "points"), 0)
    match["games"][0]["hands"][1]["tricks"][0]["cards"][0] = "2C"
    assert complaint(tmp_path, match).startswith("Game 1, hand 1: The score of NS has points 0")


def another(value):
    if isinstance(value, int):
        return not value if isinstance(value, bool) else value + 1
    seats = {"N": "E", "E": "S", "S": "W", "W": "N", "nil": 1}
    return seats.get(value) or str(DECK[Card(value).index - 1])


def test_no_single_value_of_a_finished_hand_can_be_changed_unnoticed(tmp_path):
    match, hand = document(), ("games", 0, "hands", 1)
    values = {path: at(match, path) for path in places(at(match, hand), hand)}
    leaves = {path: value for path, value in values.items() if isinstance(value, int | str)}
    assert len(leaves) == 1 + 52 + 4 + 13 * 6 + 2 * 8
    for path, value in leaves.items():
        assert complaint(tmp_path, altered(path, another(value))).startswith("Game 1, hand 2")
