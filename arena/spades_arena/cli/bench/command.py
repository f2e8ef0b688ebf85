"""arena bench"""

import sys
import time
from typing import Annotated

import typer

from spades_arena.errors import UsageError

from .. import options
from ..output import remark, say, say_json

_VERDICTS = {True: "met", False: "MISSED", None: "not judged"}


def bench(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]...",
            help="engine, match, one-table, play, ladder, verdict, help, memory, rl or pairs. "
            "By default all.",
        ),
    ] = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="Tiny sizes, which only show that it all runs.")
    ] = False,
    by_cpu: Annotated[
        bool, typer.Option("--cpu-time", help="Count CPU time, not wall time: for a busy machine.")
    ] = False,
    sandbox: options.Sandbox = None,
    as_json: options.Json = False,
) -> None:
    """Measure speed, memory and size on one core. It takes about a quarter of an hour."""
    from dataclasses import asdict
    from importlib.util import find_spec

    from ..client.terms import Terms
    from .machine import cpu_time, describe_machine, one_core
    from .suite import NAMES, check_names, run_benchmarks

    check_names(names or ())
    if by_cpu and sys.platform == "win32":
        raise UsageError("Windows does not count a child's CPU time. Drop --cpu-time.")
    if find_spec("pyspiel") is None:
        remark("Hands a second have no yardstick here. For one, run: pip install open-spiel")
    launcher = options.launcher_for(sandbox, Terms())
    clock, clock_name = (cpu_time, "CPU") if by_cpu else (time.perf_counter, "wall")
    tell, rows = remark if as_json else say, []
    with one_core() as pinned:
        tell(
            f"{describe_machine()}; {clock_name} time, {'on' if pinned else 'not kept to'} one core"
        )
        for measure in run_benchmarks(names or NAMES, launcher, clock, quick=quick):
            tell(f"{measure.name:<10} {measure.summary}")
            if measure.target:
                tell(f"{'':<10} {measure.target.text}: {_VERDICTS[measure.met]}")
            rows.append(asdict(measure) | {"met": measure.met})
    if as_json:
        say_json(
            {
                "machine": describe_machine(),
                "clock": clock_name.lower(),
                "one_core": pinned,
                "isolation": asdict(launcher.isolation),
                "measures": rows,
            }
        )
