"""The two set-ups, running for real, behind one interface."""

import json
import os
import re
import secrets
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, suppress

import httpx
import psutil
import psycopg

from tests.commands import ARENA, arena
from tests.deployment import compose
from tests.deployment.services import SEARCH_PATH, Postgres, Service, answers, free_port, running
from tests.servers import PATIENCE, Server, is_alive, wait_for

LEASE_SECONDS = 4
SETTINGS = {
    "ARENA_LEASE_SECONDS": str(LEASE_SECONDS),
    "ARENA_VISIBILITY_SECONDS": "1",
    "ARENA_WEB_PROCESSES": "1",
}
QUIET_LADDER = ("ladder", "open", "--pause", "--set", "max_hands=1", "--decision-ms", 1000)


class Deployment(ExitStack):
    """`env` reaches its database, broker and files, and `url` its site."""

    def admin(self, *arguments, **options):
        return arena("admin", *arguments, env=self.env, **options)

    def add_user(self, name):
        return self.admin("adduser", name).stdout.splitlines()[-1]

    request = Server.request

    def meddler(self, *arguments):
        """tests/deployment/meddler.py, as one more process with the server's settings."""
        return psutil.Popen(
            [sys.executable, "-m", "tests.deployment.meddler", *map(str, arguments)],
            env=os.environ | self.env,
            cwd=compose.ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def meddle(self, *arguments):
        with self.meddler(*arguments) as process:
            said, _ = process.communicate(timeout=PATIENCE)
        assert process.returncode == 0
        return json.loads(said)

    def rows(self, query):
        with closing(self._connect()) as database:
            cursor = database.execute(query)
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def match(self, number):
        return self.rows(f"SELECT * FROM matches_match WHERE id = {number}")[0]

    def wait_for(self, what, condition):
        def while_restarting():
            self.restart_the_dead()
            return condition()

        return wait_for(what, while_restarting, lambda: self.log()[-8000:])

    def wait_for_match(self, number, status):
        def reached():
            match = self.match(number)
            assert match["status"] in (status, "queued", "running"), self.log()[-8000:]
            return match if match["status"] == status else None

        return self.wait_for(f"match {number} to be {status}", reached)

    def wait_for_workers(self):
        def ready():
            announced = set(map(int, re.findall(r"Worker \S+:(\d+) is ready", self.log())))
            return len(announced & {each.pid for each in self.parts("spades_workers.worker")}) >= 2

        self.wait_for("two workers", ready)

    def parts(self, module):
        return running(module, self.processes())

    def one_more(self, *arguments):
        return Service([*ARENA, *arguments], self.folder / "more.log", env=self.env)

    def health(self):
        return httpx.get(f"{self.url}/health/", trust_env=False, timeout=PATIENCE)


class Embedded(Deployment):
    """`arena serve`: SQLite, and a folder for a broker."""

    def __init__(self, folder, settings=SETTINGS):
        super().__init__()
        self.folder, self._earlier_logs = folder, ""
        self._server = Server(folder, "--workers", 2, env=settings)
        self.env, self.files = self._server.env, self._server.data / "files"

    def start(self):
        self.admin(*QUIET_LADDER)
        self.url = self.enter_context(self._server).url
        return self

    def _connect(self):
        return sqlite3.connect(self._server.data / "arena.sqlite3", timeout=PATIENCE)

    def leaders(self):
        """The processes that a host starts."""
        return [self._server.process]

    def processes(self):
        with suppress(psutil.Error):
            return [self._server.process, *self._server.process.children(recursive=True)]
        return []

    def restart_the_dead(self):
        """As systemd would. The parts are the supervisor's to restart."""
        if self._server.process.poll() is not None:
            self._earlier_logs = self.log()
            self._server.start()

    def log(self):
        return self._earlier_logs + self._server.log()

    def messages(self):
        return len(list(self._server.data.glob("broker/*.msg")))

    def lose_the_queue(self):
        for message in self._server.data.glob("broker/*.msg"):
            message.unlink(missing_ok=True)


class Cluster(Deployment):
    """The commands, settings and health checks of docker-compose.yml, with no containers.

    Only the addresses, ports and folders are changed, to ones that are this test's own.
    """

    def __init__(self, folder, settings=SETTINGS, *, shared_disk=True):
        super().__init__()
        self.folder, self.files, self._shared_disk = folder, folder / "files", shared_disk
        self._ports = {usual: free_port() for usual in ("5432", "6379", "8000")}
        self.url = f"http://127.0.0.1:{self._ports['8000']}"
        keys = ("ARENA_SECRET_KEY", "POSTGRES_PASSWORD", "REDIS_PASSWORD")
        dot_env = {key: secrets.token_hex(32) for key in keys} | {"ARENA_PUBLIC_URL": self.url}
        self._services = compose.services(folder, dot_env | settings)
        self.env = self._environment("web", "admin")
        self.containers = {}

    def _local(self, text, container):
        text = re.sub(r"(?<=@)(postgres|redis)(?=:)|^0\.0\.0\.0$", "127.0.0.1", text)
        text = re.sub(r"\b(5432|6379|8000)\b(?!\d)", lambda usual: str(self._ports[usual[0]]), text)
        own = self.folder / container
        places = {"/data": own, "/files": self.files if self._shared_disk else own / "files"}
        places["/toolchains"] = own / "toolchains"
        return re.sub(
            r"(?<!\S)/(data|files|toolchains)\b", lambda place: str(places[place[0]]), text
        )

    def _environment(self, service, container):
        given = compose.image_environment() | self._services[service]["environment"]
        return {name: self._local(value, container) for name, value in given.items()}

    def _container(self, service, container, *more, **options):
        command = [self._local(word, container) for word in self._services[service]["command"]]
        env, log = self._environment(service, container), self.folder / f"{container}.log"
        return self.enter_context(Service([*command, *more], log, env=env, **options))

    def is_healthy(self, container):
        service = container.partition("-")[0]
        form, *words = self._services[service]["healthcheck"]["test"]
        command = [self._local(word, container) for word in words]
        done = subprocess.run(
            ["sh", "-c", *command] if form == "CMD-SHELL" else command,
            env=os.environ | self._environment(service, container) | {"PATH": SEARCH_PATH},
            capture_output=True,
        )
        return done.returncode == 0

    def start_services(self):
        given = self._services["postgres"]["environment"]
        login = (given[f"POSTGRES_{part}"] for part in ("USER", "PASSWORD", "DB"))
        postgres = Postgres(self.folder / "postgres.log", self._ports["5432"], *login)
        self.postgres = self.enter_context(postgres)
        self.redis = self._container(
            *("redis", "redis", "--bind", "127.0.0.1", "--port", self._ports["6379"]),
            is_ready=lambda: answers(self._ports["6379"]),
            cwd=self.folder,
        )
        return self

    def start_parts(self):
        replicas = self._services["worker"]["deploy"]["replicas"]
        self.containers["web"] = self._container(
            "web", "web", is_ready=lambda: self.is_healthy("web")
        )
        for name in ("scheduler", *(f"worker-{n}" for n in range(1, replicas + 1))):
            self.containers[name] = self._container(name.partition("-")[0], name)
        return self

    def start(self):
        self.start_services().admin(*QUIET_LADDER)
        return self.start_parts()

    def _connect(self):
        return psycopg.connect(self.postgres.url)

    def leaders(self):
        return [container.process for container in self.containers.values()]

    def processes(self):
        return [each for container in self.containers.values() for each in container.family()]

    def restart_the_dead(self):
        """As `restart: unless-stopped` would."""
        for container in self.containers.values():
            if container.process.poll() is not None:
                container.start()

    def log(self):
        return "".join(container.log() for container in self.containers.values())

    def broker(self):
        import redis

        return redis.Redis.from_url(self.env["ARENA_BROKER_URL"])

    def messages(self):
        with self.broker() as broker:
            return broker.llen("arena")

    def lose_the_queue(self):
        self.redis.stop(signal.SIGKILL)
        self.redis.start()


def wait_until_gone(processes):
    def left():
        return [process for process in processes if is_alive(process)]

    wait_for("processes to end", lambda: not left(), lambda: str(left()))
