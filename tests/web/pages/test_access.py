"""Every route, by every role. A route that is added later is covered without being named."""

import re

import pytest
from django.apps import apps
from django.db import transaction

from spades_arena.playing.validation.steps import ValidationResult
from spades_web.actions.accounts import issue_token
from spades_web.actions.clubs import join
from spades_web.actions.finals import set_spectator_link
from spades_web.actions.goals import set_goals
from spades_web.actions.groups import form_group
from spades_web.actions.leases import claim
from spades_web.actions.matches import create_match
from spades_web.actions.ratings import refit_changed
from spades_web.actions.seasons import close_season
from spades_web.actions.seating import open_table
from spades_web.actions.submissions import record_validation, submit
from spades_web.models.analyses import GameAnalysis
from spades_web.models.bots import Version
from spades_web.models.clubs import Group
from spades_web.models.mail import Mail
from spades_web.models.submissions import Submission
from tests.sizes import slow
from tests.web.cast import accepted, archive, person, played, report, version
from tests.web.visits import (
    HOSTILE,
    body,
    ladder,
    paths_with,
    play_out,
    roster,
    staff,
    tournament,
    visitor,
    with_real_replay,
)

OWNERS = ("CANARY-code", "CANARY-note", "CANARY-output", "CANARY-pause")
GROUPS = ("CANARY-group-code", "CANARY-group-link")
STAFFS = ("CANARY-roster-other", "CANARY-mail")
MEMBERS = ("hush", "Hush Ladder", "Hush Cup")
CHANGES = {"ladder": "open", "bot": "ada/finesse", "version": 1, "name": "x", "slug": "x"}
CHANGES |= {"new_name": "y", "member": "gus", "group": "y", "text": "y", "goals": ["top 1: 1"]}
BUTTONS = set("pause retire cancel rerun disqualify suspend enter".split())
BUTTONS |= set("erase delete move marks privacy rename".split())
ONES_OWN = r"^/api/v1/me/$|^/account/rename/|^/ladders/hush-project/groups/"
"""Where anyone may rename themselves, or a member form a group."""


@pytest.fixture
def paths():
    """Ada has a bot on the open ladder, and one that plays only for her club."""
    upload = submit(person("ada"), archive({"bot.py": "# CANARY-code"}), "finesse")
    record_validation(claim([upload], "w1"), ValidationResult(output=f"CANARY-output {HOSTILE}"))
    issue_token(person("ada"), HOSTILE)
    public = played(upload.version, accepted("bob/rival"), "ab")
    with_real_replay(public, {"N": f"CANARY-note {HOSTILE}"})
    tournament(name=HOSTILE[:8], slug="cup", description=HOSTILE, deadline="2099-01-01 00:00Z")
    ladder("odd", name=HOSTILE, description=HOSTILE)

    hidden = ladder("hush-ladder", "hush-club", ("ada", "mel", "gus"), name="Hush Ladder")
    secret = accepted("ada/hush-bot", "hush-ladder")
    private = with_real_replay(played(secret, version("house/novice"), "aa", "hush-ladder"), {})
    students = roster(hidden.club, "Name\nCANARY-roster\nCANARY-roster-other").added
    join(students[0].invitation, person("mel"))
    close_season(hidden)
    project = ladder("hush-project", "hush-club", group_size=2)
    group = form_group(project, person("gus"), "hush-group")
    Group.objects.update(invitation="CANARY-group-link")
    accepted("gus/hush-bot", "hush-project", {"bot.py": "# CANARY-group-code"})
    set_goals(project, ["top 1: 10"])
    Mail.objects.create(to="CANARY-mail", last_failure="Refused")
    entrants = ["ada/hush-bot", "house/novice"]
    event = play_out(tournament(name="Hush Cup", club="hush-club", entrants=entrants))
    event.matches.update(replay=private.replay)
    upload.version.entries.update(fault_pause="CANARY-pause")
    refit_changed()
    set_spectator_link(event, True)
    tables = [open_table(person("ada"), {"N": bot}).pk for bot in ("ada/finesse", "ada/hush-bot")]

    values = {
        "slug": ["open", "odd", "cup", "hush-ladder", "hush-cup", "hush-club"],
        "owner": ["ada"],
        "member": ["ada"],
        "name": ["finesse", "hush-bot", "ada"],
        "id": {public.pk, private.pk, event.matches.first().pk, upload.pk}
        | {*tables, secret.submissions.get().pk, person("ada").tokens.get().pk},
    }
    groups = {"slug": ["hush-project"], "owner": [group], "name": ["hush-bot", group], "id": []}
    found = paths_with(values) | paths_with(groups | {"member": ["gus"]})
    return [path for path in sorted(found) if path not in ("/api/", "/api/v1/schema/", "/logout/")]


