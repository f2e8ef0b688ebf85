"""Control groups as other machines lay them out. Plain folders stand in for the kernel's."""

import os

import pytest

from spades_arena.sandbox.hierarchies import Hierarchies, find_hierarchies


@pytest.fixture
def machine(tmp_path):
    def find(membership, *mounts):
        (tmp_path / "cgroup").write_text(membership)
        (tmp_path / "mountinfo").write_text(
            "".join(
                f"30 20 0:26 {root} {tmp_path / place} rw shared:4 - {kind} cgroup {options}\n"
                for root, place, kind, options in mounts
            )
        )
        return find_hierarchies(tmp_path)

    return find


def group(folder, enabled="", members=""):
    folder.mkdir(parents=True)
    for name, text in {
        "procs": members,
        "type": "domain",
        "controllers": "cpu memory pids",
        "subtree_control": enabled,
    }.items():
        (folder / f"cgroup.{name}").write_text(text)
    return folder


def test_a_service_moves_into_a_leaf_so_that_its_group_may_limit_others(machine, tmp_path):
    service = group(tmp_path / "v2/arena.service", members=str(os.getpid()))
    assert machine("0::/arena.service", ("/", "v2", "cgroup2", "rw")).unified == service
    assert (service / "arena-host/cgroup.procs").read_text() == str(os.getpid())
    assert (service / "cgroup.subtree_control").read_text() == "+memory +pids"


def test_a_process_already_in_the_leaf_uses_the_group_above(machine, tmp_path):
    service = group(tmp_path / "v2/arena.service", enabled="memory pids")
    found = machine("0::/arena.service/arena-host", ("/", "v2", "cgroup2", "rw"))
    assert found == Hierarchies(service, frozenset({"memory", "pids"}))


def test_a_group_shared_with_strangers_is_left_as_it_is(machine, tmp_path):
    shared = group(tmp_path / "v2/shared", members=f"0\n{os.getpid()}")
    assert machine("0::/shared", ("/", "v2", "cgroup2", "rw")) == Hierarchies(shared)
    assert not (shared / "arena-host").exists()


def test_a_container_under_v1_finds_its_groups_at_the_mounts_tops(machine, tmp_path):
    memory, cpu = group(tmp_path / "memory"), group(tmp_path / "cpu")
    found = machine(
        "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc",
        ("/docker/abc", "memory", "cgroup", "rw,memory"),
        ("/docker/abc", "cpu", "cgroup", "rw,cpu,cpuacct"),
    )
    assert found == Hierarchies(legacy={"memory": memory, "cpuacct": cpu})


def test_a_machine_may_have_none(tmp_path):
    assert find_hierarchies(tmp_path) == Hierarchies()
