"""An upload that has changed in the storage is not handed out."""

import io
import zipfile
from pathlib import Path

import pytest
from django.core.files.storage import default_storage

from tests.web.cast import accepted, api
from tests.web.visits import staff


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
