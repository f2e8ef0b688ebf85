"""The top rung: it plays the move that the arena's judge of positions finds best.

The judge's networks name the moves that are in the running. If there are several, those are played
out on guesses at the hidden cards, and the one with the best chance of winning the game is made.
The work is counted in cards played out and never in time, so a seed always gives the same game.
"""

from typing import Final

from spades_arena.judge import Appraisal
from spades_protocol import Bot, Move, View

WORK: Final = 5500
"""About how many cards are played out, or read for clues, for one decision."""
CLOSE_CALL: Final = 0.55
"""A move is in the running if it is within so many standard errors of the best."""
MOST_MOVES: Final = 3
MOST_BIDS_NEAR_THE_END: Final = 6
MOST_GUESSES: Final = 150


class Champion(Bot):
    def decide(self, view: View) -> Move:
        return appraise(view).values[0].move


def appraise(view: View) -> Appraisal:
    appraisal = Appraisal(view)
    is_last_bid = appraisal.is_near_the_end and not view.legal_cards
    for most in (MOST_BIDS_NEAR_THE_END, MOST_MOVES) if is_last_bid else (MOST_MOVES,):
        moves = appraisal.contenders(errors=1 if is_last_bid else CLOSE_CALL)[:most]
        if len(moves) > 1:
            appraisal.try_out(moves, min(appraisal.guesses_for(len(moves), WORK), MOST_GUESSES))
    return appraisal
