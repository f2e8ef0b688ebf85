"""`arena serve`: from a command line to a running site."""

import errno
import ipaddress
import os
import socket
import time
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Final
from urllib.parse import urlsplit

from spades_arena.data_folder import data_folder, load_settings, make_data_folder
from spades_arena.errors import ArenaError, UsageError

from .parts import command_for
from .settings import public_url

_PARTS: Final = ("web", "scheduler")
_MOST_DEFAULT_WORKERS: Final = 4


@dataclass(frozen=True)
class Options:
    data: Path | None
    host: str
    port: int
    public_url: str | None
    workers: int | None
    only: str | None
    trust_bots: bool


def serve(options: Options) -> None:
    from .supervisor import Supervisor

    load_settings(data_folder(options.data))
    public = _check(options)
    with_site = options.only != "scheduler"
    # Bound here, so that a busy port is reported before anything else is started.
    with _listen(options.host, options.port) if with_site else nullcontext() as listener:
        data = make_data_folder(options.data)
        address = public or (_local_url(listener) if listener else "")
        environment = os.environ | {
            "ARENA_DATA": str(data),
            **({"ARENA_PUBLIC_URL": public} if public else {}),
            "ARENA_LISTEN_HOST": options.host,
            "ARENA_TRUST_BOTS": str(int(options.trust_bots)),
        }
        with (data / "site.lock").open("w") as lock, Supervisor(environment) as supervisor:
            is_first = with_site and _take(lock)
            if options.only is None and not is_first:
                raise ArenaError(
                    f"A server is already running on the data folder {data}. Stop it, choose "
                    "another with --data, or add a worker to it with `arena worker`."
                )
            prepare = ["prepare", f"--site={address * is_first}"]
            prepare += ["--survey"] * (options.only is None)
            supervisor.run_once("set-up", command_for("spades_web.manage", prepare))
            if listener:
                site = command_for("spades_web.site_server", [str(listener.fileno())])
                supervisor.keep_running("site", site, listener.fileno())
            if options.only != "web":
                supervisor.keep_running("scheduler", command_for("spades_workers.scheduler", []))
            for _ in range(_worker_count(options)):
                supervisor.keep_running("worker", command_for("spades_workers.worker", []))
            if listener and not supervisor.stopping:
                # The socket already accepts: a request made now waits for the site to load.
                print(f"Spades Arena is at {address}/", flush=True)
                print(f"Its data is in {data}. Ctrl-C stops it.", flush=True)
            while not supervisor.stopping:
                supervisor.tend()
                time.sleep(0.1)


def _take(lock: IO[str]) -> bool:
    """Commands put the address of the first site on a data folder in their links."""
    import fcntl  # An author's Windows has none, and is told so before this.

    with suppress(BlockingIOError):
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def _check(options: Options) -> str:
    """Returns the public URL, or "" if there is none."""
    if options.only not in (None, *_PARTS):
        raise UsageError(f"--only takes {' or '.join(_PARTS)}. For a worker, run `arena worker`.")
    url = public_url(options.public_url)
    host = urlsplit(url).hostname or options.host
    if options.trust_bots and not (_is_loopback(options.host) and _is_loopback(host)):
        raise UsageError(
            "--trust-bots lets anyone who can reach the site run code as you, so it works only "
            "on the loopback. Drop --host and --public-url, or set up the sandbox: arena doctor"
        )
    return url


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _worker_count(options: Options) -> int:
    if options.workers is not None:
        return options.workers
    return 0 if options.only else min(len(os.sched_getaffinity(0)), _MOST_DEFAULT_WORKERS)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ArenaError(
                f"Port {port} is already in use. Stop what holds it, or choose another with --port."
            ) from None
        cause = str(error.strerror).partition(" (while")[0]
        raise ArenaError(
            f"Could not listen on {host}, port {port}: {cause}. Check --host and --port."
        ) from None
    # The site sets this too, but a connection made while it loads would lose 40 ms on each answer.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
