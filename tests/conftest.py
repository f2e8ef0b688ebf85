import pytest
from hypothesis import HealthCheck, settings

from spades_arena.sandbox.probe import NoSandboxError, open_sandbox
from tests.needs import require
from tests.sizes import ALL_EXAMPLES, FEW_EXAMPLES


def pytest_configure(config):
    settings.register_profile(
        "seeded",
        max_examples=FEW_EXAMPLES if "not full" in config.option.markexpr else ALL_EXAMPLES,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def apart_from_the_users_own(tmp_path_factory):
    """No test reads or writes the logins, approvals or server of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for kind in ("CONFIG", "CACHE", "DATA"):
            patch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
        yield


@pytest.fixture(scope="session")
def sandbox():
    try:
        return open_sandbox()
    except NoSandboxError as error:
        require(False, f"a sandbox ({error})")
