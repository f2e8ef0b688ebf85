"""Printing. Results go to standard output and all else to standard error, made safe first."""

import json
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from spades_arena.text.printable import one_line, printable


def say(text: str = "") -> None:
    print(printable(text))


def remark(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def complain(text: str) -> None:
    sys.stdout.flush()
    remark(f"Error: {text}")


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def indented(text: str) -> str:
    return "\n".join(f"    {line}" for line in printable(text).splitlines())


def say_validation(reason: str, output: str, warnings: tuple[str, ...]) -> None:
    if reason:
        say(reason)
    if output.strip() and output.strip() not in reason:
        say(f"The bot's output:\n{indented(output)}")
    for warning in warnings:
        say(f"Warning: {warning}")


def say_columns(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for line in column_lines(headings, rows):
        say(line)


def column_lines(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """A heading that starts with > has its column aligned to the right."""
    lines = [[h.lstrip(">") for h in headings], *([one_line(str(c)) for c in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = zip(headings, line, widths, strict=True)
        yield "  ".join(c.rjust(w) if h[:1] == ">" else c.ljust(w) for h, c, w in cells).rstrip()


@contextmanager
def progress_bar(total: int, unit: str) -> Iterator[Callable[[str], None]]:
    """Yields a function to call after each unit, with a few words on how things stand."""
    if not sys.stderr.isatty():
        yield lambda status: None
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.SpinnerColumn(),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn(unit + "  {task.description}", markup=False),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda status: bar.update(task, advance=1, description=status)


def command_line(command: str, *paths: str | Path, **flags: object) -> str:
    words = ["arena", *command.split()]
    words += (f"./{path}" if str(path).startswith("-") else str(path) for path in paths)
    for name, value in flags.items():
        words += (f"--{name}", str(value))
    quoted = subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
    return one_line(quoted)
