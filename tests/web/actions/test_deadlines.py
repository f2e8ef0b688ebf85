"""Deadlines and time zones, as people type them."""

from io import StringIO

import pytest
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from spades_web.actions.deadlines import read_deadline
from spades_web.models.ladders import Ladder
from spades_web.refusals import RefusedError


def in_utc(text, zone=""):
    return f"{read_deadline(text, zone)[0]:%Y-%m-%d %H:%M}"


def test_every_spelling_of_one_moment():
    for text in (
        *("2099-05-31 17:00", " 2099-05-31  17:00 ", "2099-05-31T17:00", "2099/5/31 17:00:00"),
        *("31/05/2099 17:00", "5/31/2099 5:00 PM", "31.05.2099 17.00", "31 May 2099, 17h00"),
        *("May 31, 2099 at 5pm", "Sunday 31st May 2099 17:00", "2099-05-31\xa017:00"),
        *("2099-05-31 15:00Z", "2099-05-31 15:00 UTC", "2099-05-31 15:00 gmt"),
        *("2099-05-31 17:00+02:00", "2099-05-31 17:00 +0200", "2099-05-31 17:00 UTC+2"),
        *("2099-05-31 11:00 America/New_York", "2099-05-31T10:00-05:00", "2099-05-31 17:00 CET"),
    ):
        assert in_utc(text, "Europe/Paris") == "2099-05-31 15:00", text


@pytest.mark.parametrize(
    ("text", "zone", "moment"),
    [
        ("2099-05-31 9:00", "Europe/Paris", "2099-05-31 07:00"),
        ("2099-05-31 24:00", "utc", "2099-06-01 00:00"),
        ("17:00 2099-05-12", "UTC", "2099-05-12 17:00"),
        ("5pm 31-05-2099", "UTC", "2099-05-31 17:00"),
        ("2099-06-05 noon", "UTC", "2099-06-05 12:00"),
        ("5pm 31 Oct 2099", "UTC", "2099-10-31 17:00"),
        ("2099-07-15 17:00", "america/new york", "2099-07-15 21:00"),
        ("2099-07-15 17:00", "Paris", "2099-07-15 15:00"),
        ("2099-01-15 17:00", "EST", "2099-01-15 22:00"),
    ],
)
def test_it_is_read(text, zone, moment):
    assert in_utc(text, zone) == moment


@pytest.mark.parametrize(
    ("text", "zone", "words"),
    [
        ("2099-07-15 17:00", "EST", "America/New_York is on summer time"),
        ("2099-07-15 17:00 EST", "Europe/Paris", "America/New_York is on summer time"),
        ("2099-07-15 17:00", "PST", "Did you mean America/Los_Angeles?"),
        ("2099-07-15 17:00 PDT", "UTC", "Did you mean America/Los_Angeles?"),
        ("2099-07-15 17:00", "GMT+2", "17:00+02:00"),
        ("2099-07-15 17:00", "UTC-5:30", "17:00-05:30"),
        ("05/06/2099 17:00", "UTC", "could be 6 May or 5 June"),
        ("2099-05-31 17:00+05:99", "UTC", "a date and a time"),
        ("2099-05-31", "UTC", "2099-05-31 23:59"),
        ("31 May 17:00", "UTC", "a date and a time"),
        ("May 2099 17:00", "UTC", "a date and a time"),
        ("2099-02-30 17:00", "UTC", "a date and a time"),
        ("Monday 31 May 2099 17:00", "UTC", "is a Sunday"),
        ("2099-05-31 17:00+25", "UTC", "No place is"),
    ],
)
def test_what_is_unclear_is_refused_with_the_cause(text, zone, words):
    with pytest.raises(RefusedError) as refusal:
        read_deadline(text, zone)
    assert words in str(refusal.value)


PARTS = (
    "2099 31 5 05 00 17 24 99999999999 - / . : T Z + May pm h UTC EST noon Sun \0 ²".split()
    + [" "] * 4
)


@given(st.lists(st.sampled_from(PARTS), max_size=14).map("".join))
def test_any_text_is_a_moment_or_a_refusal(text):
    try:
        moment, _ = read_deadline(text, "Europe/Paris")
    except RefusedError:
        return
    assert (moment is None) == (not text.strip())


def test_the_command_echoes_the_deadline_in_full_and_warns_of_one_that_has_passed():
    def run(deadline, *more):
        call_command(
            "ladder",
            "open",
            "--deadline",
            deadline,
            *more,
            stdout=(said := StringIO()),
            stderr=said,
        )
        return said.getvalue()

    said = run("2099-05-31 9:00", "--time-zone", "Europe/Paris")
    assert "Sunday 31 May 2099 at 09:00 Europe/Paris (UTC+02:00), in " in said
    assert "Warning" not in said
    assert "has passed, so uploads close at once" in run("2020-05-31 17:00")
    assert Ladder.objects.get().deadline_text == "2020-05-31 17:00 Europe/Paris"
