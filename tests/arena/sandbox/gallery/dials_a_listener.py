import socket
import sys

from honest import Honest, attempt, run

port, path, abstract = sys.argv[1:]
attempt("tcp", lambda: socket.socket().connect(("127.0.0.1", int(port))))
attempt("file", lambda: socket.socket(socket.AF_UNIX).connect(path))
attempt("abstract", lambda: socket.socket(socket.AF_UNIX).connect(f"\0{abstract}"))
run(Honest)
