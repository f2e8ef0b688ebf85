"""Running `arena` as a user would: in this process, which is quick, or as the real program."""

import gc
import json
import os
import signal
import subprocess
import sys
import tempfile
import textwrap
import threading
from contextlib import ExitStack, chdir, contextmanager
from unittest import mock

from spades_arena.cli import main

ARENA = [sys.executable, "-P", "-m", "spades_arena"]
_TAKE_OVER_THE_PROCESS = ("serve", "worker", "admin")


def arena(*arguments, status=0, env=None, cwd=None, input=None):
    """Call the command in this process, wherever it can be. Its bots are still real processes."""
    words = list(map(str, arguments))
    # The environment, the streams and the signals belong to all threads together.
    is_main_thread = threading.current_thread() is threading.main_thread()
    if not is_main_thread or (words and words[0] in _TAKE_OVER_THE_PROCESS):
        return arena_process(*words, status=status, env=env, cwd=cwd, input=input)
    with ExitStack() as stack:
        stack.enter_context(mock.patch.dict(os.environ, env or {}))
        stack.enter_context(mock.patch.object(sys, "argv", ["arena", *words]))
        stack.enter_context(chdir(cwd or os.curdir))
        stack.callback(signal.signal, signal.SIGTERM, signal.getsignal(signal.SIGTERM))
        stack.callback(gc.unfreeze)
        stack.enter_context(_stream("stdin", input or ""))
        out, err = stack.enter_context(_stream("stdout")), stack.enter_context(_stream("stderr"))
        try:
            main()
            code = 0
        except SystemExit as ending:
            code = ending.code or 0
        out.seek(0)
        err.seek(0)
        done = subprocess.CompletedProcess(words, code, out.read(), err.read())
    return _checked(done, status)


def arena_process(*arguments, status=0, env=None, input=None, **options):
    """For tests of start-up, signals, a terminal, or a setting that a process reads only once."""
    done = subprocess.run(
        [*ARENA, *map(str, arguments)],
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        **({"stdin": subprocess.DEVNULL} if input is None else {"input": input}),
        **options,
    )
    return _checked(done, status)


def arena_json(*arguments, run=arena, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)


def _checked(done, status):
    """Whatever the outcome, the arena's own traceback must never be what a user sees."""
    assert "spades_arena/cli" not in done.stderr, done.stderr
    assert done.returncode == status, done.stdout + done.stderr
    return done


@contextmanager
def _stream(name, text=""):
    """A real file, since a command may hand its stream on to a child."""
    with tempfile.TemporaryFile("a+", buffering=1, encoding="utf-8") as file:
        file.write(text)
        file.seek(0)
        with mock.patch.object(sys, name, file):
            yield file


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
