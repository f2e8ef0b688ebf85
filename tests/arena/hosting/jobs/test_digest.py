from spades_arena.bots.house.players.novice import Novice
from spades_arena.bots.house.players.textbook import Textbook
from spades_arena.hosting.jobs.match import play_for_the_record
from spades_arena.playing.referee.in_process import InProcessBot
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.replays.replay import Replay
from spades_arena.replays.swings import swings
from spades_arena.sandbox.plain import PlainLauncher


class FailsInHandThree(Novice):
    def bid(self, view):
        return 14 if (view.game_number, view.hand_number) == (2, 3) else super().bid(view)


def test_a_matchs_widest_swings_are_those_of_its_replay(tmp_path):
    bots = {"a": Textbook, "b": FailsInHandThree}
    lineup = {team: (InProcessBot(team, bot),) * 2 for team, bot in bots.items()}
    files = tmp_path / "replay.json", tmp_path / "private.json"
    report = play_for_the_record(lineup, MatchSettings(3, seed="s"), PlainLauncher(), *files)
    assert report.summary.faults == {"a": 0, "b": 1}
    widest = sorted(swings(Replay(files[0]).games()), key=lambda swing: -abs(swing.points))
    assert report.digest.swings == widest[:8]
