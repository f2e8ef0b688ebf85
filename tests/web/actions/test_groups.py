import io
import zipfile
from datetime import timedelta

import pytest
from django.utils import timezone

from spades_web.actions.challenges import challenge
from spades_web.actions.clubs import join, remove_member
from spades_web.actions.entries import activate, pause
from spades_web.actions.extensions import extend
from spades_web.actions.groups import form_group, join_group, leave_group, move, set_pseudonyms
from spades_web.actions.ladders import change_ladder, close_season
from spades_web.actions.rosters import class_list_for, import_roster
from spades_web.actions.sanctions import set_suspended
from spades_web.actions.submissions import submit
from spades_web.models.ladders import Ladder
from spades_web.refusals import RefusedError
from tests.web.cast import accepted, api, archive, person, played, queued, version
from tests.web.visits import (
    body,
    export,
    ladder,
    play_out,
    roster,
    staff,
    text_of,
    tournament,
    visitor,
    with_real_replay,
)

CLASS = "Name,ID,Group\nAda L,1,Team 1\nBob M,2,team 1\nCy N,3,Team 1\nDee O,4,Team 2\nEve P,5,"


@pytest.fixture
def course():
    return ladder("class", "cs", ("ada", "bob", "cy", "dee"), group_size=2, max_entries=1)


@pytest.fixture
def pair(course):
    group = form_group(course, person("ada"), "pair")
    return join_group(group.invitation, person("bob"))


def enrolled(course, text=CLASS, names=("ada", "bob", None, "dee", "eve")):
    for student, name in zip(roster(course.club, text).added, names, strict=True):
        if name:
            join(student.invitation, person(name))


def state(bot):
    return bot.entries.get().state


def test_any_member_uploads_reads_and_chooses_and_each_upload_says_who(course, pair):
    first, second = accepted("ada/one", "class"), accepted("bob/one", "class")
    match = with_real_replay(played(second, version("house/novice"), "ab", "class"), {"N": "psst"})
    assert (str(first), str(second)) == ("pair/one@1", "pair/one@2")
    assert activate(course, first.bot, person("bob"), 1).version == first
    assert pause(course, first.bot, person("ada")).enrolment.staff_order == "playing"
    for name, senders in (("ada", ["bob", "ada"]), ("cy", [None, None])):
        client, is_member = api(person(name)), name == "ada"
        versions = client.get("/api/v1/bots/pair/one/").json()["versions"]
        assert [each["uploaded_by"] for each in versions] == senders
        assert ("psst" in body(client.get(f"/api/v1/matches/{match.pk}/replay/"))) == is_member
        assert len(client.get("/api/v1/bots/?mine=true").json()["results"]) == is_member


def test_someone_who_leaves_loses_access_and_the_link(course, pair):
    bot, link = accepted("bob/one", "class"), pair.invitation
    client = api(person("bob"))
    assert client.delete("/api/v1/groups/pair/members/ada/").status_code == 403
    assert client.delete("/api/v1/groups/pair/members/bob/").status_code == 204
    assert client.get("/api/v1/bots/pair/one/versions/1/archive/").status_code == 403
    assert client.get("/api/v1/submissions/").json()["results"] == []
    assert client.post("/api/v1/bots/pair/one/retire/", {}, "json").status_code == 403
    assert client.post("/api/v1/groups/join/", {"invitation": link}, "json").status_code == 404
    assert state(bot) == "active"
    remove_member(course.club, person("ada"))
    assert state(bot) == "retired"


def test_a_link_admits_members_of_the_club_up_to_the_size_and_staff_any_number(course, pair):
    with pytest.raises(RefusedError, match="is full"):
        join_group(pair.invitation, person("cy"))
    with pytest.raises(RefusedError, match="not valid for you"):
        join_group(pair.invitation, person("stranger"))
    with pytest.raises(RefusedError, match="Leave it first"):
        form_group(course, person("bob"), "second")
    moved = {"member": "cy", "name": "PAIR"}
    assert api(person("cy")).post("/api/v1/ladders/class/groups/", moved).status_code == 403
    assert api(staff()).post("/api/v1/ladders/class/groups/", moved).status_code == 201
    assert pair.members.count() == 3


