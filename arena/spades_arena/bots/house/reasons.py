"""Why a house bot makes a move, for `arena debug`.

The bots write no notes of their own, which would swell every replay that they play in. A reason is
worked out here by the bot's own code, from the same view and seed.
"""

from collections.abc import Callable
from typing import Final

import numpy as np

from spades_engine import NIL, Card, Phase
from spades_engine.hand import Choice
from spades_protocol import View

from .players.champion import appraise
from .players.search import bids as search_bids
from .players.search import plays as search_plays
from .players.textbook.aims import choose_aim
from .players.textbook.bids import count_tricks, shape_of
from .players.textbook.knowledge import Knowledge

_MOVES_SHOWN: Final = 5


def reason(name: str, view: View, move: Choice) -> str:
    """The first line is the gist. `view` must be fresh, with its random generator unused."""
    return _REASONS[name](view, move)


def _random(view: View, move: Choice) -> str:
    if view.phase is Phase.BLIND_NIL:
        return "It never bids blind."
    return f"It drew lots among {'its legal cards' if view.legal_cards else 'the bids 1 to 4'}."


def _novice(view: View, move: Choice) -> str:
    if view.phase is Phase.BLIND_NIL:
        return "It never bids blind."
    if view.phase is Phase.BID:
        verdict = "which is weak enough for nil" if move is NIL else "and it adds queens and jacks"
        return f"{_count(view)}, {verdict}."
    known = Knowledge(view)
    if known.is_on_nil(view.seat) or known.is_on_nil(view.partner):
        return _textbook(view, move)
    if not view.trick.cards:
        return "It leads a side suit whenever it has one."
    if isinstance(move, Card) and view.would_win(move):
        return "It beats the table whenever it can."
    return "It cannot beat the table, so it plays its cheapest card."


def _textbook(view: View, move: Choice) -> str:
    if view.phase is Phase.BLIND_NIL:
        return f"The game is {'' if move else 'not '}nearly lost, which is when it bids blind."
    if not isinstance(move, Card):
        if move is NIL:
            return "It has no ace or king, low spades, and a card to duck with in every suit."
        return f"{_count(view)}, rounded with an eye on the partner's bid."
    known = Knowledge(view)
    aim = choose_aim(known).name.lower().replace("_", " ")
    needs = (max(known.needs(side), 0) for side in (view.side, view.side.opponents))
    if view.trick.cards:
        effect = "beats the table" if view.would_win(move) else "stays under the table"
    else:
        effect = "is the top of its suit" if known.is_master(move) else "can be beaten"
    tricks = "Its side needs {} more and the opponents {}, with {} to play."
    return f"Its aim is to {aim}, and {move} {effect}.\n{tricks.format(*needs, len(view.cards))}"


def _count(view: View) -> str:
    return f"The book counts {count_tricks(shape_of(view.cards, view.rules)):g} tricks"


def _search(view: View, move: Choice) -> str:
    if not isinstance(move, Card):
        best = f"It did best when played out on {search_bids.GUESSES} guesses."
        return best if view.phase is Phase.BLIND_NIL else f"{best}\n{_count(view)}."
    cards, count = search_plays.distinct_cards(view), search_plays.GUESSES
    if len(cards) == 1:
        return "Its legal cards are equals."
    means = search_plays.card_values(view, cards)
    lines = [f"{cards[n]}  {means[n].clip(0, 1):.1%}" for n in np.argsort(-means, kind="stable")]
    heading = f"It had the best rough chance of winning, over {count} guesses."
    return "\n".join([heading, *lines[:_MOVES_SHOWN]])


def _champion(view: View, move: Choice) -> str:
    best, *others = appraise(view).values
    if best.chance is None:
        lines = ["It is best at a glance, so nothing was played out."]
    else:
        lines = [f"It wins the game {best.chance:.1%} of the time, over {best.guesses} guesses."]
    for value in others[: _MOVES_SHOWN - 1]:
        name = ("a look", "blind nil")[value.move] if isinstance(value.move, bool) else value.move
        loss = f"{value.cost:.1%} (± {value.error:.1%}), or {value.points:.1f} points"
        lines.append(f"{name} {f'costs {loss}' if value.error or value.points else 'is as good'}")
    return "\n".join(lines)


_REASONS: Final[dict[str, Callable[[View, Choice], str]]] = {
    "random": _random,
    "novice": _novice,
    "textbook": _textbook,
    "search": _search,
    "champion": _champion,
}
