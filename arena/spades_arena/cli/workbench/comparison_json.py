"""A comparison as `--json` gives it."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from spades_arena.sandbox.process import Isolation
from spades_arena.workbench.comparisons.comparison import Comparison
from spades_arena.workbench.comparisons.result import TellingHand

from ..match_summary import summary_json


def comparison_json(comparison: Comparison, isolation: Isolation) -> dict[str, Any]:
    standing = comparison.standing
    lower, upper = standing.test.bounds
    if comparison.has_field:
        played = _field_json(comparison, isolation)
    else:
        played = summary_json(comparison.match, isolation, comparison.replay)
    return {
        "verdict": standing.verdict,
        **played,
        "pairs": standing.pairs,
        "elo": _elo(standing.elo),
        "method": standing.method,
        "doubt": comparison.doubt or None,
        "hands_played": comparison.hands_played,
        "evidence": {"llr": standing.evidence, "lower": lower, "upper": upper},
        "test": asdict(standing.test) | {"max_pairs": comparison.settings.pairs},
        "interrupted": comparison.interrupted,
        "disqualified": standing.disqualified,
        "worst_deals": [
            {"pair": deal.pair, "hand": deal.hand, "games": deal.games, "points": deal.points}
            for deal in standing.worst_deals
        ],
        "sources": {
            share.source: {
                "elo": round(share.elo, 1),
                "margin": round(share.margin, 1),
                "hands": share.hands,
                "best": _hand(comparison, share.best),
                "worst": _hand(comparison, share.worst),
            }
            for share in standing.sources
        },
    }


def _elo(elo: tuple[float, float, float]) -> dict[str, float]:
    return dict(zip(("difference", "low", "high"), (round(n, 1) for n in elo), strict=True))


def _hand(comparison: Comparison, hand: TellingHand | None) -> dict[str, Any] | None:
    if hand is None:
        return None
    return {
        "replays": list(map(str, comparison.replays_of(hand))),
        "game": hand.game,
        "hand": hand.hand,
        "chance": round(hand.chance, 3),
    }


def _field_json(comparison: Comparison, isolation: Isolation) -> dict[str, Any]:
    new, old = comparison.matches[:2]
    return {
        "seed": comparison.settings.seed,
        "rules": comparison.settings.rules.as_dict(),
        "teams": {"a": new.teams["a"], "b": old.teams["a"]},
        "isolation": asdict(isolation),
        "replay": comparison.replay and str(comparison.replay),
        "against": list(_opponents(comparison, isolation)),
    }


def _opponents(comparison: Comparison, isolation: Isolation) -> Iterator[dict[str, Any]]:
    files = comparison.replays or [None] * len(comparison.matches)
    for place, opponent in enumerate(comparison.standing.opponents):
        entry = {"team": comparison.matches[2 * place].teams["b"], "elo": _elo(opponent.elo)}
        for at, (key, elo) in enumerate({"new": opponent.new, "old": opponent.old}.items()):
            match = summary_json(
                comparison.matches[2 * place + at], isolation, files[2 * place + at]
            )
            entry[key] = {
                "elo": round(elo, 1),
                "faults": match["faults"],
                "replay": match["replay"],
            }
        yield entry
