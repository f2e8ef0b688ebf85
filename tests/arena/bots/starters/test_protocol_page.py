"""What docs/protocol.md tells the author of a bot in a language that has no starter."""

import shutil
from pathlib import Path

import pytest

from tests.commands import arena_json
from tests.needs import require


@pytest.mark.full
@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize("where", ["--sandbox", "--no-sandbox"])
def test_a_bot_with_no_grpc_library_passes_the_check(tmp_path, where):
    require(shutil.which("node"), "node")
    shutil.copy(Path(__file__).with_name("bare_bot.mjs"), tmp_path)
    (tmp_path / "bot.toml").write_text('run = ["node", "bare_bot.mjs"]')
    assert arena_json("check", tmp_path, where, "--set=blind_nil=true")["passed"]