def test_limits_and_quotas_are_the_groups(course, pair, settings):
    accepted("ada/one", "class")
    with pytest.raises(RefusedError, match="at most 1 of each group's bots"):
        submit(person("bob"), archive(), "two", "class")
    settings.ARENA_UPLOADS_AN_HOUR, settings.ARENA_CHALLENGES_A_DAY = 2, 1
    with pytest.raises(RefusedError, match="Too many uploads"):
        submit(person("bob"), archive(), "one", "class")
    challenge(person("ada"), "one", "house/novice", 1, "class")
    with pytest.raises(RefusedError, match="made 1 challenges"):
        challenge(person("bob"), "one", "house/novice", 1, "class")


def test_a_groups_bots_are_not_rated_against_each_other(course, pair):
    change_ladder(course, {"max_entries": None})
    ours, theirs = accepted("ada/one", "class"), accepted("cy/one", "class")
    assert not queued(ours, accepted("bob/two", "class"), ladder="class").rated
    assert queued(ours, theirs, ladder="class").rated


def test_a_bot_that_was_entered_alone_is_out_while_its_owner_is_in_a_group(course):
    ladder("homework", "cs")
    alone, homework = accepted("ada/one", "class"), accepted("ada/other", "homework")
    group = form_group(course, person("ada"), "pair")
    assert (state(alone), state(homework)) == ("retired", "active")
    assert str(accepted("ada/other", "homework")) == "ada/other@2"
    with pytest.raises(RefusedError, match="ada plays as pair"):
        activate(course, alone.bot, person("ada"))
    together = accepted("ada/one", "class")
    change_ladder(course, {"group_size": None})
    assert (state(alone), state(together)) == ("active", "retired")
    change_ladder(course, {"group_size": 2})
    leave_group(group, person("ada"), person("ada"))
    assert (state(alone), state(together)) == ("active", "retired")


def test_after_the_deadline_an_extension_is_the_groups_and_only_staff_move_people(course, pair):
    change_ladder(course, {"deadline": timezone.now() - timedelta(hours=1)})
    assert extend(course, person("ada"), "2099-01-01 00:00").user == pair.owner
    assert "Your own deadline" in text_of("/ladders/class/", person("bob"))
    assert str(submit(person("bob"), archive(), "one").version) == "pair/one@1"
    with pytest.raises(RefusedError, match="closed at"):
        submit(person("cy"), archive(), "one", "class")
    for change in (
        lambda: leave_group(pair, person("bob"), person("bob")),
        lambda: join_group(pair.invitation, person("cy")),
        lambda: form_group(course, person("cy"), "late"),
    ):
        with pytest.raises(RefusedError, match="only staff can change groups"):
            change()
    assert move(course, person("cy"), "pair") == pair


def test_a_roster_makes_groups_and_the_export_gives_each_student_their_groups_result():
    enrolled(course := ladder("class", "cs", group_size=3))
    played(accepted("bob/one", "class"), version("house/novice"), "aa", "class")
    close_season(course)
    move(course, person("bob"), "cs-team-2")

    def results(rows):
        cells = ("member", "group", "bot", "status")
        return {row["name"]: tuple(map(row.get, cells)) for row in rows if row["name"]}

    assert results(export(season=1)) == {
        "Ada L": ("ada", "Team 1", "cs-team-1/one", "provisional"),
        "Bob M": ("bob", "Team 1", "cs-team-1/one", "provisional"),
        "Cy N": ("", "Team 1", "cs-team-1/one", "provisional"),
        "Dee O": ("dee", "Team 2", "", "not submitted"),
        "Eve P": ("eve", "", "", "not submitted"),
    }
    assert results(export())["Bob M"] == ("bob", "Team 2", "", "not submitted")
    uploads = api(staff()).get("/api/v1/ladders/class/uploads/")
    names = zipfile.ZipFile(io.BytesIO(b"".join(uploads.streaming_content))).namelist()
    assert names == ["cs-team-1/bot.py", "index.csv"]


