"""Putting requests to a Python bot, with no stream in between."""

from spades_engine import Hand, Rules
from spades_protocol import Bot, wire
from spades_protocol.notes import NoteTaker
from spades_protocol.responder import Responder
from spades_protocol.v1 import spades_pb2 as pb
from tests.positions import W, deal, position

BLIND_NIL = Hand(Rules(blind_nil=True), deal(), W).view()
BID = position(deal(), bids=()).view()
CARD = position(deal()).view()


class Plain(Bot):
    def bid(self, view):
        return 3

    def play(self, view):
        return view.legal_cards[0]


class Seated:
    def __init__(self, factory):
        self._notes = NoteTaker()
        welcome = pb.Welcome(rules=wire.encode_rules(Rules(blind_nil=True)))
        self._responder = Responder(factory, welcome.SerializeToString(), self._notes)

    def ask(self, views_by_game, seed=0, **reports):
        request = pb.Request(id=1, **reports)
        for game, view in views_by_game.items():
            wire.add_decision(request, view, game, seed)
        with self._notes.listening():
            reply = self._responder.reply(request.SerializeToString())
        return list(pb.Reply.FromString(reply).answers)


def answer(view, method):
    """What the referee gets from a bot that makes every decision with `method(view)`."""
    methods = dict.fromkeys(("blind_nil", "bid", "play"), staticmethod(method))
    return Seated(type("MyBot", (Bot,), methods)).ask({1: view})[0]
