import pytest

from tests.commands import arena, arena_json, write_bot


@pytest.mark.full
@pytest.mark.usefixtures("sandbox")
def test_a_published_compiled_wheel_travels_and_loads_in_the_sandbox(tmp_path):
    bot = write_bot(tmp_path / "bot", before="import msgpack._cmsgpack")
    assert "No module named 'msgpack'" in arena("check", bot, "--sandbox", status=1).stdout

    (bot / "bot.toml").write_text('requirements = ["msgpack"]')
    files = arena_json("pack", bot, "--out", tmp_path / "bot.zip")["files"]
    assert any(name.endswith(".so") for name in files)
    assert arena_json("check", tmp_path / "bot.zip", "--sandbox")["passed"]
