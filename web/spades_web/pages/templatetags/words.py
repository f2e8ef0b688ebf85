"""Numbers and rules as the pages write them."""

import re
from collections.abc import Mapping
from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from spades_arena.text.durations import duration
from spades_arena.text.rule_flags import describe_rules

from ...queries.exports import is_rated

register = template.Library()
register.filter(duration)
register.filter(is_rated)
register.filter("rules_text", describe_rules)


@register.filter
def percent(share: float) -> str:
    """Only nothing is 0%, and only everything is 100%."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


@register.filter
def tenths(share: float) -> str:
    return f"{share:z.1%}".replace("-", "\N{MINUS SIGN}")


@register.filter
def margin(interval: Mapping[str, float]) -> float:
    return interval["high"] - interval["chance"]


@register.filter
def signed(number: float) -> str:
    return f"{number:+.0f}".replace("-", "\N{MINUS SIGN}") if round(number) else "0"


@register.filter
def spaced(slug: str) -> str:
    return slug.replace("-", " ").replace("_", " ")


@register.filter
def coded(message: object) -> SafeString:
    """Messages are shared with the command line, where backticks mark a command."""
    return mark_safe(re.sub("`([^`]+)`", r"<code>\1</code>", escape(message)))


@register.filter
def is_to_come(moment: datetime | None) -> bool:
    return moment is not None and moment > timezone.now()
