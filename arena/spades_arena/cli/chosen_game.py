"""What --game and --hand come to."""

from ..errors import UsageError
from ..replays.reading import Replay
from ..replays.records import GameRecord


def chosen_game(replay: Replay, game: int | None, hand: int | None) -> GameRecord | None:
    """None without --game. Raises `UsageError` for a place that the replay does not have."""
    if hand is not None and game is None:
        raise UsageError("--hand needs --game.")
    chosen = None if game is None else replay.game(game)
    if chosen and hand is not None and not 1 <= hand <= len(chosen.hands):
        raise UsageError(f"There is no hand {hand}: the game has hands 1 to {len(chosen.hands)}.")
    return chosen
