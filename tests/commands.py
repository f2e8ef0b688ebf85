"""Running `arena` as a user would."""

import json
import os
import subprocess
import sys
import textwrap

ARENA = [sys.executable, "-P", "-m", "spades_arena"]


def arena(*arguments, status=0, env=None, **options):
    """Whatever the outcome, the arena's own traceback must never be what a user sees."""
    done = subprocess.run(
        [*ARENA, *map(str, arguments)],
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        **({"stdin": subprocess.DEVNULL} if "input" not in options else {}),
        **options,
    )
    assert "spades_arena/cli" not in done.stderr, done.stderr
    assert done.returncode == status, done.stdout + done.stderr
    return done


def arena_json(*arguments, **options):
    return json.loads(arena(*arguments, "--json", **options).stdout)


def write_bot(folder, body="", before=""):
    """A Python bot that plays its first legal card, but for the methods in `body`."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "bot.py").write_text(
        "import os, sys, time\n"
        "from spades_protocol import Bot, run\n"
        f"{textwrap.dedent(before)}\n"
        "class Plain(Bot):\n"
        "    def bid(self, view): return 3\n"
        "    def play(self, view): return view.legal_cards[0]\n"
        "class MyBot(Plain):\n"
        f"{textwrap.indent(textwrap.dedent(body).strip() or 'pass', '    ')}\n"
        "run(MyBot)\n"
    )
    return folder
