"""Finding imports that will fail in a server's sandbox, without running the bot."""

import ast
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import packages_distributions
from pathlib import Path
from typing import Final

from ..sandbox.platforms import BUILT_IN_PACKAGES, Platform
from ..sandbox.program import PACKAGES_FOLDER, Program

_ALWAYS_THERE: Final = sys.stdlib_module_names | {
    "spades_engine",
    "spades_protocol",
    "grpc",
    "google",
    "numpy",
    "typing_extensions",
}


def import_warnings(program: Program, platform: Platform) -> tuple[str, ...]:
    """Only files that the entry point can reach count: a training script may need anything."""
    if program.command[0] != "python":
        return ()
    scripts = [program.folder / word for word in program.command[1:] if word.endswith(".py")]
    waiting = [script for script in scripts[:1] if script.is_file()]
    roots = [program.folder, *(script.parent for script in waiting)]
    available = _ALWAYS_THERE | _offered(platform)
    seen = set(waiting)
    missing: dict[str, str] = {}
    while waiting:
        file = waiting.pop()
        for level, name, line in _imports_in(file):
            top = name.partition(".")[0]
            places = [file.parents[min(level, len(file.parents)) - 1]] if level else roots
            own = {found for root in places for found in _files_of(root, name)} - seen
            seen |= own
            waiting += sorted(own)
            carried = (*roots, program.folder / PACKAGES_FOLDER)
            if not level and top not in available and not any(_holds(r, top) for r in carried):
                missing.setdefault(top, f"{file.relative_to(program.folder)}, line {line}")
    return tuple(
        f"{place} imports {name}, which a server's sandbox does not have. "
        "Add its package to `requirements` in bot.toml, or put the module in the bot's folder."
        for name, place in missing.items()
    )


def _offered(platform: Platform) -> set[str]:
    extra = {name.lower() for name in platform.packages} - set(BUILT_IN_PACKAGES)
    if not extra:
        return set()
    known = packages_distributions().items()
    modules = {module for module, names in known if extra & {name.lower() for name in names}}
    return modules | {name.replace("-", "_") for name in extra}


def _holds(root: Path, module: str) -> bool:
    return (root / module).is_dir() or any(root.glob(f"{module}.*"))


def _files_of(root: Path, module: str) -> Iterator[Path]:
    for part in module.split("."):
        root /= part
        yield from (file for file in (root / "__init__.py", Path(f"{root}.py")) if file.is_file())


def _imports_in(file: Path) -> Iterator[tuple[int, str, int]]:
    """Each import's level, dotted name and line. One inside a `try` is taken to be optional."""
    waiting: list[ast.AST] = []
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        waiting.append(ast.parse(file.read_bytes()))
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Import):
            yield from ((0, alias.name, node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            prefix = f"{node.module}." if node.module else ""
            yield from ((node.level, prefix + alias.name, node.lineno) for alias in node.names)
        elif not _is_guard(node):
            waiting += reversed(list(ast.iter_child_nodes(node)))


def _is_guard(node: ast.AST) -> bool:
    if isinstance(node, ast.Try):
        caught = " ".join(ast.unparse(each.type) for each in node.handlers if each.type)
        return "ImportError" in caught or "ModuleNotFoundError" in caught
    return isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test)
