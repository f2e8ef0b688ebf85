"""Schemathesis calls every route of the API as its schema allows, and as it does not."""

import sys

import pytest

from tests.commands import arena, write_bot
from tests.end_to_end.installs import run
from tests.servers import Server

# So that requests reach past "not found".
KNOWN = """[parameters]
"path.slug" = "open"
"path.owner" = "grace"
"path.name" = "bot"
"path.number" = 1
"""


@pytest.mark.full
def test_the_schema_is_valid_and_true(tmp_path, sandbox):
    """On a server of its own, since it closes seasons and makes tournaments."""
    server = Server(tmp_path, "--workers", 1).use_short_games()
    server.admin("spectacular", "--validate", "--fail-on-warn")
    token = server.add_user("grace", "--staff")
    with server:
        arena("submit", write_bot(tmp_path / "bot"), env=server.as_user(token))
        server.admin("ladder", "open", "--pause")
        plan = {"name": "open", "format": "swiss", "pairs": 1, "options": {"max_hands": 1}}
        plan["entrants"] = ["grace/bot", "house/random"]
        server.request("POST", "tournaments/", token, json=plan).raise_for_status()
        (tmp_path / "schemathesis.toml").write_text(KNOWN)
        run(
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/v1/schema/"),
            *("--header", f"Authorization: Token {token}", "--request-timeout", 60),
            *("--max-examples", 10, "--generation-deterministic", "--suppress-health-check=all"),
            # No schema can say that a file must be a bot, so a well-formed request may be refused.
            *("--exclude-checks", "positive_data_acceptance"),
            # That would revoke the token. tests/web covers it.
            *("--exclude-method", "DELETE"),
            cwd=tmp_path,
        )
    assert "Traceback" not in server.log()
