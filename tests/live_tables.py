"""Guests who play over HTTP, for the end-to-end tests."""

import json
import re
from contextlib import suppress

import httpx

from spades_arena.playing.live.moves import names_in
from spades_arena.replays.replay import Replay
from spades_arena.replays.verification import verify

CARD = re.compile(r'"([2-9TJQKA][CDHS])"')


def ask(server, method, route, token, **options):
    """Through an outage, as a careful script would."""

    def answer():
        with suppress(httpx.TransportError):
            if (found := server.request(method, route, token, **options)).status_code < 500:
                return [found]
        return None

    return server.wait_for(route, answer)[0]


def play_out(server, table, token, before_a_move=lambda view: None):
    """Every move is sent twice. Gives each view that the seat had."""
    views = []
    while not views or views[-1]["status"] != "finished":
        views.append(view := ask(server, "GET", f"tables/{table}/view/?wait=20", token).json())
        if view["legal_moves"]:
            if before_a_move(view):
                break
            move = {"turn": view["turn"], "move": view["legal_moves"][3 * (view["phase"] == "bid")]}
            for _ in "12":
                ask(server, "POST", f"tables/{table}/moves/", token, json=move).raise_for_status()
    return views


def final_game(server, match, folder, token=None):
    (file := folder / "replay.json").write_bytes(
        ask(server, "GET", f"matches/{match}/replay/", token).content
    )
    verify(replay := Replay(file))
    return replay.game(1).to_game(replay.header.rules), replay.header.seed


def check_views(views, game, seed):
    """Against the replay: no view has a card that was hidden at its turn, and none was undone."""
    moves = names_in(game.hands)
    for view in views:
        hand = game.hands[view["hand_number"] - 1]
        made = moves[len(names_in(game.hands[: hand.number - 1])) : view["turn"]]
        own = hand.deal["NESW".index(view["seat"])] if view["seat"] else ()
        assert view["played"] == [move for move in made if CARD.fullmatch(f'"{move}"')]
        shown = set(CARD.findall(json.dumps(view | {"last_hand": None})))
        assert shown <= {*made, *map(str, own)}
        assert seed not in json.dumps(view)
        if last := view["last_hand"]:
            assert len(names_in(game.hands[: last["number"]])) <= view["turn"]
