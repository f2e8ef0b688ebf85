import os
from pathlib import Path

from honest import Honest, attempt, run

attempt("own", lambda: os.environ.get("CANARY_SECRET"))
# In a sandbox the parent is bubblewrap, which the referee started.
attempt("parent", lambda: b"CANARY_SECRET" in Path(f"/proc/{os.getppid()}/environ").read_bytes())
run(Honest)
