"""Generate the Python stubs from the .proto: `python scripts/stubs.py [OUTPUT_FOLDER]`.

A stub refuses any library that is older than its generator, though the code in it has not changed
for years. Those checks are taken out: pyproject.toml states the oldest releases, and
tests/protocol/test_releases.py runs the stubs on them.
"""

import re
import sys
from pathlib import Path

from grpc_tools import protoc

ROOT = Path(__file__).resolve().parents[1] / "protocol"
VERSION_CHECKS = {
    "spades_pb2.py": (
        r"# Protobuf Python Version: .*?\n",
        r"from google.protobuf import runtime_version .*?\n",
        r"_runtime_version.ValidateProtobufRuntimeVersion\(.*?\n\)\n",
    ),
    "spades_pb2_grpc.py": (r"import warnings\n", r"\nGRPC_GENERATED_VERSION = .*?\n    \)\n"),
}


def remove_version_checks(folder: Path) -> None:
    for name, checks in VERSION_CHECKS.items():
        text = (folder / name).read_text()
        for check in checks:
            text, found = re.subn(check, "", text, count=1, flags=re.DOTALL)
            if not found:
                sys.exit(f"{name} no longer has {check}. See what the generator now writes.")
        (folder / name).write_text(text)


if __name__ == "__main__":
    out = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT
    outputs = [f"--{kind}_out={out}" for kind in ("python", "pyi", "grpc_python")]
    if status := protoc.main(["protoc", f"-I{ROOT}", *outputs, "spades_protocol/v1/spades.proto"]):
        sys.exit(status)
    remove_version_checks(out / "spades_protocol" / "v1")
