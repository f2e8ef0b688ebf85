"""Numbers and names as the pages write them."""

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from spades_arena.rule_flags import describe_rules

register = template.Library()
register.filter("rules_text", describe_rules)


@register.filter
def duration(seconds: float) -> str:
    for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= 1.5 * size:
            return f"{round(seconds / size)} {unit}s"
    return f"{max(2, round(seconds))} seconds"


@register.filter
def percent(share: float) -> str:
    """Only nothing is 0%, and only everything is 100%."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


@register.filter
def signed(number: float) -> str:
    return f"{number:+.0f}".replace("-", "\N{MINUS SIGN}") if round(number) else "0"


@register.filter
def spaced(slug: str) -> str:
    return slug.replace("-", " ").replace("_", " ")


@register.simple_tag
def bot_link(label: object, version: int | None = None, ladder: str = "") -> SafeString:
    """`label` is OWNER/NAME, with or without @VERSION."""
    bot, _, number = str(label).partition("@")
    owner, name = bot.split("/")
    number = number or str(version or "")
    return format_html(
        '<a class="bot" href="{}{}"><span>{}/</span>{}<span>{}</span></a>',
        reverse("bot", args=[owner, name]),
        ladder and f"?ladder={ladder}",
        owner,
        name,
        number and f"@{number}",
    )


@register.simple_tag
def team_links(labels: list[str]) -> SafeString:
    return format_html_join(" + ", "{}", ((bot_link(label),) for label in dict.fromkeys(labels)))