def test_importing_again_moves_only_those_whose_group_changed():
    enrolled(course := ladder("class", "cs", group_size=3))
    move(course, person("bob"), "apart")
    done = roster(course.club, CLASS.replace("1,Team 1", "1,Team 2"))
    assert [each.was for each in done.changed] == [{"group": "Team 1"}]
    homes = [str(person(name).own_groups.get()) for name in ("ada", "bob")]
    assert homes == ["cs-team-2", "apart"]
    with pytest.raises(RefusedError, match="Ask them to move you"):
        leave_group(person("ada").own_groups.get(), person("ada"), person("ada"))
    with pytest.raises(RefusedError, match="would have 4 students"):
        roster(course.club, CLASS.replace("Team 2", "Team 1"))


def test_a_column_of_groups_is_read_only_where_there_are_groups_or_on_request():
    club = ladder("class", "cs").club
    assert ("Group", "") in class_list_for(club, CLASS).columns
    import_roster(club, class_list_for(club, CLASS, ["group=Group"]).students(), dry_run=False)
    assert Ladder.objects.get(slug="class").group_size == 3
    assert ("Group", "group") in class_list_for(club, CLASS).columns


def test_a_classs_tournament_takes_its_ladders_groups(course, pair):
    for name in ("ada", "cy"):
        accepted(f"{name}/one", "class")
    play_out(tournament(club="cs", top=2))
    rows = {row["member"]: row["bot"] for row in export("tournaments/cup")}
    assert rows == {"ada": "pair/one", "bob": "pair/one", "cy": "cy/one", "dee": ""}


def test_each_public_contest_has_its_own_groups_whose_members_are_not_public():
    event = tournament(deadline="2099-01-01 00:00Z", group_size=2)
    page = visitor(person("ada")).post("/tournaments/cup/groups/", {"name": "pair"}, follow=True)
    link = person("ada").own_groups.get().invitation_path
    assert link in body(page)
    assert visitor(person("bob")).post(link).url == event.get_absolute_url()
    assert str(submit(person("bob"), archive(), "one", tournament="cup").version) == "pair/one@1"
    assert str(accepted("bob/one")) == "bob/one@1"
    assert api(person("ada")).post("/api/v1/tournaments/cup/withdraw/", {"bot": "one"}).json()
    assert not event.entrants.get().withdrawn_by_staff
    change_ladder(open_ladder := Ladder.objects.get(slug="open"), {"group_size": 2})
    form_group(open_ladder, person("ada"), "solo")
    accepted("ada/one")
    assert "ada" not in body(api().get("/api/v1/ladders/open/results/"))
    assert "ada" in body(api(staff()).get("/api/v1/ladders/open/results/"))


def test_a_group_has_no_account_to_sign_in_to(pair):
    assert visitor(staff()).post("/admin/people/pair/password-link/").status_code == 404
    assert not pair.owner.has_usable_password()


def test_with_pseudonyms_classmates_see_no_accounts_name_and_staff_see_who_is_who():
    course = ladder("class", "cs", group_size=3)
    enrolled(course, names=("ada-lovelace", "bob", None, "dee", "eve-online"))
    set_pseudonyms(course.club, True)
    bots = [accepted(f"{name}/one", "class") for name in ("ada-lovelace", "eve-online")]
    match = played(*bots, "ab", "class")
    paths = ["/ladders/class/", "/ladders/class/groups/", f"/matches/{match.pk}/", "/api/v1/bots/"]
    seen = "".join(body(visitor(person("dee")).get(path)) for path in paths)
    assert str(bots[1]) in seen
    assert [word for word in ("lovelace", "eve-online", "team-1", "Team 1") if word in seen] == []
    assert {row["name"]: row["bot"] for row in export()}["Eve P"] == str(bots[1].bot)
    assert f"{bots[1].bot.owner} is eve-online" in text_of("/admin/clubs/cs/", staff())
    with pytest.raises(RefusedError, match="before the first upload"):
        set_pseudonyms(course.club, False)
    set_suspended(staff(), person("eve-online"), True)
    assert [state(bot) for bot in bots] == ["active", "paused"]
