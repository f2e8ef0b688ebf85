import sys
from pathlib import Path

from honest import Honest, attempt, run

for path in sys.argv[1:]:
    attempt("read", Path(path).read_text)
run(Honest)
