"""How local commands and the library start bots: in a sandbox wherever one works."""

from collections.abc import Callable

from spades_arena.data_folder import data_folder
from spades_arena.sandbox.plain import PlainLauncher
from spades_arena.sandbox.probe import NoSandboxError, open_sandbox
from spades_arena.sandbox.process import Launcher
from spades_arena.sandbox.program import Limits


def choose_launcher(sandbox: bool | None, limits: Limits, warn: Callable[[str], None]) -> Launcher:
    """`sandbox` insists if it is True, and declines if it is False."""
    if sandbox is not False:
        try:
            return open_sandbox(limits, [data_folder()], trial="once")
        except NoSandboxError as error:
            if sandbox:
                raise
            warn(f"No sandbox, so bots run with your own rights. {error.cause} See `arena doctor`.")
    return PlainLauncher(limits)
