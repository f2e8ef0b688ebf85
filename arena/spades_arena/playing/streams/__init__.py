"""The gRPC stream to a bot's process, and the clock that it plays on."""

import os

# gRPC reads these when it is first imported. Bots are started by exec, so its fork handlers are
# not needed, and its own log lines would be noise among a match's output.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
