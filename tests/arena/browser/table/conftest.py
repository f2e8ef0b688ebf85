import subprocess
from contextlib import ExitStack

import pytest

from tests.commands import ARENA


@pytest.fixture
def table(tmp_path):
    """Starts the command, and gives its process, with the page's address and the replay's file."""
    with ExitStack() as stack:

        def start(*options):
            command = [*ARENA, "table", "--no-browser", "--seed=table", "--out=game.json", *options]
            process = subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True)
            stack.enter_context(process)
            stack.callback(process.terminate)
            process.url, process.file = process.stdout.readline().strip(), tmp_path / "game.json"
            return process

        yield start
