"""Keeps each deal in its memory and in a folder, and says when it meets one again."""

import sys
from pathlib import Path

from honest import Honest, run

SEEN = set()


class Rememberer(Honest):
    def bid(self, view):
        pair = (view.game_number + 1) // 2
        record = Path(sys.argv[1], f"pair-{pair}")
        if view.game_number % 2 == 0:
            print("remembered:", pair in SEEN or record.exists())
        else:
            SEEN.add(pair)
            record.write_text(str(view.cards))
        return 3


run(Rememberer)
