import json
import os
import re
import subprocess
import sys
from urllib.parse import quote

import pytest
from kombu import Connection

from spades_arena.errors import UsageError
from spades_arena.hosting.settings import public_url
from spades_web.config.environment import broker_url
from tests.checkout import ROOT
from tests.commands import arena

MANUAL = (ROOT / "docs" / "operating.md").read_text()


def test_the_manual_names_every_setting_and_no_other():
    packages = ("arena", "protocol", "web", "workers")
    sources = (file.read_text() for name in packages for file in (ROOT / name).rglob("*.py"))
    read = {name for source in sources for name in re.findall(r'"(ARENA_\w+)"', source)}
    assert set(re.findall(r"ARENA_\w+", MANUAL)) == read


def test_the_manual_gives_the_true_defaults(tmp_path):
    stated = dict(re.findall(r"^\| `(ARENA_\w+)` \| (\d+|true) \|", MANUAL, re.MULTILINE))
    assert len(stated) > 10
    ask = "import json, sys, spades_web.config.settings as s\n"
    ask += "print(json.dumps({name: json.dumps(getattr(s, name)) for name in sys.argv[1:]}))"
    env = os.environ | {"ARENA_DATA": str(tmp_path)}
    actual = subprocess.check_output([sys.executable, "-c", ask, *stated], env=env)
    assert json.loads(actual) == stated


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("ARENA_LEASE_SECONDS=soon", "a whole number from 2 up"),
        ("ARENA_SIGNUP=flase", "one of 1, true"),
        ("ARENA_LOG_LEVEL=loud", "one of info, warning"),
        ("ARENA_BROKER_URL=localhost:6379", "must start with redis://"),
        ("ARENA_PUBLIC_URL=spades.example.org", "should look like https://"),
        ("DATABASE_URL=mysql://localhost/arena", "must start with postgres://"),
        ("DATABASE_URL=postgres://arena:a/b@localhost/arena", "/ as %2F"),
    ],
)
@pytest.mark.slow
def test_a_bad_setting_gets_its_fix(tmp_path, line, fix):
    (tmp_path / "arena.env").write_text(f"\ufeff{line}\r\n")
    said = arena("admin", "--data", tmp_path, "check", status=2).stderr
    assert fix in said
    assert "Traceback" not in said


@pytest.mark.parametrize("mark", "/#;?[")
def test_a_redis_password_that_would_break_the_url_is_refused_and_not_repeated(monkeypatch, mark):
    monkeypatch.setenv("ARENA_BROKER_URL", f"redis://:123{mark}canary@localhost:6379/0")
    with pytest.raises(UsageError, match=re.escape(f"{mark} as {quote(mark, safe='')}")) as caught:
        broker_url()
    assert "canary" not in str(caught.value)
    written = f"redis://:123{quote(mark, safe='')}canary@localhost:6379/0"
    monkeypatch.setenv("ARENA_BROKER_URL", written)
    assert Connection(broker_url()).password == f"123{mark}canary"


@pytest.mark.parametrize(
    "url", ["redis://", "redis://a:p@ss@[::1]:1/2?health_check_interval=5", "redis://a;redis://b"]
)
def test_a_broker_url_that_worked_is_kept(monkeypatch, url):
    monkeypatch.setenv("ARENA_BROKER_URL", url)
    assert broker_url() == url


@pytest.mark.slow
def test_the_admins_help_lists_our_commands_and_djangos_still_run(tmp_path):
    said = arena("admin", "--data", tmp_path, "--help").stdout
    listed = re.findall(r"^  (\w+) +\w.*\.$", said, re.MULTILINE)
    assert listed == sorted(f.stem for f in ROOT.glob("web/*/management/commands/[a-z]*.py"))
    assert "flush" not in said
    assert "no issues" in arena("admin", "--data", tmp_path, "check").stdout


@pytest.mark.slow
def test_a_name_works_in_an_ascii_locale_and_one_that_is_not_text_is_refused(tmp_path):
    env = {"ARENA_DATA": str(tmp_path), "LC_ALL": "C", "PYTHONUTF8": "0"}
    name = ("admin", "ladder", "a", "--name")
    arena(*name, "Élèves", env=env)
    assert "Élèves".encode() in b"".join(f.read_bytes() for f in tmp_path.glob("arena.sqlite3*"))
    said = arena(*name, os.fsdecode(b"\xc9l\xe8ves"), env=env, status=2).stderr
    assert "is not UTF-8" in said
    assert "Traceback" not in said


def test_the_public_url_is_written_as_a_browser_writes_an_origin():
    assert public_url("HTTPS://Spades.Example.org:443/") == "https://spades.example.org"
    assert public_url("http://[::1]:8080") == "http://[::1]:8080"
