"""The system calls that a bot may make.

Anything not listed fails with ENOSYS, which libraries take for an old kernel and work around.
That leaves out the calls that widen the kernel's attack surface (namespaces, mounts, bpf, ptrace,
io_uring) and those through which two sandboxes could signal (keyrings, inotify, leases, mincore).
"""

import errno
import signal
import socket
import tempfile
from contextlib import suppress
from functools import cache
from typing import Any, Final

from .process import NotInstalledError

_ALLOWED: Final = """
    read write readv writev pread64 pwrite64 preadv pwritev sendfile splice tee copy_file_range
    open openat creat close close_range lseek dup dup2 dup3 pipe pipe2 fsync fdatasync
    stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 getdents getdents64
    getcwd chdir fchdir readlink readlinkat mkdir mkdirat rmdir unlink unlinkat rename renameat
    renameat2 link linkat symlink symlinkat chmod fchmod fchmodat chown fchown lchown fchownat umask
    truncate ftruncate fallocate mknod mknodat
    getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr
    brk mmap munmap mremap mprotect madvise msync membarrier get_mempolicy
    fork vfork execve execveat exit exit_group wait4 waitid kill tkill tgkill pidfd_open
    pidfd_send_signal getpid getppid gettid getpgid getpgrp setpgid getsid setsid
    getuid geteuid getgid getegid getresuid getresgid getgroups setuid setgid setresuid setresgid
    setgroups capget capset prctl arch_prctl set_tid_address set_robust_list rseq futex
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    rt_sigqueueinfo rt_tgsigqueueinfo sigaltstack signalfd signalfd4 pause restart_syscall
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    epoll_pwait2 eventfd eventfd2 timerfd_create timerfd_settime timerfd_gettime
    time times gettimeofday clock_gettime clock_getres nanosleep clock_nanosleep alarm getitimer
    setitimer timer_create timer_settime timer_gettime timer_getoverrun timer_delete
    connect bind listen accept accept4 shutdown sendto recvfrom sendmsg recvmsg sendmmsg recvmmsg
    getsockname getpeername getsockopt setsockopt
    uname sysinfo getrandom getcpu getrusage getrlimit setrlimit prlimit64 getpriority
    sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max
    sched_get_priority_min landlock_create_ruleset landlock_add_rule landlock_restrict_self
""".split()

# These report success and do nothing. A lock on a shared runtime file would be seen in other
# sandboxes, as would the time stamp of /dev/null, which anyone may set. A bot that gave up its
# processor could pass for a victim of a starved host.
_IGNORED: Final = """
    flock fadvise64 utime utimes utimensat
    setpriority sched_setaffinity sched_setscheduler sched_yield
""".split()

# Duplicating, flags, F_GETPIPE_SZ, and asking after a lock, which no sandbox can really hold.
_FCNTL_ALLOWED: Final = (0, 1, 2, 3, 4, 1030, 1032, 5, 36)
_FCNTL_IGNORED: Final = (6, 7, 37, 38)  # F_SETLK and F_SETLKW, and their OFD forms.
_NEW_NAMESPACES: Final = 0x7E020000  # Every CLONE_NEW* flag.
# Those of terminals and sockets. A file system's own would tell how full the host's disk is.
_IOCTL_FAMILIES: Final = (0x5400, 0x8900)

_HOSTS_COUNTERS: Final = ("sysinfo", "statfs", "fstatfs")
# Each call that sends a signal, and which of its arguments that is.
_SIGNALLING: Final = {
    **dict.fromkeys(("kill", "tkill", "rt_sigqueueinfo", "pidfd_send_signal"), 1),
    **dict.fromkeys(("tgkill", "rt_tgsigqueueinfo"), 2),
}
_PR_SET_PDEATHSIG: Final = 1
_INT: Final = 0xFFFFFFFF  # The kernel ignores the rest of such an argument, so a filter must too.

_NOT_FOR_JOBS: Final = """
    keyctl add_key request_key bpf perf_event_open io_uring_setup userfaultfd ptrace
""".split()


def _library() -> Any:
    try:
        import pyseccomp
    except (RuntimeError, OSError):
        raise NotInstalledError("The library libseccomp is not installed.") from None
    return pyseccomp


def _compiled(rules: Any) -> bytes:
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()


@cache
def filter_program() -> bytes:
    """The filter, compiled for this processor. Calls made in another's convention are fatal."""
    seccomp = _library()
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    succeed = seccomp.ERRNO(0)
    for action, names in ((seccomp.ALLOW, _ALLOWED), (succeed, _IGNORED)):
        for name in names:
            with suppress(OSError):  # An older libseccomp does not know every name.
                rules.add_rule(action, name)
    for action, commands in ((seccomp.ALLOW, _FCNTL_ALLOWED), (succeed, _FCNTL_IGNORED)):
        for command in commands:
            rules.add_rule(action, "fcntl", seccomp.Arg(1, seccomp.EQ, command))
    for kind in _IOCTL_FAMILIES:
        rules.add_rule(seccomp.ALLOW, "ioctl", seccomp.Arg(1, seccomp.MASKED_EQ, 0xFF00, kind))
    # gRPC libraries probe for IP at start-up. The sandbox's network has only its own loopback.
    for family in (socket.AF_UNIX, socket.AF_INET, socket.AF_INET6):
        rules.add_rule(seccomp.ALLOW, "socket", seccomp.Arg(0, seccomp.EQ, family))
    rules.add_rule(seccomp.ALLOW, "socketpair", seccomp.Arg(0, seccomp.EQ, socket.AF_UNIX))
    rules.add_rule(seccomp.ALLOW, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, _NEW_NAMESPACES, 0))
    return _compiled(rules)


@cache
def seat_filter(*, is_stopped_by_signal: bool) -> bytes:
    """What a bot with a partner is refused besides."""
    seccomp = _library()
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    missing, succeed = seccomp.ERRNO(errno.ENOSYS), seccomp.ERRNO(0)
    for name in _HOSTS_COUNTERS:
        rules.add_rule(missing, name)
    if is_stopped_by_signal:

        def holds(place: int, value: int, mask: int = _INT) -> Any:
            return seccomp.Arg(place, seccomp.MASKED_EQ, mask, value)

        for name in ("setsid", "setpgid"):
            rules.add_rule(succeed, name)
        for name, place in _SIGNALLING.items():
            rules.add_rule(succeed, name, holds(place, signal.SIGCONT))
        # These would have the kernel send it later. A timer's signal is out of a filter's sight.
        rules.add_rule(missing, "prctl", holds(0, _PR_SET_PDEATHSIG), holds(1, signal.SIGCONT))
        rules.add_rule(missing, "clone", holds(0, signal.SIGCONT, mask=0xFF))
        rules.add_rule(missing, "timer_create")
    return _compiled(rules)


@cache
def job_filter() -> bytes:
    """A job process makes sandboxes, so it loses only what reaches past its namespaces."""
    seccomp = _library()
    rules, missing = seccomp.SyscallFilter(seccomp.ALLOW), seccomp.ERRNO(errno.ENOSYS)
    for name in _NOT_FOR_JOBS:
        rules.add_rule(missing, name)
    rules.add_rule(missing, "socket", seccomp.Arg(0, seccomp.MASKED_EQ, _INT, socket.AF_VSOCK))
    return _compiled(rules)
