import re

import pytest

from spades_web.actions.leases import LeaseLostError, claim
from spades_web.actions.matchmaker import make_matches
from spades_web.actions.ratings import refit_changed
from spades_web.models.clubs import Club
from spades_web.models.ladders import Ladder
from spades_web.models.matches import Match
from spades_web.refusals import RefusedError
from tests.web.cast import accepted, api, played, queued, report, version
from tests.web.visits import body, staff, visitor

LADDER = {
    "name": "CS 101",
    "slug": "cs101",
    "rules": "short",
    "options": "blind_nil=true\r\n",
    "decision_ms": 20,
    "reserve_ms": 0,
    "startup_ms": 5000,
    "club": "cs101",
    "deadline": "2099-05-31T17:00",
    "time_zone": "Europe/Paris",
}


def press(path, **fields):
    return body(visitor(staff()).post(f"/admin/{path}/", fields, follow=True))


def save(path, **fields):
    """With Save anyway, since it founds a club."""
    digest = re.search('name="confirm" value="(\\w+)"', page := press(path, **fields))
    return press(path, **fields, confirm=digest[1]) if digest else page


def ratings():
    refit_changed()
    rows = api().get("/api/v1/ladders/open/standings/").json()["results"]
    return {row["bot"]: (round(row["elo"], 3), row["games"]) for row in rows}


def test_a_paused_ladder_gets_no_matches():
    press("ladders/open/pause")
    make_matches(1, house_only=False)
    assert not Match.objects.exists()
    press("ladders/open/pause", undo=1)
    make_matches(1, house_only=False)
    assert Match.objects.exists()


def test_disqualifying_refits_without_the_bot_and_reinstating_restores_its_games():
    ada, cheat = accepted("ada/bot"), accepted("eve/cheat")
    played(ada, version("house/textbook"), "aaab")
    clean = ratings()
    played(cheat, ada, "aaaa")
    played(cheat, version("house/textbook"), "bbba")
    tainted = ratings()
    assert tainted["ada/bot"] != clean["ada/bot"]

    press("bots/eve/cheat/disqualify")
    assert ratings() == {bot: row for bot, row in clean.items() if bot != "eve/cheat"}
    with pytest.raises(RefusedError, match="disqualified"):
        accepted("eve/cheat")
    press("bots/eve/cheat/disqualify", undo=1)
    assert ratings()["ada/bot"] == tainted["ada/bot"]


def test_a_rerun_takes_a_result_back_and_plays_the_same_deals():
    ada = accepted("ada/bot")
    before, match = ratings(), played(ada, version("house/textbook"), "aaab")
    press(f"matches/{match.pk}/rerun")
    assert "already cancelled" in press(f"matches/{match.pk}/rerun")
    assert ratings() == before
    again = Match.objects.get(status="queued")
    assert (again.seed, again.pairs) == (match.seed, match.pairs)
    report(claim([again], "w1"), "bbbb")
    assert ratings()["ada/bot"][1] == 4


def test_a_match_cancelled_in_play_cannot_report():
    lease = claim([queued(accepted("ada/bot"), version("house/textbook"))], "w1")
    assert "running" in body(visitor(staff()).get("/admin/")).partition("The queue")[2]
    press(f"matches/{lease.job.pk}/cancel")
    with pytest.raises(LeaseLostError):
        report(lease, "aaaa")
    assert ratings()["ada/bot"][1] == 0


def test_the_form_makes_a_ladder_and_saving_it_again_changes_nothing():
    save("new-ladder", **LADDER)
    made = Ladder.objects.get(slug="cs101")
    assert (made.rules.target, made.rules.blind_nil, made.entries.count()) == (300, True, 5)
    assert made.deadline_text == "2099-05-31 17:00 Europe/Paris"

    form = visitor(staff()).get("/admin/ladders/cs101/").context["form"]
    shown = {field.name: field.value() for field in form if field.value() is not None}
    assert "is saved" in press("ladders/cs101", **shown)
    again = Ladder.objects.get(slug="cs101")
    assert (again.rules, again.deadline, again.club) == (made.rules, made.deadline, made.club)


@pytest.mark.parametrize(
    ("change", "words"),
    [({"options": "targt=3"}, "Did you mean target"), ({"slug": "open"}, "already exists")],
)
def test_a_refused_ladder_leaves_nothing_behind(change, words):
    assert words in save("new-ladder", **LADDER | change)
    assert (Ladder.objects.count(), Club.objects.count()) == (1, 0)


def test_staff_cannot_lock_themselves_out():
    assert "your own" in press("people/grace/suspend")
    assert "your own" in press("people/grace/staff", undo=1)
