"""One sandbox's control group, and the groups that a job makes its sandboxes' in."""

import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .hierarchies import HOST_GROUP, Hierarchies, innermost_first, new_group_name
from .program import Limits


class ControlGroup:
    """A fresh group in each usable hierarchy. With none, every method does nothing."""

    def __init__(self, hierarchies: Hierarchies, limits: Limits) -> None:
        name = new_group_name()
        self._unified = hierarchies.unified / name if hierarchies.unified else None
        self._legacy = {kind: parent / name for kind, parent in hierarchies.legacy.items()}
        self._folders = [each for each in {self._unified, *self._legacy.values()} if each]
        # These two files are used at every request, so they stay open.
        self._usage: int | None = None
        self._freezer: int | None = None
        try:
            self._create(hierarchies, limits)
        except OSError:
            self.remove()
            raise

    def _create(self, hierarchies: Hierarchies, limits: Limits) -> None:
        for folder in self._folders:
            folder.mkdir()
        memory = str(limits.memory_mb * 1024 * 1024)
        if legacy := self._legacy.get("memory"):
            (legacy / "memory.limit_in_bytes").write_text(memory)
            _write_if_present(legacy / "memory.memsw.limit_in_bytes", memory)
        elif self._unified and hierarchies.has("memory"):
            (self._unified / "memory.max").write_text(memory)
            _write_if_present(self._unified / "memory.swap.max", "0")
        if hierarchies.has("pids") and (pids := self._legacy.get("pids", self._unified)):
            (pids / "pids.max").write_text(str(limits.tasks))
        if self._unified:
            self._usage = os.open(self._unified / "cpu.stat", os.O_RDONLY)
            self._freezer = os.open(self._unified / "cgroup.freeze", os.O_WRONLY)
        elif accounting := self._legacy.get("cpuacct"):
            self._usage = os.open(accounting / "cpuacct.usage", os.O_RDONLY)

    def add(self, pid: int) -> None:
        for folder in self._folders:
            (folder / "cgroup.procs").write_text(str(pid))

    def cpu_seconds(self) -> float | None:
        if self._usage is None:
            return None
        words = os.pread(self._usage, 64, 0).split()
        return int(words[1]) / 1e6 if self._unified else int(words[0]) / 1e9

    @property
    def can_freeze(self) -> bool:
        return self._freezer is not None

    def set_frozen(self, frozen: bool) -> None:
        if self._freezer is not None:
            os.pwrite(self._freezer, b"1" if frozen else b"0", 0)

    def ran_out_of_memory(self) -> bool:
        return self._lost_a_process() and self._reached_memory_limit()

    def was_sacrificed(self) -> bool:
        """The kernel counts a kill here even when it was the whole machine that ran short."""
        return self._lost_a_process() and not self._reached_memory_limit()

    def _lost_a_process(self) -> bool:
        return self._counted("oom_kill", "memory.oom_control", "memory.events")

    def _reached_memory_limit(self) -> bool:
        if legacy := self._legacy.get("memory"):
            peaks = (int(file.read_text()) for file in legacy.glob("memory*.max_usage_in_bytes"))
            return max(peaks) > 0.9 * int((legacy / "memory.limit_in_bytes").read_text())
        return self._counted("oom", "memory.events")

    def ran_out_of_tasks(self) -> bool:
        return self._counted("max", "pids.events")

    def _counted(self, event: str, *names: str) -> bool:
        files = (folder / name for folder in self._folders for name in names)
        return any(
            re.search(rf"^{event} [1-9]", file.read_text(), re.MULTILINE)
            for file in files
            if file.exists()
        )

    def remove(self) -> None:
        for descriptor in (self._usage, self._freezer):
            if descriptor is not None:
                os.close(descriptor)
        self._usage = self._freezer = None
        _remove(self._folders)


@contextmanager
def delegated(hierarchies: Hierarchies, pid: int, owner: int | None) -> Iterator[list[Path]]:
    """Move a process to new groups, beneath which it may make its own. Gives their folders."""
    name = new_group_name()
    parents = {hierarchies.unified, *hierarchies.legacy.values()}
    folders = [parent / name for parent in parents if parent]
    try:
        for folder in folders:
            # Under v2, only a group with no processes of its own can limit its children.
            own = folder / HOST_GROUP if folder.parent == hierarchies.unified else folder
            own.mkdir(parents=True)
            (own / "cgroup.procs").write_text(str(pid))
            if owner is not None:
                for path in (folder, folder / "cgroup.procs", *folder.glob("*.subtree_control")):
                    os.chown(path, owner, owner)
        yield folders
    finally:
        _remove(group for folder in folders for group in innermost_first(folder))


def _remove(folders: Iterable[Path]) -> None:
    """Killed processes take a moment to leave. A group that stays is swept up by a later run."""
    deadline = time.monotonic() + 2
    for folder in folders:
        while folder.exists() and time.monotonic() < deadline:
            with suppress(OSError):
                folder.rmdir()
                break
            time.sleep(0.005)


def _write_if_present(file: Path, text: str) -> None:
    """The swap limits exist only on kernels that account for swap."""
    if file.exists():
        file.write_text(text)
