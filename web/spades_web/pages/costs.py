"""What a bot's decisions cost. The bot's own page fetches this one, and shows its report."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ..inputs import number_in
from ..queries.costs import cost_report
from ..queries.visibility import entries_for, find_bot, matches_for
from .bots import chosen_entry


def costs_page(request: HttpRequest, owner: str, name: str) -> HttpResponse:
    visitor, asked = request.user, request.GET
    bot = find_bot(owner, name, visitor)
    known = entries_for(visitor).filter(bot=bot).select_related("ladder", "version__bot__owner")
    everywhere = list(known.order_by("ladder", "-version__number"))
    entry = chosen_entry(everywhere, asked.get("ladder"), number_in(asked.get("version")))
    matches = matches_for(visitor).filter(ladder=entry.ladder) if entry else None
    report = cost_report(matches, entry.version, visitor) if entry and matches is not None else None
    return render(request, "bots/costs.html", {"bot": bot, "entry": entry, "report": report})
