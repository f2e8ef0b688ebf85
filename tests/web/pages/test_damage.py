"""What has changed in the storage is not handed out, and a full storage says so."""

import errno
import io
import sqlite3
import zipfile
from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from django.db import OperationalError

from spades_web.actions.rate_limits import RateLimit
from spades_web.config.storage import DurableStorage
from tests.web.cast import accepted, api, archive, person, played, version
from tests.web.visits import body, staff, visitor, with_real_replay


@pytest.fixture(autouse=True)
def damaged():
    """It is still a sound zip, so only its hash tells."""
    with Path(default_storage.path(accepted("ada/bot").archive)).open("ab") as file:
        file.write(b"\0")


def test_its_download_is_refused():
    answer = api(staff()).get("/api/v1/bots/ada/bot/versions/1/archive/")
    assert answer.status_code == 404
    assert "The archive of ada/bot@1 is damaged in storage" in answer.json()["detail"]


def test_the_zip_of_uploads_names_it_and_holds_the_others():
    accepted("bob/bot")
    answer = api(staff()).get("/api/v1/ladders/open/uploads/")
    with zipfile.ZipFile(io.BytesIO(b"".join(answer.streaming_content))) as uploads:
        assert uploads.namelist() == ["bob/bot.py", "index.csv"]
        assert b"ada/bot@1 is damaged" in uploads.read("index.csv")


def truncated(part, size):
    match = played(accepted("bob/bot"), version("house/novice"), "ab")
    path = Path(default_storage.path(getattr(with_real_replay(match, {"N": "my note"}), part)))
    path.write_bytes(path.read_bytes()[:size])
    return match.pk


@pytest.mark.parametrize("size", [0, 5, -20])
def test_a_truncated_replay_is_called_damaged(size):
    match = truncated("replay", size)
    for path in (f"/api/v1/matches/{match}/replay/", f"/matches/{match}/view/overview/"):
        answer = visitor().get(path)
        assert (answer.status_code, "damaged in storage" in answer.json()["detail"]) == (404, True)


@pytest.mark.parametrize("size", [0, -20])
def test_damaged_notes_leave_the_games_to_their_owner(size):
    match, bob = truncated("private_text", size), visitor(person("bob"))
    replay = f"/api/v1/matches/{match}/replay/"
    assert body(bob.get(replay)) == body(visitor().get(replay))
    assert bob.get(f"/matches/{match}/view/pairs/1/").status_code == 200
    assert "is damaged in storage" in body(bob.get(f"/matches/{match}/logs/"))


def full_database(*_):
    with sqlite3.connect(":memory:") as small:
        small.execute("PRAGMA max_page_count = 1")
        try:
            small.execute("CREATE TABLE more (rows)")
        except sqlite3.Error as error:
            raise OperationalError from error


def full_storage(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    "fault", [(DurableStorage, "_save", full_storage), (RateLimit, "spend", full_database)]
)
@pytest.mark.parametrize("path", ["/api/v1/submissions/", "/submit/"])
def test_an_upload_to_a_full_disk_is_told_so(monkeypatch, fault, path):
    client = api(person("cy")) if "api" in path else visitor(person("cy"))
    client.raise_request_exception = False
    monkeypatch.setattr(*fault)
    answer = client.post(path, {"archive": archive(), "name": "bot", "to": "ladder:open"})
    assert (answer.status_code, "has no room" in body(answer)) == (503, True)
