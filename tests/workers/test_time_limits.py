"""A job that stands still is reported, and in the end stopped."""

from pathlib import Path

import pytest

from spades_arena.errors import HostError
from spades_arena.hosting.jobs.specs import (
    AnalysisJob,
    BuildJob,
    FingerprintJob,
    MatchJob,
    ValidationJob,
)
from spades_arena.playing.referee.settings import Clock, MatchSettings
from spades_arena.sandbox.program import BuildLimits
from spades_engine import Rules
from spades_workers.time_limits import TimeLimits, Watch, limits_of


def test_the_default_limits_are_those_that_the_operator_is_told():
    def match(pairs):
        return limits_of(MatchJob(None, {}, MatchSettings(pairs), Path(), Path()))

    assert match(50) == (135.6, 60 * 5 * 50 + 948)
    then = FingerprintJob(None, None, Clock(), "", ())
    validation = limits_of(ValidationJob(None, None, Rules(), Clock(), then))
    assert validation.whole == pytest.approx(279, abs=1)
    assert limits_of(BuildJob(None, None, None, BuildLimits(), Path())).whole == 660
    assert limits_of(AnalysisJob(None, Path(), 1)).whole == 600


def test_a_job_has_stalled_until_its_progress_changes():
    now = 0
    watch = Watch(TimeLimits(10, 1000), lambda: now)
    now = 11
    watch.note("")
    assert watch.has_stalled
    watch.note("0 1")
    assert not watch.has_stalled


@pytest.mark.parametrize(
    ("limits", "progress"), [(TimeLimits(10, 1000), ""), (TimeLimits(10, 10), "on and on")]
)
def test_a_job_is_ended_at_ten_times_either_limit(limits, progress):
    watch = Watch(limits, iter([0, 99, 101]).__next__)
    watch.note(progress)
    with pytest.raises(HostError, match="ended after 101 s"):
        watch.note(progress)
