"""Every page at a phone's width, with the longest names. A new page is covered by its address."""

from urllib.parse import urlsplit

import pytest
from django.contrib.staticfiles import finders

from spades_web.actions.clubs import join
from spades_web.actions.goals import set_goals
from spades_web.actions.groups import form_group
from spades_web.actions.ratings import refit_changed
from spades_web.actions.seasons import close_season
from tests.browsers.chromium import chromium, watched_page
from tests.web.cast import accepted, person, played, version
from tests.web.visits import (
    body,
    ladder,
    paths_with,
    play_out,
    roster,
    tournament,
    visitor,
    with_real_replay,
)

OWNER, BOT = "alexandra_konstantinopoulou_2026", "MonteCarloTreeSearchWithNilCoverageMark2"
STUDENTS = "Name,ID\nAlexandra Konstantinopoulou,20260012345\nMaximilian Wolfeschlegel,20260012346"

BROKEN_WORDS = """() => {
  const broken = [];
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) {
    if (node.parentElement.closest("pre, .visually-hidden")) continue;
    for (const word of node.data.matchAll(/\\w{3,}/g)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].map((box) => Math.round(box.top))).size;
      if (lines > 1 + Math.floor(word[0].length / 13)) broken.push(`${word[0]} in ${lines} lines`);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) broken.push("it scrolls sideways");
  return [...new Set(broken)];
}"""


@pytest.fixture
def pages():
    """By address. They are drawn first, since Django will not work while a browser runs."""
    author = person(OWNER, is_staff=True)
    course = ladder("class", "cs", name="Introduction to Artificial Intelligence")
    join(roster(course.club, STUDENTS).added[0].invitation, author)
    *_, newest = (accepted(f"{OWNER}/{BOT}", "class") for _ in range(2))
    match = with_real_replay(played(newest, version("house/textbook"), "ab", "class"), {"N": "Hi"})
    refit_changed()
    close_season(course)
    played(newest, version("house/champion"), "ab", "class", fault="crash")
    refit_changed()
    project = ladder("project", "cs", group_size=3)
    form_group(project, author, "the_unreasonably_long_name_of_a_group")
    for each in (course, project):
        set_goals(each, ["beat house/textbook in 60% of games: 40 marks", "top 3: 10 marks"])
    field = {
        "group_size": 1,
        "club": "cs",
        "entrants": [str(newest), "house/textbook", "house/novice"],
    }
    for name in ("round-robin", "swiss", "double-elimination"):
        play_out(tournament(name=name, format=name, **field))
    tournament(name="later", deadline="2099-01-01 00:00Z", **field)
    values = {
        "slug": ["class", "project", "cs", "round-robin", "swiss", "double-elimination", "later"],
        "owner": [OWNER],
        "name": [BOT, "organising", "bots", "operating"],
        "id": {match.pk, newest.submissions.get().pk},
    }
    client, found = visitor(author), {}
    for path in sorted(paths_with(values)):
        answer = None if path.startswith("/api/") else client.get(path)
        if answer and answer.status_code == 200 and "html" in answer["Content-Type"]:
            found[path] = body(answer)
    return found


@pytest.mark.slow
def test_no_page_breaks_a_word_every_few_letters_or_scrolls_sideways(pages):
    def serve(route):
        path = urlsplit(route.request.url).path
        if path in pages:
            route.fulfill(body=pages[path], content_type="text/html")
        elif path.endswith(".css"):
            route.fulfill(path=finders.find(path.removeprefix("/static/")))
        else:
            route.fulfill(body="", content_type="text/javascript")

    broken = {}
    with (
        chromium() as browser,
        watched_page(browser, viewport={"width": 390, "height": 800}) as page,
    ):
        page.route("**/*", serve)
        for path in pages:
            page.goto(f"http://localhost{path}")
            broken[path] = page.evaluate(BROKEN_WORDS)
    assert {"/account/", "/start/", "/admin/clubs/cs/", f"/bots/{OWNER}/{BOT}/"} <= broken.keys()
    assert {path: words for path, words in broken.items() if words} == {}
