"""Redis and S3 as hosts really set them up. Every server here is the test's own."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest

from tests.checkout import ROOT
from tests.commands import ARENA, write_bot
from tests.deployment.services import Service, answers, free_port, program
from tests.servers import Server

pytestmark = pytest.mark.slow


def with_settings(folder, code, **settings):
    start = "from spades_web.config.startup import start_django; start_django()\n"
    env = os.environ | {"ARENA_DATA": str(folder / "data"), "no_proxy": "127.0.0.1"} | settings
    command = [sys.executable, "-c", start + code]
    done = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)
    return done.stdout + done.stderr


def redis(folder, port, *options):
    command = ["redis-server", "--bind", "127.0.0.1", "--save", "", "--requirepass", "right"]
    ready = {"is_ready": lambda: answers(port), "cwd": folder}
    return Service([*command, *options], folder / "redis.log", **ready)


def test_with_a_wrong_redis_password_nothing_looks_well_and_the_author_is_told(tmp_path, sandbox):
    port = free_port()
    env = {"ARENA_BROKER_URL": f"redis://:canary@127.0.0.1:{port}/0", "ARENA_LEASE_SECONDS": "8"}
    server = Server(tmp_path, "--workers", 1, env=env)
    with redis(tmp_path, port, "--port", port), server:
        health = httpx.get(f"{server.url}/health/", trust_env=False, timeout=60)
        assert (health.status_code, health.json()["troubles"]) == (503, ["broker"])
        author = os.environ | server.as_user(server.add_user("ada"))
        submit = [*ARENA, "submit", write_bot(tmp_path / "bot")]
        with subprocess.Popen(submit, env=author, stderr=subprocess.PIPE, text=True) as client:
            try:
                assert any("the broker does not take messages" in line for line in client.stderr)
            finally:
                client.kill()
        assert not list(server.data.glob("*.alive"))
    assert "canary" not in server.log()


def test_a_certificate_is_checked_and_a_private_authority_can_be_given(tmp_path):
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=redis"
    request += " -addext subjectAltName=DNS:localhost -keyout key.pem -out own.pem"
    subprocess.run([program("openssl"), *request.split()], cwd=tmp_path, check=True)
    port, trust = free_port(), f"?ssl_ca_certs={tmp_path / 'own.pem'}"
    tls = "--port 0 --tls-cert-file own.pem --tls-key-file key.pem --tls-auth-clients no".split()

    def tried(host, query=""):
        code = "from spades_web.config.probes import BROKER; print('Passes:', BROKER.passes(60))"
        url = f"rediss://:right@{host}:{port}/0{query}"
        return with_settings(tmp_path, code, ARENA_BROKER_URL=url)

    with redis(tmp_path, port, *tls, "--tls-port", port):
        assert "certificate verify failed: self" in tried("localhost")
        assert "mismatch" in tried("127.0.0.1", trust)
        assert tried("localhost", trust) == "Passes: True\n"


def test_a_store_is_sent_no_checksum_and_no_encoding(tmp_path):
    sent = []

    class Store(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_PUT(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            sent.extend(name.lower() for name in self.headers)
            self.send_response(200)
            self.send_header("Content-Length", "0")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Store) as store:
        threading.Thread(target=store.serve_forever, daemon=True).start()
        said = with_settings(
            tmp_path,
            "import pathlib; from spades_web.config.storage import store\n"
            "print(store('replays/1.json.gz', pathlib.Path('LICENSE')))",
            ARENA_S3_BUCKET="arena",
            ARENA_S3_URL=f"http://127.0.0.1:{store.server_port}",
            AWS_ACCESS_KEY_ID="key",
            AWS_SECRET_ACCESS_KEY="secret",
            AWS_DEFAULT_REGION="us-east-1",
            AWS_EC2_METADATA_DISABLED="true",
        )
        store.shutdown()
    assert said == "replays/1.json.gz\n"
    assert "content-type" in sent
    assert not [name for name in sent if "checksum" in name or name == "content-encoding"]
