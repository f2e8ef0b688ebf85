"""The engine's file of cases, which every copy of the rules must pass."""

import json

from spades_engine import Deal, Hand, Rules, Seat, parse_cards
from tests.checkout import ROOT

FILE = ROOT / "engine" / "cases.jsonl"
CASES = [json.loads(line) for line in FILE.read_text().splitlines()]


def start_of(case, **changes):
    return Hand(
        Rules(**case["rules"] | changes),
        Deal(map(parse_cards, case["deal"])),
        Seat.parse(case["dealer"]),
        number=case["hand"],
        totals=case["totals"],
        bags=case["bags"],
    )


def move_named(name):
    return {"look": False, "blind-nil": True}.get(name, name)
