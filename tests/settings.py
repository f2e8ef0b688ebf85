"""Django's settings for tests that run in this process: the real ones, on a scratch data folder."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if (name.startswith("ARENA_") and name != "ARENA_TEST_STRICT") or name == "DATABASE_URL":
        del os.environ[name]
os.environ["ARENA_DATA"] = tempfile.mkdtemp(prefix="arena-tests-")
atexit.register(shutil.rmtree, os.environ["ARENA_DATA"], ignore_errors=True)

from spades_web.config.settings import *  # noqa: E402, F403

del os.environ["ARENA_DATA"], os.environ["ARENA_TOOLCHAINS"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


ARRIVAL_NOTICE_SECONDS = 0
