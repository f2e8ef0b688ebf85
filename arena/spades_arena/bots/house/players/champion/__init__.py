"""The top rung: it plays the move that the arena's judge of positions finds best.

The judge's networks name the moves that are in the running. Where their opinion is doubtful, as it
is for a bid and late in a hand, those moves are played out on guesses at the hidden cards, and the
one with the best chance of winning the game is made. The work is counted in cards played out and
never in time, so a seed always gives the same game.
"""

from typing import Final

from spades_arena.judge import Appraisal
from spades_protocol import Bot, Move, View

WORK: Final = 5000
"""About how many cards are played out, or read for clues, for one decision."""
CLOSE_CALL: Final = 1.2
CLOSE_BID: Final = 0.6
"""A move is in the running if it is within so many standard errors of the best."""
MOST_MOVES: Final = 4
MOST_GUESSES: Final = 150


class Champion(Bot):
    def decide(self, view: View) -> Move:
        return appraise(view).values[0].move


def appraise(view: View) -> Appraisal:
    appraisal = Appraisal(view)
    if not appraisal.is_doubtful:
        return appraisal
    # For each round of play-outs: how close a move must be, and how many are tried.
    rounds = [(CLOSE_CALL if view.legal_cards else CLOSE_BID, MOST_MOVES)]
    if appraisal.is_near_the_end and not view.legal_cards:
        rounds = [(1, 6), (1, 3)]
    for errors, most in rounds:
        moves = appraisal.contenders(errors)[:most]
        if len(moves) > 1:
            appraisal.try_out(moves, min(appraisal.guesses_for(len(moves), WORK), MOST_GUESSES))
    return appraisal
