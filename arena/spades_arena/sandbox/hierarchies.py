"""Finding where this process may make control groups, under cgroup v1, v2 or a mix of both."""

import os
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

import psutil

GROUP_PREFIX: Final = "arena-bot-"
HOST_GROUP: Final = "arena-host"
_LIMITING: Final = ("memory", "pids")


@dataclass(frozen=True)
class Hierarchies:
    """The parent folders for new groups."""

    unified: Path | None = None
    """Any v2 group counts CPU time, freezes and kills, even with no controller."""
    unified_controllers: frozenset[str] = frozenset()
    legacy: dict[str, Path] = field(default_factory=dict)
    """By v1 controller. Its freezer is not used: what it holds survives the referee's death."""

    def has(self, controller: str) -> bool:
        return controller in self.unified_controllers or controller in self.legacy

    @property
    def counts_cpu(self) -> bool:
        return self.unified is not None or "cpuacct" in self.legacy


def find_hierarchies(proc: Path = Path("/proc/self")) -> Hierarchies:
    own = _own_groups(proc)
    unified = own.get("")
    if unified is not None and unified.name == HOST_GROUP:
        unified = unified.parent
    if unified is not None and not _usable(unified):
        unified = None
    wanted = _LIMITING if unified else (*_LIMITING, "cpuacct")
    legacy = {name: own[name] for name in wanted if name in own and _usable(own[name])}
    for parent in filter(None, (unified, *legacy.values())):
        _remove_leftovers(parent)
    return Hierarchies(unified, _enable_controllers(unified) if unified else frozenset(), legacy)


def _own_groups(proc: Path) -> dict[str, Path]:
    """This process's group by controller, with "" for v2."""
    try:
        memberships = (proc / "cgroup").read_text().splitlines()
        mounts = (proc / "mountinfo").read_text(errors="replace").splitlines()
    except OSError:
        return {}
    paths = {
        controller: Path(path)
        for _, controllers, path in (line.split(":", 2) for line in memberships)
        for controller in controllers.split(",")
    }
    groups = {}
    for line in mounts:
        before, _, after = line.partition(" - ")
        root, mount_point = before.split(" ")[3:5]
        kind, *_, options = after.split(" ")
        for controller in {"cgroup2": [""], "cgroup": options.split(",")}.get(kind, []):
            if controller in paths and paths[controller].is_relative_to(root):
                groups[controller] = mount_point / paths[controller].relative_to(root)
    return groups


def _usable(parent: Path) -> bool:
    return os.access(parent, os.W_OK) and os.access(parent / "cgroup.procs", os.W_OK)


def _enable_controllers(parent: Path) -> frozenset[str]:
    """Under v2 only a group with no processes of its own can limit its children.

    So its processes move down into a leaf, but only when they are this one's family, as in a
    service or a container. A group shared with strangers is left alone.
    """
    control = parent / "cgroup.subtree_control"
    with suppress(OSError, psutil.Error):
        offered = set((parent / "cgroup.controllers").read_text().split()) & set(_LIMITING)
        is_root = not (parent / "cgroup.type").exists()  # The machine's own, which is exempt.
        if offered - set(control.read_text().split()) and (is_root or _vacate(parent)):
            control.write_text(" ".join(f"+{name}" for name in sorted(offered)))
    with suppress(OSError):
        return frozenset(control.read_text().split()) & frozenset(_LIMITING)
    return frozenset()


def _vacate(parent: Path) -> bool:
    for _ in range(3):  # A process may start a child just before it is moved.
        members = set(map(int, (parent / "cgroup.procs").read_text().split()))
        if any(map(psutil.pid_exists, members - _family(members))) or 0 in members:
            return False  # 0 stands for a process outside this container.
        (parent / HOST_GROUP).mkdir(exist_ok=True)
        for pid in members:
            with suppress(ProcessLookupError):
                (parent / HOST_GROUP / "cgroup.procs").write_text(str(pid))
    return True


def _family(members: set[int]) -> set[int]:
    """This process's eldest ancestor among `members`, and all that descend from it."""
    eldest = psutil.Process()
    for ancestor in eldest.parents():
        if ancestor.pid in members:
            eldest = ancestor
    return {eldest.pid, *(child.pid for child in eldest.children(recursive=True))}


def new_group_name() -> str:
    return f"{GROUP_PREFIX}{os.getpid()}-{_pid_namespace()}-{secrets.token_hex(4)}"


def _pid_namespace() -> int:
    """A referee in another container may share the tree, and its number means nothing here."""
    return Path("/proc/self/ns/pid").stat().st_ino


def _remove_leftovers(parent: Path) -> None:
    """A killed referee leaves its groups, and in them any sandbox that it was just starting."""
    for group in parent.glob(f"{GROUP_PREFIX}*-{_pid_namespace()}-*"):
        with suppress(OSError, ValueError, psutil.Error):
            if not psutil.pid_exists(int(group.name.removeprefix(GROUP_PREFIX).split("-")[0])):
                for inner in innermost_first(group):
                    for pid in (inner / "cgroup.procs").read_text().split():
                        psutil.Process(int(pid)).kill()
                    inner.rmdir()


def innermost_first(group: Path) -> list[Path]:
    return [Path(folder) for folder, _, _ in os.walk(group, topdown=False)]
