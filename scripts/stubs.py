"""Generate the Python stubs from the .proto: `python scripts/stubs.py [OUTPUT_FOLDER]`."""

import sys
from pathlib import Path

from grpc_tools import protoc

ROOT = Path(__file__).resolve().parents[1] / "protocol"

if __name__ == "__main__":
    out = sys.argv[1] if len(sys.argv) > 1 else ROOT
    outputs = [f"--{kind}_out={out}" for kind in ("python", "pyi", "grpc_python")]
    sys.exit(protoc.main(["protoc", f"-I{ROOT}", *outputs, "spades_protocol/v1/spades.proto"]))
