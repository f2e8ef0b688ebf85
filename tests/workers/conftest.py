from tests.web.conftest import new_server, prepared  # noqa: F401
