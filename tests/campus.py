"""A university's OpenID Connect provider and its mail server, both on the loopback."""

import email
import email.policy
import re
from contextlib import contextmanager

import httpx
from aiosmtpd.controller import Controller
from oidc_provider_mock import run_server_in_thread

from tests.deployment.services import free_port


class Provider:
    def __init__(self, url, callback):
        self.url, self.http = url, httpx.Client(base_url=url, trust_env=False)
        client = {"redirect_uris": [callback], "token_endpoint_auth_method": "client_secret_basic"}
        registered = self.http.post("/oauth2/clients", json=client).raise_for_status().json()
        self.env = {
            "ARENA_OIDC_URL": url,
            "ARENA_OIDC_CLIENT_ID": registered["client_id"],
            "ARENA_OIDC_SECRET": registered["client_secret"],
            "ARENA_OIDC_NAME": "Example University",
            "no_proxy": "localhost",
        }

    def knows(self, subject, **claims):
        self.http.put(f"/users/{subject}", json=claims).raise_for_status()


@contextmanager
def provider(site):
    """It checks the client's secret, and sends people back only to `site`."""
    with run_server_in_thread(require_client_registration=True) as server:
        yield Provider(f"http://localhost:{server.server_port}", f"{site}/login/oidc/callback/")


class Mailbox:
    def __init__(self):
        self.port, self.received = free_port(), []
        self.env = {
            "ARENA_SMTP_URL": f"smtp://127.0.0.1:{self.port}",
            "ARENA_MAIL_FROM": "Spades <arena@example.edu>",
        }

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address.startswith("nobody@"):
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
        return "250 OK"

    def to(self, address):
        return [each for each in self.received if each["To"] == address]

    def link_for(self, address):
        return re.search(r"http://\S+", self.to(address)[-1].get_content())[0]

    @contextmanager
    def listening(self):
        server = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="localhost")
        server.start()
        try:
            yield self
        finally:
            server.stop()
