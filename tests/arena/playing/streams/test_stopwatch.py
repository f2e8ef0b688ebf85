import pytest

from spades_arena.errors import HostError
from spades_arena.playing.streams.stopwatch import Stopwatch


class Machine:
    """A clock and a bot's threads, moved by hand. The bot has 1 s, so 3 s of wall time."""

    def __init__(self, threads=1):
        self.now, self.runnable = 0.0, False
        self.delays = dict.fromkeys(map(str, range(threads)), 100.0)
        self.stopwatch = Stopwatch(1, self, lambda: self.now)

    def run_queue_delays(self):
        return dict(self.delays)

    def is_runnable(self):
        return self.runnable

    def time_of_verdict(self, starved_share=0.0):
        while not self.stopwatch.has_run_out():
            self.now += 0.05
            for thread in self.delays:
                self.delays[thread] += 0.05 * starved_share
        return pytest.approx(self.now, abs=0.15)


def test_a_sleeper_loses_at_three_times_its_allowance():
    assert Machine().time_of_verdict() == 3


def test_time_spent_waiting_for_a_processor_does_not_count():
    assert Machine().time_of_verdict(starved_share=0.5) == 6


def test_many_waiting_threads_earn_no_more_than_one():
    assert Machine(threads=50).time_of_verdict(starved_share=0.5) == 6


def test_a_pause_of_the_whole_machine_does_not_count():
    machine = Machine()
    machine.now = 100
    assert machine.time_of_verdict() == 103


def test_lasting_starvation_is_the_hosts_failure():
    with pytest.raises(HostError, match="Play the match again"):
        Machine().time_of_verdict(starved_share=0.95)


def test_a_bot_that_never_gets_a_processor_does_not_lose():
    machine = Machine()
    machine.runnable = True
    with pytest.raises(HostError):
        machine.time_of_verdict()
