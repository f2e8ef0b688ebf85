"""Visiting pages without a browser, and filling the site with something to see."""

import csv
import gzip
import html
import re
import tempfile
from dataclasses import replace
from itertools import product
from pathlib import Path

from django.core.files.base import ContentFile
from django.test import Client
from django.urls import URLResolver, get_resolver

from spades_arena.hosting.jobs.digest import Digest
from spades_arena.output_files import save
from spades_arena.replays.encoder import to_json
from spades_arena.replays.swings import swings
from spades_web.actions.class_lists import ClassList
from spades_web.actions.clubs import club_named
from spades_web.actions.ladders import save_ladder
from spades_web.actions.leases import claim
from spades_web.actions.rosters import import_roster
from spades_web.actions.rounds import advance_tournaments
from spades_web.actions.tournaments import create_tournament
from spades_web.config.storage import store, store_file
from spades_web.models.ladders import Ladder
from spades_web.models.matches import Match
from tests.arena.browser.viewer import replays
from tests.real_results import played_out
from tests.web.cast import api, person, queued, report

HOSTILE = "<script>alert(1)</script>\"'"


def visitor(user=None):
    client = Client()
    if user is not None:
        client.force_login(user)
    return client


def body(response):
    chunks = response.streaming_content if response.streaming else [response.content]
    return b"".join(chunks).decode(errors="replace")


def staff():
    return person("grace", is_staff=True)


def ladder(slug, club="", members=(), **fields):
    made = Ladder(**{"slug": slug, "name": slug, "club": club_named(club), **fields})
    save_ladder(made)
    for name in members:
        made.club.members.add(person(name))
    return made


def roster(club, text, *choices):
    return import_roster(club, ClassList(text, choices).students(), dry_run=False)


def press(path, **fields):
    """A staff button. Returns the words of the page that follows."""
    return words_of(visitor(staff()).post(f"/admin/{path}/", fields, follow=True))


def tournament(**plan):
    return create_tournament(
        staff(), {"name": "Cup", "format": "round-robin", "pairs": 1} | plan, dry_run=False
    )[0]


def play_out(event, winners=lambda match: "aa" * match.pairs):
    """Report every match that the scheduler sets, until it sets no more."""
    while advance_tournaments() or (match := event.matches.filter(status="queued").first()):
        report(claim([match], "w1"), winners(match))
    event.refresh_from_db()
    return event


def with_real_replay(match, texts):
    """`texts` gives, by seat, what the team a's bot there wrote as a note, an error and a log."""
    place = {"game": 1, "hand": 1, "trick": 0, "phase": "bid"}
    entries = [place | {"seat": seat, "text": text} for seat, text in texts.items()]
    logs = [{"seat": seat, "text": text} for seat, text in texts.items()]
    with tempfile.TemporaryDirectory() as folder:
        replay = replays.played(Path(folder, "replay.gz"), max_hands=2)
        private = Path(folder, "private.gz")
        save(
            private, [to_json({"a": {"notes": entries, "errors": entries, "logs": logs}, "b": {}})]
        )
        Match.objects.filter(pk=match.pk).update(
            replay=store(f"replays/real-{match.pk}.gz", replay.path),
            private_text=store(f"replays/real-{match.pk}.private.gz", private),
            digest=replace(Digest.of(replay, ()), swings=list(swings(replay.games()))).encode(),
        )
    match.refresh_from_db()
    return match


def really_played(first, second, where, texts):
    """With a replay that verifies. `texts` gives, by team, what its bot logged."""
    match = queued(first, second, 1, where)
    match.rule_options |= {"max_hands": 1}
    match.save(update_fields=["rule_options"])
    with played_out(claim([match], "w1")) as record:
        record()
    logs = {team: {"logs": [{"seat": "N", "text": text}]} for team, text in texts.items()}
    store_file(match.private_text, ContentFile(gzip.compress(to_json({"a": {}, "b": {}} | logs))))
    return match


def every_route(patterns=None, prefix="/"):
    for each in patterns or get_resolver().url_patterns:
        if isinstance(each, URLResolver):
            yield from every_route(each.url_patterns, prefix + str(each.pattern))
        elif "(?" not in str(each.pattern):
            yield prefix + str(each.pattern)


def paths_with(values):
    """Every route, with each of the values for each of its parts, or else with 1."""
    return {
        re.sub("<[^>]+>", "{}", route).format(*parts)
        for route in every_route()
        for parts in product(*(values.get(k, [1]) for k in re.findall(r"<(?:\w+:)?(\w+)>", route)))
    }


def text_of(path, user=None):
    response = visitor(user).get(path)
    assert response.status_code == 200
    return words_of(response)


def words_of(response):
    return " ".join(html.unescape(re.sub("<[^>]+>", "", body(response))).split())


def as_drawn(client, path):
    """What a page's form would send if nothing were typed in it."""
    form = client.get(path).context["form"]
    return {field.name: field.value() for field in form if field.value() is not None}


def confirmation(response):
    return re.search(r'name="confirm" value="(\w+)"', body(response))[1]


def export(route="ladders/class", **query):
    text = api(staff()).get(f"/api/v1/{route}/results/", query).content.decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines()))
