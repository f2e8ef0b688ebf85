"""Requirements travel as wheels for the workers. Real pip fetches them, from a folder made here."""

import re
from dataclasses import replace
from importlib import metadata

import pytest

from spades_arena.bots.requirements.declared import requirements_in
from spades_arena.bots.sources import Builder, folder_manifest, open_bot
from spades_arena.errors import ArchiveError
from tests.arena.bots.archives.parcels import (
    WORKERS,
    opened,
    refusal,
    tar_of,
    unpacked,
    write_files,
    zip_of,
)
from tests.commands import arena, arena_json, write_bot


@pytest.fixture
def index(tmp_path, monkeypatch):
    folder = tmp_path / "index"
    folder.mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return folder


def add_wheel(index, name, tag="py3-none-any", needs=(), version="1.0"):
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    info = f"{name}-{version}.dist-info"
    files = {
        f"{name}.py": tag,
        f"{info}/METADATA": about + "".join(f"Requires-Dist: {n}\n" for n in needs),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n",
        f"{info}/RECORD": "",
    }
    (index / f"{name}-{version}-{tag}.whl").write_bytes(zip_of(files))


def needing(*requirements):
    return {"bot.py": b"", "bot.toml": f"requirements = {list(requirements)}".encode()}


def packed(folder, platform=WORKERS):
    with open_bot(str(folder), platform, Builder()) as bundle:
        return unpacked(bundle).files


@pytest.mark.full
def test_a_compiled_wheel_is_packed_and_loads_in_the_sandbox(sandbox, index, tmp_path):
    installed = metadata.distribution("psutil")
    files = {str(f): f.read_binary() for f in installed.files if f.suffix != ".pyc"}
    assert any(name.endswith(".so") for name in files)
    tag = installed.read_text("WHEEL").partition("Tag: ")[2].split()[0]
    (index / f"psutil-{installed.version}-{tag}.whl").write_bytes(zip_of(files))

    bot = write_bot(tmp_path / "bot", before="import psutil; assert psutil.Process().nice() >= 0")
    verdict = arena_json("check", bot, "--sandbox", status=1)
    assert "No module named 'psutil'" in verdict["reason"]

    (bot / "bot.toml").write_text('requirements = ["psutil"]')
    arena("pack", bot, cwd=tmp_path)
    assert arena_json("check", tmp_path / "bot.zip", "--sandbox")["warnings"] == []


def test_wheels_are_chosen_for_the_workers_and_fetched_once(index, tmp_path):
    wanted = "cp313-cp313-manylinux_2_28_aarch64"
    for tag in (
        wanted,
        "cp313-cp313-manylinux_2_39_aarch64",
        "cp313-cp313-manylinux_2_28_x86_64",
        "cp311-cp311-manylinux_2_28_aarch64",
        "cp313-cp313-macosx_11_0_arm64",
    ):
        add_wheel(index, "fast", tag, needs=["small"])
    add_wheel(index, "small", "py3-none-manylinux_2_5_aarch64")
    folder = write_files(tmp_path / "bot", needing("fast"))
    workers = replace(WORKERS, name="linux-aarch64", python="3.13")

    files = packed(folder, workers)
    assert files["_packages/fast.py"] == wanted.encode()
    assert "_packages/small.py" in files
    index.rename(tmp_path / "gone")
    assert packed(folder, workers) == files


def test_a_source_distribution_is_never_built(index, tmp_path):
    setup = f"open({str(tmp_path / 'canary')!r}, 'w')".encode()
    (index / "slow-1.0.tar.gz").write_bytes(tar_of({"slow-1.0/setup.py": setup}))
    with pytest.raises(ArchiveError, match="Could not fetch slow as wheels for linux-x86_64"):
        packed(write_files(tmp_path / "bot", needing("slow")))
    assert not (tmp_path / "canary").exists()


def test_what_the_workers_have_or_do_not_need_stays_behind(index, tmp_path):
    files = LISTED | needing("NumPy", "spades-arena", "spades-arena-kit", 'a; os_name == "nt"')
    assert packed(write_files(tmp_path / "bot", files)) == files
    assert opened(zip_of(files)).files == files


def test_a_server_fetches_nothing():
    message = refusal(zip_of(needing("scipy")))
    assert message.startswith("The bot requires scipy, which the archive does not hold. Run `arena")


