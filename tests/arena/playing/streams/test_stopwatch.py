import pytest

from spades_arena.errors import HostError
from spades_arena.playing.streams.stopwatch import Stopwatch
from spades_arena.sandbox.process_tree import Activity


class Machine:
    """A clock and a bot's thread, moved by hand. The bot has 10 s."""

    def __init__(self, asleep=lambda now: False, turns_a_second=0, busy_share=0.0):
        self.now, self._asleep = 0.0, asleep
        self._turns, self._busy = turns_a_second, busy_share
        self.stopwatch = Stopwatch(10, self, lambda: self.now)

    def is_asleep(self):
        return self._asleep(self.now)

    def activity(self):
        return {"main": Activity(self._busy * self.now, int(self._turns * self.now))}

    def idle_after(self, seconds, cpu=0):
        while self.now < seconds:
            self.now += self.stopwatch.look()
        return self.stopwatch.idle_seconds(cpu)


def test_a_sleeper_idles_all_the_time():
    assert Machine(lambda now: True).idle_after(5) == pytest.approx(5, abs=0.1)


def test_a_bot_cannot_hide_its_sleep_by_waking_for_each_tick():
    machine = Machine(lambda now: now % 0.05 > 0.005)
    assert machine.idle_after(200) == pytest.approx(180, rel=0.05)


def test_naps_too_short_to_be_seen_are_counted():
    machine = Machine(turns_a_second=2000, busy_share=0.25)
    assert machine.idle_after(8) == pytest.approx(6, abs=0.2)


def test_a_bot_that_is_often_put_off_its_processor_does_not_idle():
    assert Machine(turns_a_second=2000, busy_share=1).idle_after(8) == pytest.approx(0, abs=1e-6)


def test_time_withheld_does_not_count_even_if_no_counter_shows_it():
    assert Machine().idle_after(100) == 0


def test_no_moment_is_charged_as_both_idle_and_cpu_time():
    assert Machine(lambda now: True).idle_after(5, cpu=4) == pytest.approx(1, abs=0.1)


def test_a_pause_of_the_whole_machine_does_not_count():
    machine = Machine(lambda now: True)
    machine.stopwatch.look()
    machine.now = 1000
    assert machine.idle_after(1001) == pytest.approx(1, abs=0.1)


def test_lasting_starvation_is_the_hosts_failure():
    with pytest.raises(HostError, match="Play the match again"):
        Machine().idle_after(400)
