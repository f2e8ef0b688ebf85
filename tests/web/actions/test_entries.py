"""An entry's state follows from separate facts, and each fact has its own actor."""

from itertools import permutations

import pytest
from django.utils import timezone

from spades_web.actions.clubs import join, remove_member
from spades_web.actions.entries import activate, pause, retire
from spades_web.actions.ladders import change_ladder
from spades_web.actions.leases import claim
from spades_web.actions.sanctions import set_disqualified, set_suspended
from spades_web.actions.submissions import record_validation, submit
from spades_web.models.entries import Enrolment, Entry
from spades_web.refusals import RefusedError
from tests.web.cast import PASSED, accepted, archive, person, played, version
from tests.web.visits import body, ladder, staff, visitor


@pytest.fixture
def ada():
    return person("ada")


@pytest.fixture
def cs101():
    return ladder("cs101", "cs101", ["ada"], max_entries=1)


@pytest.fixture
def bot(cs101):
    accepted("ada/bot", "cs101")
    return accepted("ada/bot", "cs101").bot


def states(bot):
    return [entry.state for entry in bot.entries.order_by("version__number")]


def facts():
    return list(Enrolment.objects.order_by("pk").values()), list(
        Entry.objects.order_by("pk").values()
    )


def upload(name="bot"):
    return submit(person("ada"), archive(), name, "cs101")


def accept(submission):
    record_validation(claim([submission], "w1"), PASSED)


@pytest.fixture
def staff_steps(cs101, bot, ada):
    """By name: the step, its undoing, and the state that it leads to."""
    club, grace = cs101.club, staff()
    return {
        "disqualify": (
            lambda: set_disqualified(bot, True),
            lambda: set_disqualified(bot, False),
            "retired",
        ),
        "suspend": (
            lambda: set_suspended(grace, ada, True),
            lambda: set_suspended(grace, ada, False),
            "paused",
        ),
        "remove": (lambda: remove_member(club, ada), lambda: join(club.invitation, ada), "retired"),
    }


@pytest.mark.parametrize("wish", [activate, pause, retire])
def test_sanctions_undone_in_any_order_leave_what_the_owner_chose(
    cs101, bot, ada, staff_steps, wish
):
    activate(cs101, bot, ada, 1)
    wish(cs101, bot, ada)
    before = facts()
    for order in permutations(staff_steps.values()):
        for do, _, _ in staff_steps.values():
            do()
        for _, undo, state in order:
            assert states(bot)[0] in (state, "retired")
            undo()
        assert facts() == before


@pytest.mark.parametrize("order", [pause, retire])
def test_only_staff_undo_their_order_and_the_owners_wish_stays(cs101, bot, ada, order):
    pause(cs101, bot, ada)
    before = facts()
    order(cs101, bot, staff())
    for number in (None, 1):
        with pytest.raises(RefusedError, match="Only staff"):
            activate(cs101, bot, ada, number)
    assert activate(cs101, bot, staff()).pause_reason == "Paused on request."
    assert facts() == before


def test_an_upload_undoes_no_order_of_staffs(cs101, bot):
    pause(cs101, bot, staff())
    accept(upload())
    assert states(bot) == ["replaced", "replaced", "paused"]
    retire(cs101, bot, staff())
    with pytest.raises(RefusedError, match="Staff retired ada/bot"):
        upload()


def test_after_a_deadline_an_owner_cannot_overrule_a_pause_by_staff(cs101, bot, ada):
    type(cs101).objects.update(deadline=timezone.now())
    for who, button in ((staff(), "pause"), (ada, "activate")):
        page = visitor(who).post(f"/bots/ada/bot/{button}/", {"ladder": "cs101"}, follow=True)
    assert "Only staff can put it back" in body(page)
    assert states(bot) == ["replaced", "paused"]


def test_the_chosen_version_outlasts_a_retirement(cs101, bot, ada):
    activate(cs101, bot, ada, 1)
    retire(cs101, bot, ada)
    assert visitor(ada).get("/bots/ada/bot/").context["entry"].version.number == 1
    activate(cs101, bot, ada)
    assert states(bot) == ["active", "replaced"]


@pytest.mark.parametrize(("wish", "state"), [(pause, "paused"), (retire, "retired")])
def test_the_owners_last_word_holds_whether_it_is_a_wish_or_an_upload(cs101, bot, ada, wish, state):
    waiting = upload()
    wish(cs101, bot, ada)
    accept(waiting)
    assert states(bot)[-2:] == ["replaced", state]
    accept(upload())
    assert states(bot)[-2:] == ["replaced", "active"]


def test_an_older_upload_that_is_validated_later_does_not_take_over(bot):
    older, newer = upload(), upload()
    accept(newer)
    accept(older)
    assert states(bot)[-2:] == ["replaced", "active"]


def test_a_pause_for_faults_is_the_owners_to_lift_and_outlasts_a_suspension(cs101, bot, ada):
    for _ in range(3):
        played(version("ada/bot@2"), version("house/textbook"), "bb", "cs101", fault="crash")
    set_suspended(staff(), ada, True)
    set_suspended(staff(), ada, False)
    assert "It forfeited" in bot.entries.get(version__number=2).pause_reason
    assert activate(cs101, bot, ada).state == "active"


def test_an_upload_that_waited_through_a_sanction_plays_once_it_is_lifted(bot, staff_steps):
    for do, undo, state in staff_steps.values():
        waiting = upload()
        do()
        accept(waiting)
        assert states(bot)[-1] == state
        undo()
        assert states(bot)[-1] == "active"


def test_a_reinstated_bot_does_not_come_back_beyond_the_limit(cs101, bot):
    set_disqualified(bot, True)
    accept(upload("other"))
    page = visitor(staff()).post("/admin/bots/ada/bot/disqualify/", {"undo": 1}, follow=True)
    assert "It stays retired on cs101" in body(page)
    assert states(bot) == ["replaced", "retired"]


def test_going_back_holds_against_an_upload_that_was_waiting(cs101, bot, ada):
    waiting = upload()
    activate(cs101, bot, ada, 1)
    accept(waiting)
    assert states(bot) == ["active", "replaced", "replaced"]


def test_a_retired_bot_holds_no_place_though_an_upload_of_it_waits(cs101, bot, ada):
    waiting = upload()
    retire(cs101, bot, ada)
    accept(other := upload("other"))
    accept(waiting)
    assert (states(bot)[-1], states(other.version.bot)) == ("retired", ["active"])


def test_a_change_of_club_takes_outsiders_out_and_changing_it_back_restores_them(cs101, bot):
    before = facts()
    change_ladder(cs101, {"club": "typo"})
    assert states(bot)[-1] == "retired"
    change_ladder(cs101, {"club": "cs101"})
    assert facts() == before
