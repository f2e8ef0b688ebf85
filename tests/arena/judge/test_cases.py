"""The judge's arrays, which house/search plays on too, against the engine's file of cases."""

import numpy as np

from spades_arena.judge.chances import decided
from spades_arena.judge.playouts import REVOKED, SEAT, Playouts
from spades_arena.judge.scoring import number_of
from spades_arena.judge.slots import cards_in, holding_of, slots_of
from spades_engine import Bid, Card, format_cards
from tests.cases import CASES, start_of


def played_out(case):
    hand = start_of(case)
    rules, deal = hand.rules, [holding_of(cards, hand.rules) for cards in hand.deal]
    start = hand.dealer, hand.totals, hand.bags, hand.number
    playouts = Playouts.dealt(rules, np.stack(deal)[:, :, None], *start)
    winners, offered = "", set()
    for seat, legal, move in case["moves"]:
        mover = playouts.seats[playouts.place]
        assert "NESW"[mover[SEAT, 0]] == seat
        if playouts.is_bidding:
            offered |= {seat} if "look" in legal else set()
            assert playouts.offers_blind_nil()[0] == (seat in offered)
            if move != "look":
                playouts.move(np.array([number_of(Bid(move))], np.int16))
            continue
        assert format_cards(cards_in(playouts.legal_cards()[:, 0], rules)) == legal
        mover[REVOKED] |= move not in legal
        playouts.move(np.array([slots_of(rules)[Card(move).index]], np.int16))
        winners += "" if playouts.place else "NESW"[playouts.seats[0, SEAT, 0]]
    return playouts, winners


def test_the_arrays_pass_every_case():
    for case in CASES:
        playouts, winners = played_out(case)
        assert winners == case["winners"]
        totals, bags = playouts.scores()
        found = playouts.score_parts()._asdict() | {"total": totals, "bags": bags}
        for part, by_side in found.items():
            assert by_side[:, 0].tolist() == [score[part] for score in case["scores"]]
        (result,) = decided(playouts.rules, totals, playouts.number + 1)
        assert {1: "NS", 0.5: "draw", 0: "EW"}.get(result) == case["result"]
