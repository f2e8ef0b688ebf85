"""arena doctor"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from ..options import Json
from ..output import say, say_json

_DELEGATE = (
    "Give the arena a cgroup (v2) of its own: use the unit from `arena doctor --print-setup`, or "
    "start it with `systemd-run --user --scope -p Delegate=yes`. In Docker 28 or later, add "
    "--security-opt writable-cgroups=true."
)
_OFFERS = {"Runtimes": "runtimes", "Packages": "packages", "Builds": "toolchains"}


def doctor(
    part: Annotated[
        str | None,
        typer.Argument(metavar="[PART]", help="With --print-setup: only systemd, or apparmor."),
    ] = None,
    print_setup: Annotated[
        bool, typer.Option("--print-setup", help="Print a systemd unit and an AppArmor profile.")
    ] = False,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The data folder, for its arena.env.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Start a real sandbox, and list the limits in force and the fix for each one missing."""
    from dataclasses import asdict

    from spades_arena.data_folder import data_folder, load_settings, toolchains_folder
    from spades_arena.hosting.settings import bot_limits
    from spades_arena.hosting.setup_files import setup_files
    from spades_arena.hosting.toolchains.store import toolchain_versions
    from spades_arena.sandbox.report import survey

    if print_setup or part:
        files = setup_files(part)
        if as_json:
            say_json(files)
        else:
            say("\n".join(files.values()).rstrip())
        return

    folder = data_folder(data)
    load_settings(folder)
    limits = bot_limits()
    report = survey(limits, [folder]) | {"limits": asdict(limits)}
    report["toolchains"] = toolchain_versions(toolchains_folder())
    checks = list(_checks(report))
    if as_json:
        names = ("name", "status", "detail", "fix")
        say_json(report | {"checks": [dict(zip(names, check, strict=True)) for check in checks]})
    else:
        for name, status, detail, _ in checks:
            say(f"{status:<8} {name:<10} {detail}")
        for fix in dict.fromkeys(fix for *_, fix in checks if fix):
            names_fixed = ", ".join(check[0] for check in checks if check[-1] == fix)
            say(f"\nTo fix {names_fixed}:\n  {fix}")
        say(f"\nPlatform: {report['platform']}")
        for title, kind in _OFFERS.items():
            listed = ", ".join(" ".join(each) for each in report[kind].items())
            say(f"{title}: {listed or 'no language yet. See: arena admin toolchain --help'}")
    raise typer.Exit(1 if report["problem"] else 0)


def _checks(report: dict[str, Any]) -> Iterator[tuple[str, str, str, str]]:
    from spades_arena.sandbox.output import KEPT_BYTES

    if problem := report["problem"]:
        yield "sandbox", "missing", problem["cause"], problem["fix"]
        return
    isolation, limits = report["isolation"], report["limits"]
    yield "sandbox", "ok", "bubblewrap: no network, no host files, no other processes", ""
    yield "seccomp", "ok", "only listed system calls", ""
    files = f"read-only, but for a private /tmp of {limits['tmp_mb']} MB"
    if report["sized_tmp"]:
        yield "files", "ok", files, ""
    else:
        fix = "Install bubblewrap 0.7 or later."
        yield "files", "weaker", f"{files}, watched from outside, so a burst can pass it", fix
    yield "output", "ok", f"the first and last {KEPT_BYTES // 1024} KB are kept", ""
    for name, what, weaker in (
        ("memory", f"{limits['memory_mb']} MB", "watched from outside, so a burst can pass it"),
        ("tasks", f"{limits['tasks']} processes and threads", "by an rlimit"),
        ("cpu", "time of the whole sandbox", "sampled, so brief children can escape the clock"),
    ):
        if isolation[name] == "cgroup":
            yield name, "ok", f"{what}, by a cgroup", ""
        else:
            yield name, "weaker", f"{what}, {weaker}", _DELEGATE
    yield "freezer", "ok", "bots are frozen off their turn", ""
    yield from _walls()


def _walls() -> Iterator[tuple[str, str, str, str]]:
    from spades_arena.sandbox.confinement import obstacle
    from spades_arena.sandbox.proc_files import has_landlock

    if has_landlock():
        yield "counters", "ok", "bots cannot read the host's counters in /proc", ""
    else:
        fix = "Use Linux 5.19 or later, with landlock among its security modules."
        yield "counters", "weaker", "partners can signal through /proc/self/net and smaps", fix
    if cause := obstacle():
        fix = f"An ordinary user must be able to run the arena, and bubblewrap in another. {cause}"
        yield "jobs", "missing", "a job process can read all that its worker can", fix
    else:
        yield "jobs", "ok", "a job process has only its own files, and no network", ""
