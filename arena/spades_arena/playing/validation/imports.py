"""Finding imports that will fail in a server's sandbox, without running the bot."""

import ast
import posixpath
import warnings
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from importlib.metadata import packages_distributions
from itertools import pairwise
from pathlib import Path
from typing import Final

from spades_arena.bots.requirements.carried import absent
from spades_arena.bots.requirements.declared import requirements_in
from spades_arena.bots.sources import folder_manifest
from spades_arena.errors import ArchiveError
from spades_arena.sandbox.platforms import BUILT_IN_MODULES, BUILT_IN_PACKAGES, Platform
from spades_arena.sandbox.program import PACKAGES_FOLDER, Program
from spades_arena.sandbox.python_packages import package_paths

from .spellings import misspelt

_WINDOWS_ONLY: Final = frozenset(("msvcrt", "winreg", "winsound", "nt", "_winapi"))
_CONDITIONS: Final = ("TYPE_CHECKING", "platform", "os.name")
_PACK: Final = (
    "A server fetches nothing, so a zip that you make yourself has no packages. Run `arena submit` "
    "or `arena pack` on the bot's folder: they fetch each one, or say why they cannot."
)
_SOURCE_BYTES: Final = 1024 * 1024
"""The most that is parsed in all, since a syntax tree is many times the size of its text."""


def import_warnings(program: Program, platform: Platform) -> tuple[str, ...]:
    """Only files that the entry point can reach count: a training script may need anything."""
    if program.command[0] != "python":
        return ()
    # Names are looked up in this list and never on the disk, where they could lead anywhere.
    files = {
        path.relative_to(program.folder).as_posix(): path for path in program.folder.rglob("*")
    }
    waiting = _entry_files(program.command, files)
    roots = ["", *map(posixpath.dirname, waiting)]
    available = (BUILT_IN_MODULES - _WINDOWS_ONLY) | _offered(platform) | _carried(files, roots)
    seen = set(waiting)
    missing: dict[str, str] = {}
    room = _SOURCE_BYTES
    while waiting:
        file = waiting.pop()
        if not files[file].is_file() or (size := files[file].stat().st_size) > room:
            continue
        room -= size
        for level, name, line in _imports_in(files[file]):
            places = ["/".join(file.split("/")[:-level])] if level else roots
            own = {found for root in places for found in _files_of(root, name, files)} - seen
            seen |= own
            waiting += sorted(own)
            top, package = name.partition(".")[0], ".".join(name.split(".")[:2])
            if not level and not {top, package} & available:
                missing.setdefault(top[:80], f"{file}, line {line}")
    if not missing:
        return ()
    advise = _adviser(program, files, platform)
    by_lower_case = {name.lower(): name for name in files}
    return tuple(
        _warning(name, place, roots, by_lower_case, advise)
        for name, place in list(missing.items())[:20]
    )


def _warning(
    name: str,
    place: str,
    roots: list[str],
    by_lower_case: dict[str, str],
    advise: Callable[[str], str],
) -> str:
    for asked in (posixpath.join(root, name + end) for root in roots for end in (".py", "")):
        if (real := by_lower_case.get(asked.lower(), asked)) != asked:
            return misspelt(asked, real)
    advice = "Only Windows has it." if name in _WINDOWS_ONLY else advise(name)
    return f"{place} imports {name}, which a server's sandbox does not have. {advice}"


def _adviser(program: Program, files: Collection[str], platform: Platform) -> Callable[[str], str]:
    """What to do about a missing module, given what the bot lists already."""
    add = "Put the module in the bot's folder, or add its package to"
    try:
        if folder_manifest(program.folder).on(platform.name).requirements is not None:
            return lambda _: f"{add} `requirements` in bot.toml. With that, no other list is read."
        listed = requirements_in(program.folder, (), is_upload=True)
    except ArchiveError as error:
        cause = f"The bot's requirements cannot be read. {error}"
        return lambda _: cause
    lacking = [line for line in absent(listed[:1000], files, platform) if line.name]

    def advise(module: str) -> str:
        for line in lacking:
            if line.name.lower().replace("-", "_") == module.lower():
                return line.problem or f"It is listed ({line.place}), but not packed. {_PACK}"
        if lacking:  # A package's name need not be its module's.
            names = ", ".join(line.name[:80] for line in lacking[:10])
            return (
                f"It may be in one of the packages that are listed but not packed: {names}"
                f"{' and more' if lacking[10:] else ''}. {_PACK} If it is in none, list its own."
            )
        return (
            f"{add} requirements.txt or to `requirements` in bot.toml, which `arena submit` and "
            "`arena pack` fetch."
        )

    return advise


def _entry_files(command: tuple[str, ...], files: Collection[str]) -> list[str]:
    for before, word in pairwise(command):
        if before == "-m":
            return list(_files_of("", f"{word}.__main__", files))
        if word.lower().endswith(".py"):
            return [path] if (path := posixpath.normpath(word)) in files else []
    return []


def _offered(platform: Platform) -> set[str]:
    extra = {name.lower() for name in platform.packages} - set(BUILT_IN_PACKAGES)
    if not extra:
        return set()
    known = packages_distributions().items()
    modules = {module for module, names in known if extra & {name.lower() for name in names}}
    modules |= {place.partition("/")[0].partition(".")[0] for place in package_paths()}
    return modules | {name.replace("-", "_") for name in extra}


def _carried(files: dict[str, Path], roots: list[str]) -> set[str]:
    return {
        path.name.partition(".")[0]
        for name, path in files.items()
        if posixpath.dirname(name) in (*roots, PACKAGES_FOLDER)
        and (path.suffix in (".py", ".pyc", ".so", ".pyd") or path.is_dir())
    }


def _files_of(root: str, module: str, files: Collection[str]) -> Iterator[str]:
    for part in module.split(".")[:64]:
        root = posixpath.join(root, part)
        yield from (file for file in (f"{root}/__init__.py", f"{root}.py") if file in files)


def _imports_in(file: Path) -> Iterator[tuple[int, str, int]]:
    """Each import's level, dotted name and line, but for those that the bot can do without."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        with warnings.catch_warnings(action="ignore"):
            waiting: list[ast.AST] = [ast.parse(file.read_bytes())]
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
    return isinstance(node, ast.If) and any(word in ast.unparse(node.test) for word in _CONDITIONS)
