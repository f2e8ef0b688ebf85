"""Schemathesis calls every route of the API as its schema allows, and as it does not."""

import pytest
import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import settings
from schemathesis.specs.openapi.checks import positive_data_acceptance

from spades_web.accounts.tokens import issue_token
from spades_web.ladders.refitting import refit_changed
from spades_web.ladders.seasons import close_season
from tests.web.cast import accepted, played, version
from tests.web.site.visiting import play_out, staff, tournament, with_real_replay

KNOWN = {"slug": "open", "owner": "grace", "name": "bot", "number": 1}


def test_the_schema_is_valid(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema")


@pytest.fixture
def api_schema(new_server):
    signals = (request_started, request_finished)
    for signal in signals:  # As Django's own test client does, to keep the test's transaction.
        signal.disconnect(close_old_connections)
    staff()
    match = with_real_replay(played(accepted("grace/bot"), version("house/novice"), "ab"), {})
    close_season(match.ladder)
    play_out(tournament(slug="open", entrants=["grace/bot", "house/novice", "house/random"]))
    refit_changed()
    yield schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())
    for signal in signals:
        signal.connect(close_old_connections)


schema = schemathesis.pytest.from_fixture("api_schema")


@schema.parametrize()
@settings(max_examples=8)
def test_no_fault_is_found(case):
    user = staff()
    user.tokens.all().delete()
    headers = {"Authorization": f"Token {issue_token(user, 'test')}"}
    # A schema cannot say that a bot must exist, so a well-formed request may still be refused.
    options = {"headers": headers, "excluded_checks": [positive_data_acceptance]}
    case.call_and_validate(**options)
    if case.path_parameters and case.meta.generation.mode.is_positive:
        case.path_parameters = {name: KNOWN.get(name, 1) for name in case.path_parameters}
        case.call_and_validate(**options)
