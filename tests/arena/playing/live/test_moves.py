from random import Random

import pytest

from spades_arena.playing.live.guest_view import (
    decode_finished_hand,
    decode_view,
    encode_finished_hand,
    encode_view,
)
from spades_arena.playing.live.moves import (
    choices_in,
    game_after,
    move_named,
    name_of,
    names_in,
    position_before,
)
from spades_engine import RULE_SETS, UnreadableError


@pytest.mark.parametrize("name", RULE_SETS)
def test_any_game_and_any_view_read_back_from_what_is_stored_and_sent(name):
    rules = RULE_SETS[name].with_options({"max_hands": 2, "blind_nil_behind": 0})
    rng, moves = Random(name), []
    while (game := game_after(rules, name, " ".join(moves))).result is None:
        hand = game.hands[-1]
        assert (names_in(game.hands), position_before(game, len(moves))) == (moves, None)
        if legal := choices_in(view := hand.view()):
            sent = encode_view(view) | {"seat": str(view.seat), "legal_moves": legal}
            assert decode_view(sent, rules) == view
        moves.append(name_of(rng.choice(hand.legal_moves)))
    assert position_before(game, len(moves) - 1).legal_cards == (move_named(moves[-1]),)
    last = game.hands[-1]
    assert decode_finished_hand(encode_finished_hand(last), rules).scores() == last.scores()


def test_a_move_may_be_typed_as_people_do():
    typed = [" as", "10h", "Nil", "3", "LOOK"]
    assert [name_of(move_named(each)) for each in typed] == ["AS", "TH", "0", "3", "look"]
    for wrong in ("14", "", "1S", "٣" * 5000):
        with pytest.raises(UnreadableError, match="is no move"):
            move_named(wrong)