def declared(folder, files):
    lines = requirements_in(write_files(folder, files), folder_manifest(folder).run)
    return tuple(line.text for line in lines)


LISTED = {"requirements.txt": b"scipy\n"}
PROJECT = {"pyproject.toml": b'[project]\ndependencies = ["attrs>=23"]'}
FROZEN = "a==1 \\\n  --hash=sha256:00\n# why\nspades-arena @ file:///w.whl\n-e .\nb  # too\n"


@pytest.mark.parametrize(
    ("files", "requirements"),
    [
        (PROJECT, ("attrs>=23",)),
        (PROJECT | LISTED, ("scipy",)),
        ({"requirements.txt": b"spades_arena==0.2.0+kit\nSpades-Arena-Kit[rl] @ file:///w"}, ()),
        ({"requirements.txt": b"# Editable install (spades-arena==1)\n-e /a\n-e /b"}, ("-e /b",)),
        ({"requirements.txt": b"spades-arena-tools"}, ("spades-arena-tools",)),
        (LISTED | {"bot.toml": b'run = ["python3", "main.py"]'}, ("scipy",)),
        (LISTED | {"bot.toml": b'run = ["./bot"]'}, ()),
        ({"pyproject.toml": b"[tool.ruff]"}, ()),
        ({"Requirements.txt": FROZEN.encode("utf-16")}, ("a==1", "b")),
        ({"requirements.txt": b"-r more/a.txt", "more/a.txt": b"c\n-r a.txt"}, ("c",)),
    ],
)
def test_requirements_are_read_from_the_first_place_that_has_them(tmp_path, files, requirements):
    assert declared(tmp_path, files) == requirements


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"pyproject.toml": b"[project"}, "pyproject.toml: Expected"),
        ({"pyproject.toml": b'[project]\ndependencies = "a"'}, "write dependencies ="),
    ],
)
def test_a_file_of_requirements_that_cannot_be_used_is_named(tmp_path, files, cause):
    with pytest.raises(ArchiveError, match=cause):
        declared(tmp_path, files)


def packed_with_warnings(folder):
    said = []
    with open_bot(str(folder), WORKERS, Builder(say=said.append)) as bundle:
        return {name[10:-3] for name in bundle.files if re.match(r"_packages/.*py$", name)}, said


def test_a_line_that_cannot_be_used_costs_only_itself(index, tmp_path):
    add_wheel(index, "top")
    lines = "--pre\nidna @ file:///work\nnumpy @ file:///work\ntop\n-r gone.txt\n-e ../mine"
    folder = write_files(tmp_path / "bot", {"bot.py": b"", "requirements.txt": lines.encode()})
    packages, (warning,) = packed_with_warnings(folder)
    assert packages == {"top"}
    assert re.findall(r"requirements.txt, line (\d)", warning) == ["1", "2", "5", "6"]


@pytest.mark.full
def test_a_package_that_cannot_be_fetched_costs_only_itself_until_it_can(index, tmp_path):
    add_wheel(index, "top")
    add_wheel(index, "unruly", needs=["top>1"])
    files = {"bot.py": b"", "requirements.txt": b"late\ntop\nunruly"}
    folder = write_files(tmp_path / "bot", files)
    packages, (warning,) = packed_with_warnings(folder)
    assert (packages, re.findall(r"not fetch (\w+)", warning)) == ({"top"}, ["late", "unruly"])
    add_wheel(index, "late")
    assert packed_with_warnings(folder)[0] == {"top", "late"}


def test_a_file_that_cannot_be_read_is_only_a_warning(tmp_path):
    folder = write_files(tmp_path, {"bot.py": b"", "pyproject.toml": b"[project"})
    assert "without its requirements. pyproject.toml" in packed_with_warnings(folder)[1][0]


def test_an_archive_is_not_refused_for_a_requirements_txt():
    files = LISTED | {"bot.py": b""}
    assert opened(zip_of(files)).files == files


def carried(folder, platform=WORKERS):
    files = packed(folder, platform)
    return {name[10:-3] for name in files if name.startswith("_packages/") and name.endswith(".py")}


