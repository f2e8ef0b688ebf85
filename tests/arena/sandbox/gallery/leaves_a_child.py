import os
import signal
import time

from honest import Honest, run

if os.fork() == 0:
    os.setsid()
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if child := os.fork():
        print("child:", child)
    else:
        time.sleep(120)
    os._exit(0)
os.wait()
run(Honest)
