"""What can be checked of the container files with no Docker engine."""

import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.checkout import ROOT
from tests.deployment import compose

NEEDED = {
    "ARENA_PUBLIC_URL": "https://spades.example.org",
    "ARENA_SECRET_KEY": "k" * 64,
    "POSTGRES_PASSWORD": "p",
    "REDIS_PASSWORD": "r",
}


@pytest.mark.parametrize("left_out", NEEDED)
def test_no_secret_has_a_default(tmp_path, left_out):
    done = compose.run_config(tmp_path, NEEDED | {left_out: ""})
    assert done.returncode != 0
    assert f"{left_out} is missing a value: set it in .env" in done.stderr


def test_every_service_is_watched_and_none_is_privileged_or_exposed(tmp_path):
    services = compose.services(tmp_path, NEEDED | {"WORKERS": 5})
    assert set(services) == {"web", "scheduler", "worker", "postgres", "redis"}
    for name, service in services.items():
        assert service["healthcheck"]["test"]
        assert not {"privileged", "cap_add", "pid", "network_mode", "devices", "user"} & set(
            service
        )
        assert all(volume["type"] == "volume" for volume in service.get("volumes", ()))
        assert [port["host_ip"] for port in service.get("ports", ())] == ["127.0.0.1"] * (
            name == "web"
        )
        assert ("seccomp=unconfined" in service.get("security_opt", ())) == (name == "worker")
    assert services["worker"]["deploy"]["replicas"] == 5
    assert services["worker"]["depends_on"]["web"]["condition"] == "service_healthy"
    assert "/health/?only=site" in services["web"]["healthcheck"]["test"][-1]
    assert re.findall(r"^USER (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["arena"]


def test_the_image_is_given_its_toolchains_and_libraries(tmp_path):
    wanted = {"TOOLCHAINS": "go cpp", "LIBRARIES": "scikit-learn"}
    assert compose.services(tmp_path, NEEDED | wanted)["worker"]["build"]["args"] == wanted
    assert set(re.findall(r"^ARG (\w+)", (ROOT / "Dockerfile").read_text(), re.M)) > set(wanted)


def test_the_manuals_recipe_writes_all_that_is_needed(tmp_path):
    manual = (ROOT / "docs" / "operating.md").read_text()
    subprocess.run(["sh", "-c", re.search(r"\(umask.*\nEND\n", manual, re.S)[0]], cwd=tmp_path)
    written = dict(line.split("=") for line in (tmp_path / ".env").read_text().splitlines())
    assert (tmp_path / ".env").stat().st_mode & 0o077 == 0
    assert compose.services(tmp_path, written)


@pytest.mark.full
def test_the_package_builds_from_what_the_image_is_given(tmp_path):
    context = tmp_path / "context"
    context.mkdir()
    for name in re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, context / name)
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", context]
    subprocess.run(build, cwd=tmp_path, check=True)
    [wheel] = tmp_path.glob("*.whl")
    assert "spades_workers/worker.py" in zipfile.ZipFile(wheel).namelist()

    def pins(name):
        return set((ROOT / name).read_text().splitlines())

    assert pins("requirements.txt") < pins("requirements-cluster.txt")


@pytest.mark.full
def test_the_images_step_compiles_the_standard_library(tmp_path):
    step = re.search(r"^RUN (python -m compileall .*)", (ROOT / "Dockerfile").read_text(), re.M)[1]
    env = {"PATH": str(Path(sys.executable).parent), "PYTHONPYCACHEPREFIX": str(tmp_path)}
    subprocess.run(["/bin/sh", "-c", step], env=env, check=True)
    assert list(tmp_path.rglob("asyncio/queues.*.pyc"))
