"""Working out the command that starts a bot, and whether a platform can run it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Final

from spades_arena.errors import ArchiveError
from spades_arena.sandbox.platforms import RUNTIMES, Platform

from .manifest import MANIFEST
from .members import File

_SHELLS: Final = ("sh", "bash")
_BY_SUFFIX: Final = {
    ".py": ("python",),
    ".js": ("node",),
    ".mjs": ("node",),
    ".cjs": ("node",),
    ".jar": ("java", "-jar"),
}
_OPTIONS_IN_PLACE_OF_A_SCRIPT: Final = ("-c", "-m", "-e", "-p", "-cp", "-classpath", "--class-path")
_ELF_PROCESSORS: Final = {0x3E: "x86_64", 0xB7: "aarch64", 0x03: "x86", 0x28: "arm", 0xF3: "riscv"}
_MACH_O: Final = (b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def find_command(
    run: Sequence[str], files: Mapping[str, File], platform: Platform
) -> tuple[str, ...]:
    first, *rest = run or [_default_script(files)]
    arguments = [_respelt(word) if _own_file(word, files) else word for word in rest]
    program = _own_file(first, files) or _own_file(f"{first}.exe", files)
    if program is None or first in RUNTIMES:
        command = [_interpreter(first, platform), *arguments]
        _check_script_is_there(command, files)
        return tuple(command)

    # The name comes before a #! line, which may ask for a tool of the author's, such as uv.
    if runtime := _BY_SUFFIX.get("." + program.rpartition(".")[2].lower()):
        return (_interpreter(runtime[0], platform), *runtime[1:], f"./{program}", *arguments)
    start = files[program].read(256)
    if built_for := binary_platform(start):
        if built_for not in (platform.name, platform.name.partition("-")[0]):
            raise ArchiveError(
                f"{program} is a program for {built_for}, but it must run on {platform.name}. "
                f"Build it for that, with a [target.{platform.name}] table in {MANIFEST}."
            )
        return (f"./{program}", *arguments)
    return (*_starter_of(program, start, platform), f"./{program}", *arguments)


def _default_script(files: Mapping[str, File]) -> str:
    scripts = sorted(path for path in files if path.lower().endswith(".py"))
    at_top = [path for path in scripts if "/" not in path]
    named = [path for path in at_top if path.lower() == "bot.py"]
    if named or len(at_top) == 1:
        return (named or at_top)[-1]
    shown = ", ".join(map(repr, (scripts or sorted(files))[:5]))
    raise ArchiveError(
        f"The bot has no entry point: it holds {shown or 'no files'}. {_entry_advice(files)}"
    )


def _entry_advice(files: Mapping[str, File]) -> str:
    for path in sorted(files, key=len):
        folder, _, name = path.rpartition("/")
        if folder and name.lower() in (MANIFEST, "bot.py"):
            return f"If the bot is in {folder[:200]!r}, give that folder alone."
    suffixes = {path.rpartition(".")[2].lower() for path in files}
    if "py" in suffixes or not files:
        return (
            f"Name the main file bot.py, or put a {MANIFEST} beside it with the command: "
            'run = ["python", "main.py"]'
        )
    examples = {"jar": '"java", "-jar", "bot.jar"', "js": '"node", "main.js"'}
    example = next((examples[kind] for kind in examples if kind in suffixes), '"./bot"')
    return f"Add a {MANIFEST} with the command that starts it, such as: run = [{example}]"


def _respelt(word: str) -> str:
    return unicodedata.normalize("NFC", word).replace("\\", "/")


def _own_file(word: str, files: Mapping[str, File]) -> str | None:
    path = _respelt(word).removeprefix("./")
    return path if path in files else None


def _interpreter(name: str, platform: Platform) -> str:
    """A path to an interpreter is a place on the author's machine, so only its name counts."""
    runtime = _respelt(name).rpartition("/")[2].removesuffix(".exe").replace("nodejs", "node")
    if re.fullmatch(r"py|python[\d.]*", runtime):
        runtime = "python"
    if runtime in platform.runtimes or (runtime in _SHELLS and "windows" not in platform.name):
        return runtime
    offered = ", ".join(sorted(platform.runtimes))
    if runtime in RUNTIMES:
        raise ArchiveError(
            f"The bot needs the runtime {runtime}, which is not installed where it must run. "
            f"Install it there, or use one of: {offered}."
        )
    if " " in name:
        raise ArchiveError(
            f'{MANIFEST}: give each word of `run` its own quotes: ["node", "bot.js"]'
        )
    raise ArchiveError(
        f"The bot is run by {name[:200]!r}, which is neither one of its files nor a runtime on "
        f"offer ({offered}). Put the program in the bot: check `build` and `include` in {MANIFEST}."
    )


def _check_script_is_there(command: Sequence[str], files: Mapping[str, File]) -> None:
    words = takewhile(lambda word: word not in _OPTIONS_IN_PLACE_OF_A_SCRIPT, command[1:])
    script = next((word for word in words if not word.startswith("-")), "")
    if script.lower().endswith((*_BY_SUFFIX, ".sh")) and not _own_file(script, files):
        name = _respelt(script).rpartition("/")[2].lower()
        close = [path for path in files if path.rpartition("/")[2].lower() == name]
        raise ArchiveError(
            f"{MANIFEST}: the entry point {script[:200]!r} is not among the bot's files. "
            + (f"Did you mean {close[0]!r}?" if close else "Check `run`, `build` and `include`.")
        )


def binary_platform(start: bytes) -> str | None:
    if start.startswith(b"\x7fELF"):
        processor = _ELF_PROCESSORS.get(int.from_bytes(start[18:20], "little"), "other")
        return f"{'bsd' if start[7:8] in (bytes([9]), bytes([12])) else 'linux'}-{processor}"
    return "macos" if start.startswith(_MACH_O) else "windows" if start.startswith(b"MZ") else None


def _starter_of(program: str, start: bytes, platform: Platform) -> tuple[str, ...]:
    """A script's #! line names a place on its author's machine, so only its last word is used."""
    line = start.decode("utf-8-sig", errors="replace").replace("\0", "\n").partition("\n")[0]
    if line.startswith("#!"):
        words = [word.rpartition("/")[2] for word in line[2:].split() if "=" not in word]
        words = [word for word in words if word not in ("", "env", "-S")] or ["sh"]
    elif program.lower().endswith(".sh"):
        words = ["sh"]
    else:
        raise ArchiveError(
            f"{program} is neither a program nor a script with a #! line. "
            f'Say in {MANIFEST} what runs it: run = ["python", "bot.py"]'
        )
    return (_interpreter(words[0], platform), *words[1:])
