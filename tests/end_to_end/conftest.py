import pytest

from tests.end_to_end.installs import built_wheel, installed
from tests.servers import Server


def pytest_itemcollected(item):
    """One process runs all those that share a server."""
    is_apart = item.path.name in ("test_slow_uploads.py", "test_class.py", "test_course.py")
    item.add_marker(pytest.mark.xdist_group(item.path.stem if is_apart else "end to end"))


@pytest.fixture(scope="package")
def server(tmp_path_factory, sandbox):
    """From a wheel. Its games are short, its ladder is paused, and its slow bots are retired."""
    folder = tmp_path_factory.mktemp("host")
    commands = installed(folder / "venv", built_wheel(folder), borrow_dependencies=True)
    server = Server(folder, "--workers", 1, command=[commands / "arena"]).use_short_games("--pause")
    server.staff = server.add_user("grace", "--staff")
    with server:
        for bot in ("search", "champion"):
            server.request("POST", f"bots/house/{bot}/retire/", server.staff).raise_for_status()
        yield server
    assert "Traceback" not in server.log()