def everything_seen(user, paths):
    """By path, without the echo of what was asked for."""
    client, seen = visitor(user), {}
    for path in paths:
        response = client.get(path)
        assert response.status_code < 500, path
        seen[path] = body(response) + str(response.headers)
        assert HOSTILE[:8] not in seen[path] or "text/html" not in response["Content-Type"], path
        for asked in re.findall(r"hush-\w+", path):
            assert (user and user.username != "bob") or response.status_code != 200
            seen[path] = seen[path].replace(asked, "")
    return seen


@pytest.mark.slow
@pytest.mark.parametrize(
    ("role", "may_see"),
    [
        (None, ()),
        slow("bob", ()),
        ("mel", MEMBERS),
        slow("ada", OWNERS + MEMBERS),
        pytest.param("gus", GROUPS + MEMBERS, marks=pytest.mark.full),
        slow("grace", OWNERS + GROUPS + MEMBERS + STAFFS),
    ],
)
def test_each_role_sees_what_is_its_own_and_no_more(paths, role, may_see):
    user = role and person(role)
    before = stored(without="User")  # Signing in notes the time there.
    seen = everything_seen(user, paths)
    assert stored(without="User") == before, "Looking must change nothing."
    for secret in OWNERS + GROUPS + MEMBERS + STAFFS:
        where = [path for path, text in seen.items() if secret in text]
        assert bool(where) == (secret in may_see), (secret, where)


@pytest.mark.slow
def test_a_clubs_invitation_is_for_staff_alone(paths):
    invitation = person("mel").clubs.get().invitation
    assert not any(invitation in text for text in everything_seen(person("mel"), paths).values())
    assert invitation in body(visitor(staff()).get("/admin/clubs/hush-club/"))


def stored(without=None):
    models = [m for m in apps.get_models() if m.__module__.startswith("spades_web")]
    ignored = ("Token", "Usage", without)
    rows = {m.__name__: list(m.objects.values()) for m in models if m.__name__ not in ignored}
    rows["members"] = list(Group.members.through.objects.values())
    return rows | {"tokens": list(person("ada").tokens.values())}


@pytest.mark.parametrize(
    ("role", "may_analyse"), [(None, 0), slow("bob", 1), slow("mel", 3)], ids=str
)
def test_nobody_else_can_change_anything(paths, role, may_analyse):
    """But whoever is signed in may queue the analysis of a replay that they can see."""
    client = visitor(role and person(role))
    before = stored(without="GameAnalysis")
    for path in (each for each in paths if not re.search(ONES_OWN, each)):
        assert client.post(path, CHANGES).status_code < 500, path
        assert client.put(path, CHANGES, "application/json").status_code < 500, path
        assert client.patch(path, CHANGES, "application/json").status_code < 500, path
        assert client.delete(path).status_code < 500, path
    assert stored(without="GameAnalysis") == before
    assert GameAnalysis.objects.values("match").distinct().count() == may_analyse


@pytest.mark.slow
def test_the_same_requests_from_staff_do_change_things(paths):
    client = visitor(staff())
    before, changing = stored(), set()
    for path in paths:
        if re.search("|".join([*BUTTONS, "season"]), path):
            with transaction.atomic():
                assert client.post(path, CHANGES).status_code < 500, path
                if stored() != before:
                    changing.add(path.split("/")[-2])
                transaction.set_rollback(True)
    assert changing >= BUTTONS


def test_partners_with_different_owners_each_read_only_their_own_seat():
    ada, bob, house = accepted("ada/one"), accepted("bob/two"), version("house/novice")
    lineup = {"a": (ada, bob), "b": (house, house)}
    match = create_match(ada.entries.get().ladder, lineup, 1, sponsor_id=ada.bot.owner_id)
    report(claim([match], "w1"), "ab")
    with_real_replay(match, {"N": "from-ada", "S": "from-bob"})
    for path in ("/api/v1/matches/{}/replay/", "/matches/{}/logs/", "/matches/{}/view/pairs/1/"):
        for own, other in (("ada", "bob"), ("bob", "ada")):
            text = body(visitor(person(own)).get(path.format(match.pk)))
            assert f"from-{own}" in text
            assert f"from-{other}" not in text


def test_a_matchs_seed_stays_secret_until_its_replay(paths):
    house = version("house/novice")
    ada = Version.objects.get(bot__name="finesse")
    waiting = create_match(
        Submission.objects.first().ladder,
        {"a": (ada, ada), "b": (house, house)},
        1,
        sponsor_id=ada.bot.owner_id,
    )
    own = [f"/matches/{waiting.pk}/", f"/api/v1/matches/{waiting.pk}/", "/api/v1/matches/"]
    assert not any(waiting.seed in text for text in everything_seen(person("ada"), own).values())


def test_a_form_from_another_site_is_refused():
    client = visitor(person("ada"))
    client.handler.enforce_csrf_checks = True
    for path in ("/account/tokens/", "/api/v1/me/tokens/"):
        assert client.post(path, {"name": "stolen"}).status_code == 403
    assert not person("ada").tokens.exists()
