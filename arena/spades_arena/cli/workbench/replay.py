"""arena replay"""

from typing import Annotated

import typer

from spades_arena.errors import ReplayError

from ..options import Json, ReplayArgument, chosen_game
from ..output import say, say_json
from .analyse import analyse
from .review import review
from .view import view

app = typer.Typer(no_args_is_help=True, help="Read a replay.")


@app.command()
def show(
    file: ReplayArgument,
    game: Annotated[int | None, typer.Option(help="Only this game, counted from 1.")] = None,
    hand: Annotated[int | None, typer.Option(help="Only this hand of --game.")] = None,
    as_json: Json = False,
) -> None:
    """Print the deals, bids, tricks and scores, with your bots' notes."""
    from collections import Counter

    from spades_arena.replays.replay import Replay
    from spades_arena.replays.transcript import game_lines, header_lines

    replay = Replay(file)
    chosen = chosen_game(replay, game, hand)
    if as_json:
        say_json(replay.as_json(game, hand))
        return

    private = replay.private
    say("\n".join(header_lines(replay.header)))
    wins: Counter[str | None] = Counter()
    for record in [chosen] if chosen else replay.games():
        say("\n".join(game_lines(replay.header, record, private, hand)))
        wins[record.winning_team] += 1
    if chosen is None:
        say(f"\nTeam a won {wins['a']}, team b won {wins['b']}, and {wins[None]} were drawn.")


@app.command()
def verify(file: ReplayArgument, as_json: Json = False) -> None:
    """Referee a replay again, and name the first thing in it that is wrong."""
    from spades_arena.replays import verification
    from spades_arena.replays.replay import Replay

    try:
        verified = verification.verify(Replay(file))
    except ReplayError as error:
        if as_json:
            say_json({"valid": False, "error": str(error)})
        raise
    if as_json:
        say_json({"valid": True, "games": verified.games, "hands": verified.hands})
    else:
        say(
            f"Verified {verified.games} games and {verified.hands} hands: the deals follow from "
            "the seed, every move is legal and every score is right."
        )


app.command()(analyse)
app.command("analyze", hidden=True)(analyse)
app.command()(review)
app.command()(view)
