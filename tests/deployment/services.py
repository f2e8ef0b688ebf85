"""PostgreSQL, Redis, an S3 server and a TLS proxy, each on a loopback port of its own.

scripts/install_test_programs.sh installs them.
"""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from tests.needs import require
from tests.servers import PATIENCE, wait_for

SEARCH_PATH = os.pathsep.join(
    map(
        str,
        [
            Path(sys.executable).parent,
            Path(sys.prefix, "services", "bin"),
            os.environ["PATH"],
            "/usr/sbin",
            *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True),
        ],
    )
)


def program(name):
    found = shutil.which(name, path=SEARCH_PATH)
    require(found, f"{name}, which scripts/install_test_programs.sh installs")
    return found


def free_port():
    """Below the ports that the system hands out, so that it stays free through a restart."""
    while True:
        port = 12000 + secrets.randbelow(20000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def running(module, processes):
    found = []
    for process in processes:
        with suppress(psutil.Error):
            if module in process.cmdline():
                found.append(process)
    return found


def kill_all(processes):
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


class Service:
    """One process, which can be stopped and started again."""

    def __init__(self, command, log, *, env=None, is_ready=lambda: True, **options):
        self._command = [program(command[0]), *map(str, command[1:])]
        self._log, self._is_ready, self._options = log, is_ready, options
        self.env = env or {}
        self.process = None

    def start(self):
        with self._log.open("a") as log:
            self.process = psutil.Popen(
                self._command,
                env=os.environ | self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                **self._options,
            )

        def ready():
            assert self.process.poll() is None, self.log()
            return self._is_ready()

        wait_for(self._command[0], ready, self.log)
        return self

    __enter__ = start

    def __exit__(self, *_):
        self.stop(signal.SIGKILL)

    def family(self):
        with suppress(psutil.Error):
            return [self.process, *self.process.children(recursive=True)]
        return []

    def stop(self, how):
        if how == signal.SIGKILL:
            kill_all(self.family())
        elif self.process.poll() is None:
            self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def log(self):
        return self._log.read_text(errors="replace")


class Postgres(Service):
    def __init__(self, log, port, user, password, name):
        self.url = f"postgres://{user}:{password}@127.0.0.1:{port}/{name}"
        initdb = program("initdb")
        # It refuses to run as root, and another user cannot enter pytest's folders.
        self._folder = Path(tempfile.mkdtemp(prefix="arena-postgres-"))
        runner = {"user": "nobody", "cwd": "/"} if os.geteuid() == 0 else {}
        if runner:
            shutil.chown(self._folder, "nobody")
        data, password_file = self._folder / "data", self._folder / "password"
        password_file.write_text(password)
        password_file.chmod(0o644)
        options = ["--auth=scram-sha-256", "--encoding=UTF8", "--no-locale", "--no-sync"]
        options += [f"--username={user}", f"--pwfile={password_file}"]
        subprocess.run([initdb, *options, data], check=True, capture_output=True, **runner)
        subprocess.run(
            [program("postgres"), "--single", "-D", data, "postgres"],
            input=f"CREATE DATABASE {name}".encode(),
            check=True,
            capture_output=True,
            **runner,
        )
        ask = [program("pg_isready"), "--quiet", "--host=127.0.0.1", f"--port={port}"]
        super().__init__(
            ["postgres", "-D", data, "-h", "127.0.0.1", "-p", port, "-k", ""],
            log,
            is_ready=lambda: subprocess.run(ask).returncode == 0,
            **runner,
        )

    def __exit__(self, *_):
        self.stop(signal.SIGQUIT)
        shutil.rmtree(self._folder)


class S3(Service):
    """SeaweedFS, with one bucket. `settings` is what an arena needs to use it."""

    def __init__(self, folder):
        folder.mkdir()
        key, secret = "arena", secrets.token_hex(16)
        credentials = [{"accessKey": key, "secretKey": secret}]
        identity = {"name": key, "credentials": credentials, "actions": ["Admin", "Read", "Write"]}
        (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        parts = ("master", "volume", "filer", "s3")
        ports = {f"{part}.port{kind}": free_port() for part in parts for kind in ("", ".grpc")}
        self.settings = {
            "ARENA_S3_BUCKET": "arena",
            "ARENA_S3_URL": f"http://127.0.0.1:{ports['s3.port']}",
            "AWS_ACCESS_KEY_ID": key,
            "AWS_SECRET_ACCESS_KEY": secret,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "no_proxy": "127.0.0.1",
        }
        super().__init__(
            [
                *("weed", "server", "-s3", "-dir=.", "-ip=127.0.0.1", "-s3.config=s3.json"),
                *("-master.telemetry=false", "-s3.port.iceberg=0", "-master.volumeSizeLimitMB=64"),
                *("-volume.minFreeSpace=10MiB", "-volume.max=32"),
                *("-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock"),
                *(f"-{name}={port}" for name, port in ports.items()),
            ],
            folder / "log",
            is_ready=lambda: answers(ports["s3.port"]),
            cwd=folder,
        )

    def __enter__(self):
        self.start().client().create_bucket(Bucket="arena")
        return self

    def client(self):
        import boto3
        from botocore.config import Config

        return boto3.client(
            "s3",
            endpoint_url=self.settings["ARENA_S3_URL"],
            aws_access_key_id=self.settings["AWS_ACCESS_KEY_ID"],
            aws_secret_access_key=self.settings["AWS_SECRET_ACCESS_KEY"],
            region_name=self.settings["AWS_DEFAULT_REGION"],
            config=Config(proxies={}, defaults_mode="legacy"),
        )

    def names(self):
        return {each["Key"] for each in self.client().list_objects_v2(Bucket="arena")["Contents"]}


def tls_proxy(folder, port, location):
    """nginx around a `location` block. Clients should trust the folder's certificate.pem."""
    folder.mkdir()
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=arena"
    request += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    subprocess.run([program("openssl"), *request.split()], cwd=folder, check=True)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; events {}\n"
        f"http {{ access_log off; {' '.join(f'{kind}_temp_path {kind};' for kind in kinds)}\n"
        f"server {{ listen 127.0.0.1:{port} ssl;\n"
        f"ssl_certificate certificate.pem; ssl_certificate_key key.pem;\n{location}}} }}"
    )
    command = ["nginx", "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
    return Service(command, folder / "log", is_ready=lambda: answers(port))
