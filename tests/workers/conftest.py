import pytest

from spades_web.models.ladders import Ladder
from spades_workers.job_runner import JobRunner
from tests.web.conftest import new_server, prepared  # noqa: F401


@pytest.fixture
def runner(tmp_path, sandbox):
    Ladder.objects.update(rule_options={"max_hands": 1})
    runner = JobRunner()
    runner.name, runner.runs_uploads, runner.scratch = "w1", True, tmp_path
    return runner
