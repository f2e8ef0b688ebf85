"""On PYTHONPATH, this takes from Python the modules and names that Windows lacks."""

import os
import signal
import socket
import sys

# These choose their code by the system's name, which stays Linux.
import platformdirs  # noqa: F401
import psutil  # noqa: F401

# So does numpy, which on Linux calls `os.uname` unless it is told this.
os.environ["NUMPY_MADVISE_HUGEPAGE"] = "0"

for module in "fcntl grp pwd pty pyseccomp resource syslog termios tty".split():
    sys.modules[module] = None

for owner, names in {
    os: """chown fchmod fchown fork getegid geteuid getgid getloadavg getpgid getuid killpg mkfifo
        nice pread pwrite sched_getaffinity setsid uname wait4 O_NOFOLLOW O_NONBLOCK""",
    # SIGKILL stays for psutil, which on Windows does without it.
    signal: "alarm pause pthread_sigmask setitimer SIGALRM SIGHUP SIGPIPE SIGQUIT SIGSTOP",
    socket: "AF_UNIX",
}.items():
    for name in names.split():
        if hasattr(owner, name):
            delattr(owner, name)
