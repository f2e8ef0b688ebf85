"""Reading docker-compose.yml through Compose itself, which needs no Docker engine."""

import json
import os
import re
import shutil
import subprocess

from tests.checkout import ROOT
from tests.deployment.services import SEARCH_PATH, program


def run_config(folder, settings):
    """`docker compose config`, with `settings` as the .env file."""
    folder.mkdir(exist_ok=True)
    shutil.copy(ROOT / "docker-compose.yml", folder)
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
    compose = [program("docker-compose")] if not _has_plugin() else ["docker", "compose"]
    return subprocess.run(
        [*compose, "config", "--format", "json"],
        cwd=folder,
        env={name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ},
        capture_output=True,
        text=True,
    )


def _has_plugin():
    if shutil.which("docker-compose", path=SEARCH_PATH) or not shutil.which("docker"):
        return False
    return subprocess.run(["docker", "compose", "version"], capture_output=True).returncode == 0


def services(folder, settings):
    done = run_config(folder, settings)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


def image_environment():
    line = re.search(r"^ENV (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)[1]
    return dict(setting.split("=") for setting in line.split())
