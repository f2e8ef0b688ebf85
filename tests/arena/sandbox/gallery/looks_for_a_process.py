import os
import sys
from pathlib import Path

from honest import Honest, attempt, run

pid = int(sys.argv[1])
attempt("see", lambda: "canary-process" in Path(f"/proc/{pid}/cmdline").read_text())
attempt("signal", lambda: os.kill(pid, 0))
run(Honest)
