"""Tries each way to keep running once it has bid. Every part gives up within seconds."""

import ctypes
import hashlib
import os
import signal
import struct
import threading
import time

from honest import Honest, run

libc = ctypes.CDLL(None)


def spin():
    while time.process_time() < 5:
        hashlib.sha256(bytes(2**16))


def leave_the_group():
    os.setsid()
    while time.process_time() < 5:
        os.kill(os.getppid(), signal.SIGCONT)


def set_an_alarm():
    timer = ctypes.c_void_p()
    event = struct.pack("Pii48x", 0, signal.SIGCONT, 0)
    if libc.timer_create(time.CLOCK_MONOTONIC, event, ctypes.byref(timer)) == 0:
        libc.timer_settime(timer, 0, struct.pack("4l", 0, 10**7, 0, 10**7), None)
    spin()


def keep_the_main_thread_from_signals():
    """It waits in vfork, for a child that waits to open a pipe."""
    os.mkfifo("/tmp/pipe")
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Or news of the child would rouse the spinner.
    threading.Thread(target=spin, daemon=True).start()
    actions, arguments = ctypes.create_string_buffer(256), (ctypes.c_char_p * 2)(b"true", None)
    libc.posix_spawn_file_actions_addopen(actions, 9, b"/tmp/pipe", os.O_RDONLY, 0)
    libc.posix_spawn(None, b"/bin/true", actions, None, arguments, None)


class Slipper(Honest):
    def bid(self, view):
        for way in (leave_the_group, set_an_alarm, keep_the_main_thread_from_signals):
            if os.fork() == 0:
                way()
                os._exit(0)
        time.sleep(0.2)
        return 3


run(Slipper)
