from tests.web.conftest import new_server  # noqa: F401
