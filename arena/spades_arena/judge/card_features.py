"""What the card player's networks are told. None of it depends on who holds an unseen card."""

from dataclasses import dataclass

import numpy as np

from spades_engine.scores import BAG_LIMIT

from .networks import Floats, feature_rows
from .playouts import (
    BAGS,
    BEST,
    BID,
    BROKEN,
    HELD,
    LED,
    STAKES,
    TAKEN,
    UNPLAYED,
    VOIDS,
    WINNER,
    Playouts,
)
from .slots import (
    ONE,
    SUITS,
    TRUMPS,
    WHOLE_SUIT,
    Numbers,
    Small,
    below_lowest,
    size,
    up_to_highest,
)


@dataclass(frozen=True, slots=True)
class Choices:
    """The cards that the seats to move can choose from, hand after hand.

    Cards that nothing still in play separates are one choice, which the lowest stands for.
    """

    hands: Numbers
    slots: Small
    equals: Small
    """The mask of all the cards that a choice stands for."""
    starts: Numbers
    """Where each hand's choices begin."""
    situations: Floats
    """Features, with a column for each hand."""
    cards: Floats
    """Features, with a column for each choice."""


def choices_in(playouts: Playouts) -> Choices:
    centre, place = playouts.centre, playouts.place
    seats = np.concatenate([playouts.seats[place:], playouts.seats[:place]])
    held, legal = seats[0, HELD], playouts.legal_cards()
    unseen = centre[UNPLAYED] ^ held
    best = (ONE << (centre[BEST] & 15)) * (centre[BEST] >> 4 == SUITS)
    if place:
        winning = -(best << 1) & WHOLE_SUIT
        winning[TRUMPS] |= (best[TRUMPS] == 0) * np.int16(WHOLE_SUIT)
    else:
        winning = np.full_like(held, WHOLE_SUIT)

    # Adding carries each held card up through the gaps, to the next card that is still in play.
    rivals = unseen | best
    lowest_of_equals = legal & ~((held << 1) + (~(held | rivals) & WHOLE_SUIT))
    packed = np.ascontiguousarray(lowest_of_equals.T, "<i2").view(np.uint8)
    found = np.unpackbits(packed, bitorder="little").view(np.bool_).nonzero()[0]
    hands, slots = found >> 6, (found & 63).astype(np.int16)
    counts = size(lowest_of_equals).sum(axis=0)

    voids = seats[1:, None, VOIDS] >> SUITS & 1
    above_all = held & ~up_to_highest(unseen)
    by_suit = np.concatenate([held, unseen, rivals, winning, above_all, voids], axis=None).reshape(
        8, -1
    )
    cells = (found >> 4 & 3) * len(playouts) + hands
    equals, cards = _card_features(slots, by_suit.take(cells, axis=1))
    situations = feature_rows(
        len(playouts),
        *_contract_features(playouts, seats),
        *_holding_features(held, unseen, above_all),
        *_trump_features(held, unseen, voids),
        centre[BROKEN],
        *(_trick_features(playouts, seats, unseen, winning) if place else ()),
    )
    return Choices(hands, slots, equals, counts.cumsum() - counts, situations, cards)


def _contract_features(playouts: Playouts, seats: Small) -> list[np.ndarray]:
    bids, taken = seats[:, BID], seats[:, TAKEN]
    is_nil = bids == 0
    counted = taken if playouts.rules.failed_nil_helps else taken * ~is_nil
    lacking, spilt = bids - counted, taken - counted
    needs = lacking[:2] + lacking[2:]
    short = np.maximum(needs, 0)
    left = 13 - taken.sum(axis=0, dtype=np.int16)
    slack = left - short
    is_open = (short > 0) & (slack >= 0)
    bags = seats[:2, BAGS] + short - needs + spilt[:2] + spilt[2:]
    is_fined = bags >= BAG_LIMIT
    bags -= is_fined * np.int16(BAG_LIMIT)
    return [
        left,
        np.minimum(left, 4),
        bids,
        is_nil,
        is_nil & (taken == 0),
        lacking,
        (bids[:2] + bids[2:]) * is_open,
        is_open,
        slack < 0,
        short * is_open,
        short == 1,
        np.maximum(4 - slack, 0) * is_open,
        np.maximum(slack[0] - short[1], 0),
        bags,
        np.maximum(bags - 6, 0),
        seats[:2, STAKES],
    ]


