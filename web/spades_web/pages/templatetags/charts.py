"""Charts, drawn as SVG on the server. Shapes carry classes: the site allows no inline style."""

from collections.abc import Mapping, Sequence
from math import ceil, floor
from typing import Any, Final

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from spades_arena.stats.tallies import ANCHOR_ELO

from ...queries.exports import is_rated

register = template.Library()

_REACH: Final = 250
"""A newcomer's interval is cut off at this, so that it does not squeeze everyone else's."""
_WIDTH, _HEIGHT, _LEFT, _BOTTOM, _EDGE = 560, 230, 46, 26, 12


@register.simple_tag
def elo_scale(rows: Sequence[Mapping[str, Any]]) -> tuple[float, float]:
    rows = [row for row in rows if is_rated(row)]
    low = min((max(row["low"], row["elo"] - _REACH) for row in rows), default=ANCHOR_ELO)
    high = max((min(row["high"], row["elo"] + _REACH) for row in rows), default=ANCHOR_ELO)
    return low - 30, high + 30


@register.simple_tag
def interval_bar(row: Mapping[str, Any], scale: tuple[float, float]) -> SafeString:
    def at(elo: float) -> str:
        return f"{min(99, max(1, 100 * (elo - scale[0]) / (scale[1] - scale[0]))):.1f}%"

    return format_html(
        '<svg class="interval" aria-hidden="true">'
        '<line class="anchor" x1="{0}" x2="{0}" y2="100%"/>'
        '<line class="span" x1="{1}" x2="{2}" y1="50%" y2="50%"/>'
        '<circle cx="{3}" cy="50%" r="4"/></svg>',
        *map(at, (ANCHOR_ELO, row["low"], row["high"], row["elo"])),
    )


@register.simple_tag
def sparkline(trend: Sequence[float]) -> SafeString | str:
    if len(trend) < 2:
        return ""
    middle, reach = (max(trend) + min(trend)) / 2, max(60, max(trend) - min(trend))
    points = " ".join(
        f"{2 + 60 * n / (len(trend) - 1):.1f},{10 - 16 * (elo - middle) / reach:.1f}"
        for n, elo in enumerate(trend)
    )
    change = round(trend[-1] - trend[0])
    return format_html(
        '<svg class="spark {}" viewBox="0 0 64 20" role="img"><title>{} Elo lately</title>'
        '<polyline points="{}"/></svg>',
        "up" if change > 5 else "down" if change < -5 else "",
        f"{change:+}",
        points,
    )


@register.inclusion_tag("site/rating_chart.html")
def rating_chart(history: Sequence[Any]) -> dict[str, Any]:
    """Each point has `games`, `elo`, `low` and `high`. There are at least two."""
    least = min(max(point.low, point.elo - _REACH) for point in history) - 10
    most = max(min(point.high, point.elo + _REACH) for point in history) + 10
    step = next((s for s in (25, 50, 100, 200) if (most - least) / s <= 5), 400)
    least, most = floor(least / step) * step, ceil(most / step) * step
    first, last = history[0].games, max(history[-1].games, history[0].games + 1)

    def x(games: int) -> int:
        return _LEFT + int((_WIDTH - _LEFT - _EDGE) * (games - first) / (last - first))

    def y(elo: float) -> int:
        share = min(1, max(0, (most - elo) / (most - least)))
        return round(_EDGE + (_HEIGHT - _BOTTOM - _EDGE) * share)

    def path(field: str) -> list[str]:
        return [f"{x(point.games)},{y(getattr(point, field))}" for point in history]

    return {
        "line": " ".join(path("elo")),
        "band": " ".join(path("high") + path("low")[::-1]),
        "levels": [(elo, y(elo)) for elo in range(least, most + 1, step)],
        "first": history[0],
        "last": history[-1],
    }


@register.simple_tag
def half_width(row: Mapping[str, float]) -> int:
    return round((row["high"] - row["low"]) / 2)
