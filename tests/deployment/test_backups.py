"""Backups that cannot be made or used. test_many_machines.py has the round trip."""

import json
import subprocess
import sys
import zipfile

import pytest

from tests.commands import arena
from tests.deployment.deployments import QUIET_LADDER, Embedded

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("backups")]


def admin(data, *arguments, **options):
    done = arena("admin", "--data", data, *arguments, **options)
    assert "Traceback" not in done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("backup")
    admin(folder, "adduser", "ada")
    admin(folder, "backup", folder / "arena.zip")
    return folder / "arena.zip"


def altered(backup, path, changes):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(path, "w") as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | changes).items():
            new.writestr(name, content)
    return path


def test_a_folder_that_no_server_has_used_is_not_passed_as_sound(tmp_path):
    assert "Check --data" in admin(tmp_path, "backup", tmp_path / "arena.zip", status=1)
    assert "Check --data" in admin(tmp_path, "audit", status=1)


def test_a_backup_that_is_killed_leaves_no_file(tmp_path):
    script = (
        "import os, sys, pathlib; from spades_web.config.storage import written_whole\n"
        "with written_whole(pathlib.Path(sys.argv[1])) as file:\n"
        "    file.write(bytes(1 << 20)); os.kill(os.getpid(), 9)"
    )
    (older := tmp_path / "arena.zip").write_text("older")
    assert subprocess.run([sys.executable, "-c", script, older], check=False).returncode == -9
    assert (list(tmp_path.iterdir()), older.read_text()) == ([older], "older")


def test_a_path_that_is_not_there_is_named(backup, tmp_path):
    assert "a folder that exists" in admin(backup.parent, "backup", tmp_path / "a/b", status=2)
    assert "is not a file" in admin(tmp_path, "restore", tmp_path / "a.zip", status=2)


@pytest.mark.full
def test_a_restore_that_fails_can_be_run_again(backup, tmp_path):
    data, bad = tmp_path / "data", tmp_path / "bad.zip"
    bad.write_bytes(backup.read_bytes()[:-100])
    assert "is damaged" in admin(data, "restore", bad, status=1)

    manifest = json.loads(zipfile.ZipFile(backup).read("backup.json"))
    later = manifest | {"arena_version": "9.0", "migrations": [["matches", "0099_later"]]}
    altered(backup, bad, {"backup.json": json.dumps(later)})
    assert "a later Spades Arena, 9.0" in admin(data, "restore", bad, status=1)

    altered(backup, bad, {"files/../../outside": "x"})
    admin(data, "restore", bad, status=1)
    assert not (tmp_path / "outside").exists()

    altered(backup, bad, {"tables/bots.bot.jsonl": '["id"]\n'})
    assert "is damaged" in admin(data, "restore", bad, status=1)
    for command in ("audit", "prepare"):
        assert "A restore to this server was cut short" in admin(data, command, status=1)

    admin(data, "restore", backup)
    assert "Faults: none" in admin(data, "audit")


@pytest.mark.full
def test_a_backup_from_before_a_migration_is_migrated(backup, tmp_path):
    """Django's own second migration of content types dropped their `name`."""
    manifest = json.loads(zipfile.ZipFile(backup).read("backup.json"))
    manifest["migrations"] = [["contenttypes", "0001_initial"]]
    with zipfile.ZipFile(old := tmp_path / "old.zip", "w") as file:
        file.writestr("backup.json", json.dumps(manifest))
        rows = '["id","name","app_label","model"]\n[900,"Old","old","thing"]\n'
        file.writestr("tables/contenttypes.contenttype.jsonl", rows)
    server = Embedded(tmp_path)
    server.admin("restore", old)
    assert server.rows("SELECT * FROM django_content_type WHERE id = 900") == [
        {"id": 900, "app_label": "old", "model": "thing"}
    ]


@pytest.mark.full
def test_a_replay_that_was_lost_before_the_backup_is_restored_as_pruned(tmp_path):
    first, second = Embedded(tmp_path / "first"), Embedded(tmp_path / "second")
    first.admin(*QUIET_LADDER)
    first.meddle("finish_together", 2)
    lost = first.match(1)["replay"]
    (first.files / lost).unlink()
    assert lost in first.admin("backup", tmp_path / "arena.zip").stderr
    second.admin("restore", tmp_path / "arena.zip")
    assert (second.match(1)["replay"], second.match(1)["games"]) == ("", first.match(1)["games"])
    assert "Replays: 1." in second.admin("audit").stdout