def _holding_features(held: Small, unseen: Small, above_all: Small) -> list[np.ndarray]:
    length, out = size(held), size(unseen)
    without_first = unseen & up_to_highest(unseen) >> 1
    to_second = up_to_highest(without_first)
    to_third = up_to_highest(without_first & to_second >> 1)
    by_suit = np.array(
        [
            size(above_all),
            size(held & ~to_second),
            size(held & ~to_third),
            size(held & below_lowest(unseen)),
            length == 0,
            length == 1,
            (above_all != 0) & (out > 4),
        ]
    )
    sides = by_suit[:, 0] + by_suit[:, 1] + by_suit[:, 2]
    return [sides, by_suit[:5, TRUMPS], length[TRUMPS], out[TRUMPS]]


def _trump_features(held: Small, unseen: Small, voids: Small) -> list[np.ndarray]:
    """For each other seat: the more suits it lacks, the more of its cards are trumps."""
    may_hold = size(unseen) * (1 - voids)
    trumps, all_suits = may_hold[:, TRUMPS], may_hold.sum(axis=1, dtype=np.int16)
    left = size(held).sum(axis=0, dtype=np.int16)
    half_trumps = 2 * left * trumps // np.maximum(all_suits, 1)
    return [voids[:, TRUMPS], half_trumps, np.minimum(all_suits - trumps, 4)]


def _trick_features(
    playouts: Playouts, seats: Small, unseen: Small, winning: Small
) -> list[np.ndarray]:
    centre = playouts.centre
    led, best_suit = centre[LED], centre[BEST] >> 4
    is_led = led == SUITS
    out = size((unseen * is_led).sum(axis=0, dtype=np.int16))
    beaters = size((unseen * (best_suit == SUITS) & winning).sum(axis=0, dtype=np.int16))
    return [
        centre[WINNER] == SUITS[: playouts.place],
        seats[1:, VOIDS] >> led & 1,
        is_led[TRUMPS],
        best_suit != led,
        (seats[0, HELD] * is_led).any(axis=0),
        (seats[0, HELD] & winning).astype(np.bool_)[TRUMPS],
        (seats[0, HELD] * is_led & winning).any(axis=0),
        out,
        np.minimum(out, 3),
        beaters,
        np.minimum(beaters, 2),
        beaters == 0,
    ]


def _card_features(slots: Small, by_choice: Small) -> tuple[Small, Floats]:
    held, unseen, rivals, winning, above_all = by_choice[:5]
    strength = slots & 15
    card = ONE << strength
    lower = card - 1
    equals = held & below_lowest(rivals & ~lower) & ~lower
    mine_lower, mine_higher = held & lower, held & ~lower ^ equals
    sizes = size(
        np.array(
            [
                unseen & ~lower,
                unseen & lower,
                held,
                unseen,
                unseen & ~up_to_highest(held),
                unseen & below_lowest(held),
                unseen & lower & ~up_to_highest(mine_lower),
                mine_lower,
                mine_higher,
                above_all,
                equals,
            ]
        )
    )
    wins = card & winning != 0
    return equals, feature_rows(
        len(slots),
        sizes,
        sizes[:2] == 0,
        sizes[:3] == 1,
        sizes[:3:2] == 2,
        sizes[3] < 3,
        sizes[7:9] == 0,
        strength,
        slots >= 16 * TRUMPS,
        wins,
        wins & (mine_lower & winning == 0),
        ~wins & (mine_higher & ~winning == 0),
        by_choice[5:],
    )
