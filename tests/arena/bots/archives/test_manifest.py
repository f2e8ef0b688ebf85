"""Reading bot.toml. Every refusal gives the line."""

import pytest

from spades_arena.bots.archives.manifest import Manifest, read_manifest
from spades_arena.errors import ArchiveError
from tests.arena.bots.archives.parcels import FULL_MANIFEST


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_key_is_read(line_end):
    assert read_manifest(FULL_MANIFEST.replace("\n", line_end).encode()) == Manifest(
        name="finesse",
        ladder="open",
        run=("./bot",),
        build=("make",),
        include=("bot", "data/*"),
        requirements=("scipy>=1.14",),
        targets={"macos-aarch64": {"build": ("make", "mac")}},
    )


def test_a_target_overrides_only_what_it_names_and_only_there():
    manifest = read_manifest(FULL_MANIFEST.encode())
    on_a_mac = manifest.on("macos-aarch64")
    assert (on_a_mac.build, on_a_mac.run) == (("make", "mac"), ("./bot",))
    assert manifest.on("linux-x86_64").build == ("make",)


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ('# requirments = 1\n\nrequirments = ["scipy"]', 3, "Did you mean requirements?"),
        ('name = "a"\nRun = ["a"]', 2, "Did you mean run?"),
        ('name = "a"\n[bot]\nrun = ["a"]', 2, "there is no key 'bot'"),
        ('name = "a"\nrun = "python bot.py"', 2, 'a list of texts in quotes: run = ["python"'),
        ("\nrun = []", 2, "run must be a list"),
        ('\nrun = ["a", 1]', 2, "run must be a list"),
        ("\nname = 7", 2, 'name must be text in quotes: name = "mybot"'),
        ('name = "a"\nname = "b"\n', 2, "Cannot overwrite"),
        ("\nname: mybot\n", 2, "Write TOML"),
        ("\nname = \u201cmybot\u201d\n", 2, "Use straight quotes"),
        ('\nname =\xa0"mybot"\n', 2, "non-breaking or invisible space"),
        ('\n\u200bname = "mybot"\n', 2, "non-breaking or invisible space"),
        ('\nrun = ["bin\\my.exe"]\n', 2, "Write paths with /"),
        ('\nrun = ["python",\n', 2, "Write TOML"),
        ('\n[target.linux-x86]\nrun = ["a"]', 2, "Did you mean linux-x86_64?"),
        ('run = ["a"]\n[target.linux-x86_64]\nrun = "a"', 3, "run must be a list"),
        ('[target.linux-x86_64]\nname = "a"', 2, "name belongs above the first [target]"),
        ('\ntarget = "linux"', 2, "write a target as a table"),
        ('\ninclude = ["../x"]', 2, "leads outside"),
        ('\ninclude = ["/x"]', 2, "leads outside"),
        ('\ninclude = ["**.py"]', 2, "** must stand alone"),
        ('\nrequirements = ["--index-url=x"]', 2, "must be the name of a package"),
        ('\nrequirements = ["a @ file:///a"]', 2, "must be the name of a package"),
        ("\n" + "a." * 300 + "a = 1", 2, "too long"),
        ("\nrun = " + "[" * 5000, 2, "Write TOML"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_shown_with_its_line_and_its_fix(text, line, advice):
    with pytest.raises(ArchiveError, match=rf"^bot\.toml, line {line}: ") as caught:
        read_manifest(text.encode())
    assert advice in str(caught.value)


def test_another_encoding_is_refused_at_its_line():
    with pytest.raises(ArchiveError, match="line 2: this is not UTF-8"):
        read_manifest('\nname = "café"'.encode("cp1252"))


def test_a_vast_manifest_is_refused():
    with pytest.raises(ArchiveError, match="over 64 KB"):
        read_manifest(b"#" * 70_000)
