import hashlib
import threading
import time

from honest import Honest, run


def spin():
    while time.process_time() < 10:
        hashlib.sha256(bytes(2**16))  # Hashing lets go of the interpreter's lock.


class Spinner(Honest):
    def bid(self, view):
        for _ in range(2):
            threading.Thread(target=spin, daemon=True).start()
        return 3


run(Spinner)
