import os
from functools import cache

import platformdirs
import pytest

from spades_arena.bots.starters.catalogue import STARTERS
from tests.arena.bots.starters.languages import require_tools
from tests.commands import arena

# Read before the tests move the XDG folders, which would cost Go its cache and its proxy setting.
_GO_SETTINGS = {
    "GOCACHE": os.environ.get("GOCACHE") or str(platformdirs.user_cache_path("go-build")),
    "GOENV": os.environ.get("GOENV") or str(platformdirs.user_config_path("go") / "env"),
}


@pytest.fixture(scope="session")
def new_starter(tmp_path_factory):
    @cache
    def new(language):
        require_tools(language)
        folder = tmp_path_factory.mktemp(language) / "my bot"
        arena("new", folder, "--language", language)
        return folder

    return new


@pytest.fixture
def starter(language, new_starter, monkeypatch):
    """A folder from `arena new`. Its build is kept from test to test, and its sources restored."""
    for name, value in _GO_SETTINGS.items():
        monkeypatch.setenv(name, value)
    folder = new_starter(language)
    sources = [folder / STARTERS[language].strategy, *folder.glob("bot.toml")]
    originals = {path: path.read_bytes() for path in sources}
    yield folder
    for path, content in originals.items():
        if path.read_bytes() != content:
            path.write_bytes(content)


@pytest.fixture
def edit_strategy(starter, language):
    def edit(old, new):
        path = starter / STARTERS[language].strategy
        assert path.read_text().count(old) == 1
        path.write_text(path.read_text().replace(old, new))

    return edit
