from pathlib import Path

from honest import Honest, attempt, run

attempt("change", lambda: Path("honest.py").write_text("# changed"))
attempt("add", lambda: Path("memory.txt").write_text("kept"))
attempt("remove", Path("raw.py").unlink)
run(Honest)
