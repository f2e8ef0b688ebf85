"""Links and buttons."""

import secrets
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from ...actions.seating import USUAL_BOT
from ...config.links import absolute
from ...models.accounts import User
from ...models.contests import Contest
from ...queries.groups import owner_in, owners_for

register = template.Library()

_NO_WAY_BACK = ("/password/", "/first-", "/login/oidc/", "/signup/name/")


@register.simple_tag
def bot_link(
    label: object, version: int | None = None, ladder: str = "", season: int | None = None
) -> SafeString:
    """`label` is OWNER/NAME, with or without @VERSION.

    A bot's page shows the current season, so in a closed one the link leads to its matches then.
    """
    bot, _, number = str(label).partition("@")
    if "/" not in bot:  # A guest at a live table.
        return format_html("<em>{}</em>", bot)
    owner, name = bot.split("/")
    number = number or str(version or "")
    path, query = reverse("bot", args=[owner, name]), {"ladder": ladder, "version": number}
    if season:
        path, query = (
            reverse("matches"),
            {"bot": f"{bot}@{number}", "ladder": ladder, "season": str(season)},
        )
    return format_html(
        '<a class="bot" href="{}{}"><span>{}/</span><wbr>{}<span>{}</span></a>',
        path,
        f"?{urlencode({key: value for key, value in query.items() if value})}".rstrip("?"),
        owner,
        name,
        number and f"@{number}",
    )


@register.simple_tag
def team_links(labels: list[str]) -> SafeString:
    return format_html_join(" + ", "{}", ((bot_link(label),) for label in dict.fromkeys(labels)))


@register.simple_tag(takes_context=True)
def site_url(context: template.Context, path: str = "") -> str:
    return absolute(context["request"], path or "/").removesuffix("" if path else "/")


@register.inclusion_tag("site/button.html", takes_context=True)
def post_button(
    context: template.Context, label: str, route: str, *arguments: object, **fields: object
) -> dict[str, object]:
    """A form of one button. `confirm` is a question to ask first; other keywords are sent."""
    return {
        "label": label,
        "action": reverse(route, args=arguments),
        "confirm": fields.pop("confirm", ""),
        "fields": fields,
        "csrf_token": context.get("csrf_token"),
    }


@register.inclusion_tag("site/button.html", takes_context=True)
def play_button(context: template.Context, label: str, **seats: object) -> dict[str, object]:
    """It opens a live table, with the usual bot in each seat that is not named."""
    fields = dict.fromkeys("NEW", USUAL_BOT) | {"once": secrets.token_urlsafe()} | seats
    return post_button(context, label, "tables", **fields)


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, label: str, route: str) -> SafeString:
    path, request = reverse(route), context.get("request")
    is_here = request is not None and request.path.startswith(path)
    return format_html('<a href="{}" aria-current="{}">{}</a>', path, str(is_here).lower(), label)


@register.simple_tag(takes_context=True)
def coming_back(context: template.Context, route: str) -> str:
    """The address of signing in or up, which then leads back to this page."""
    request = context.get("request")
    if request is None or request.path == "/" or request.path.startswith(_NO_WAY_BACK):
        return reverse(route)
    is_a_door = request.path in (reverse("login"), reverse("signup"))
    onward = request.GET.get("next") if is_a_door else request.get_full_path()
    return reverse(route, query={"next": onward} if onward else None)


@register.simple_tag(takes_context=True)
def own_names(context: template.Context) -> list[str]:
    """Of the owners whose bots are the visitor's own."""
    user = context["request"].user
    return [each.username for each in owners_for(user)] if user.is_authenticated else []


@register.simple_tag(takes_context=True)
def owner_here(context: template.Context, contest: Contest) -> User | None:
    user = context["request"].user
    return owner_in(contest, user) if user.is_authenticated else None


@register.filter
def kind_of(contest: Contest) -> str:
    """The first word of its routes' names."""
    return str(contest._meta.verbose_name)