def test_the_markers_of_indirect_dependencies_are_judged_for_the_workers(index, tmp_path):
    markers = {
        "old": 'python_version < "3.11"',
        "arm": 'platform_machine == "aarch64"',
        "new": 'python_full_version >= "3.11.0"',
        "intel": 'platform_machine == "x86_64"',
    }
    add_wheel(index, "top", needs=[f"{name}; {marker}" for name, marker in markers.items()])
    for name in markers:
        add_wheel(index, name)
    folder = write_files(tmp_path / "bot", {"bot.py": b"", "requirements.txt": b"top"})
    workers = replace(WORKERS, name="linux-aarch64", python="3.10")
    assert carried(folder, workers) == {"top", "old", "arm"}


@pytest.mark.slow
def test_an_older_release_is_taken_where_the_newest_conflicts(index, tmp_path):
    for version in ("1.0", "2.0"):
        add_wheel(index, "first", needs=[f"shared=={version}"], version=version)
        add_wheel(index, "shared", version=version)
    add_wheel(index, "second", needs=["shared<2"])
    files = packed(write_files(tmp_path / "bot", needing("first", "second")))
    releases = {name.split("/")[1].removesuffix(".dist-info") for name in files if "-" in name}
    assert releases == {"first-1.0", "second-1.0", "shared-1.0"}
    with pytest.raises(ArchiveError, match=r"(?s)Could not fetch first>=2, second .*shared"):
        packed(write_files(tmp_path / "bot", needing("first>=2", "second")))


@pytest.mark.slow
def test_only_the_extras_that_are_asked_for_are_carried(index, tmp_path):
    add_wheel(index, "top", needs=["middle[fast]"])
    add_wheel(index, "middle", needs=['quick; extra == "fast"', 'absent; extra == "docs"'])
    add_wheel(index, "quick")
    assert carried(write_files(tmp_path / "bot", needing("top"))) == {"top", "middle", "quick"}


def test_a_dependency_at_a_url_is_refused(index, tmp_path):
    add_wheel(index, "top", needs=[f"far @ {(index / 'far-1.0.tar.gz').as_uri()}"])
    with pytest.raises(ArchiveError, match="top asks for far by a URL"):
        packed(write_files(tmp_path / "bot", needing("top")))


def test_pips_configuration_file_says_where_to_look(index, tmp_path, monkeypatch):
    add_wheel(index, "top")
    (tmp_path / "pip.conf").write_text(f"[install]\nfind-links = {index}\n")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.delenv("PIP_FIND_LINKS")
    assert carried(write_files(tmp_path / "bot", needing("top"))) == {"top"}


def test_any_protobuf_or_grpcio_is_carried_but_no_old_copy_of_a_standard_module(index, tmp_path):
    add_wheel(index, "solver", needs=["protobuf<4", "grpcio", "typing"])
    add_wheel(index, "protobuf", version="3.20")
    add_wheel(index, "grpcio", version="99.0")
    add_wheel(index, "typing")
    folder = write_files(tmp_path / "bot", needing("solver"))
    assert carried(folder) == {"solver", "protobuf", "grpcio"}


def test_a_conflict_with_the_sdk_is_named(index, tmp_path):
    add_wheel(index, "solver", needs=["spades_engine"])
    add_wheel(index, "spades_engine")
    with pytest.raises(ArchiveError, match=r"spades_engine 1\.0 has a spades_engine of its own"):
        packed(write_files(tmp_path / "bot", needing("solver")))


@pytest.mark.full
def test_a_bot_plays_with_ortools_and_the_protobuf_that_it_asks_for(sandbox, tmp_path):
    solves = """
        from ortools.sat.python import cp_model
        model, solver = cp_model.CpModel(), cp_model.CpSolver()
        tricks = model.new_int_var(1, 3, "tricks")
        model.maximize(tricks)
        solver.parameters.num_workers = 1
        assert solver.solve(model) == cp_model.OPTIMAL and solver.value(tricks) == 3
    """
    bot = write_bot(tmp_path / "bot", before=solves)
    (bot / "bot.toml").write_text('requirements = ["ortools"]')
    match = ("--pairs", 1, "--set", "max_hands=1", "--startup-ms", 120_000, "--sandbox")
    assert arena_json("play", bot, "house/random", *match)["faults"] == []
