"""A bid takes it 0.3 s of CPU time, in ten parts."""

import os
import sys
import threading
import time

from honest import Honest, run


def itself():
    until = time.thread_time() + 0.03
    while time.thread_time() < until:
        pass


def threads():
    thread = threading.Thread(target=itself)
    thread.start()
    thread.join()


def children():
    if not os.fork():
        itself()
        os._exit(0)
    os.wait()


class Thinker(Honest):
    def bid(self, view):
        for _ in range(10):
            globals()[sys.argv[1]]()
        return 3


run(Thinker)
