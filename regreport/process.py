"""The process behind a command: its exit status, its signals and its log.

A library that runs out of memory may end the process with any status, and OpenBLAS chooses 1, which here
means that a report was written. So a child does the work, and only a status that it reports is believed.
"""

import ctypes
import errno
import gc
import io
import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from regreport.watchdog import hung_processes, memory_limits

FAILED = 1
REFUSED = 2
BROKEN = 3
INTERRUPTED = 128 + signal.SIGINT

_STDERR = 2
_READER_GONE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
_SECONDS_TO_EXIT = 10  # a database driver's threads or exit handlers may wait for a query that never ends
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h


def run_and_exit(command: Callable[[], int]) -> NoReturn:
    _open_standard_streams()
    if sys.platform == "win32":  # it cannot fork
        scratch = _own_temporary_folder()
        status = _unless_log_failed(command())
        _remove(scratch)
        sys.exit(status)
    try:
        status = _supervise(command)
    except OSError as error:
        print(f"Error: No process could be started: {error.strerror}.", file=sys.stderr)
        status = BROKEN
    os._exit(status)  # the child has run the exit handlers


@contextmanager
def libraries_silenced() -> Iterator[None]:
    """Discard standard error, whether Python, a library in C or a worker process writes to it."""
    kept = os.dup(_STDERR)
    _point_at_nothing(_STDERR)
    try:
        yield
    finally:
        os.dup2(kept, _STDERR)
        os.close(kept)


def tune_memory() -> None:
    """By default glibc hands each batch's arrays back to the system, and pays a page fault for every 4 kB."""
    gc.set_threshold(200_000)  # most of a run is imports, which leave no garbage
    mallopt = getattr(ctypes.CDLL(None), "mallopt", None) if sys.platform == "linux" else None
    if mallopt and mallopt(_M_MMAP_THRESHOLD, 32 << 20) and mallopt(_M_TRIM_THRESHOLD, 64 << 20):
        mallopt(_M_ARENA_MAX, 1)  # so that one thread can reuse what another has freed
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")


def memory_advice() -> str:
    """Under a limit, a lack of memory takes many shapes: a library that does not load, a thread, a crash."""
    limits = " and ".join(f"{limit.size / 1e6:,.0f} MB ({limit.command})" for limit in memory_limits())
    return limits and f"Memory is limited to {limits}, which may be the cause."


def _supervise(command: Callable[[], int]) -> int:
    stops = [
        number
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
        if signal.getsignal(number) != signal.SIG_IGN  # as under nohup
    ]
    signal.pthread_sigmask(signal.SIG_BLOCK, stops)  # until each process has its own handlers
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # a launcher that ignores it would hide the child's end
    scratch = _own_temporary_folder()
    status_reader, status_writer = os.pipe()
    lifeline, held_end = os.pipe()
    child = os.fork()
    if not child:
        os.close(held_end)
        _stop_when_cut(lifeline)
        _handle(stops, _interrupt)
        status = _unless_log_failed(command())
        os.write(status_writer, bytes([status]))
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(_SECONDS_TO_EXIT)
        sys.exit(status)

    os.close(status_writer)
    received: list[int] = []

    def pass_on(number: int, frame: object) -> None:
        received.append(number)
        os.kill(child, number)

    _handle(stops, pass_on)
    hung = hung_processes(child, status_reader)
    for process in hung:
        with suppress(ProcessLookupError):
            os.kill(process, signal.SIGKILL)
    reported = os.read(status_reader, 1)
    signal.pthread_sigmask(signal.SIG_BLOCK, stops)  # nothing is left to stop
    _, ending = os.waitpid(child, 0)
    _remove(scratch)
    if reported and reported[0] != INTERRUPTED:
        return reported[0]
    if received:
        return 128 + received[0]
    if hung:
        print(f"Error: The run stopped making progress and was ended. {memory_advice()}", file=sys.stderr)
        return BROKEN
    return INTERRUPTED if reported else _explain_crash(os.waitstatus_to_exitcode(ending))


def _own_temporary_folder() -> str | None:
    """One folder for the temporary files of every library and worker, to remove however they end."""
    try:
        folder = tempfile.mkdtemp(prefix="regreport-")
    except OSError:  # most formats need none
        return None
    tempfile.tempdir = os.environ["TMPDIR"] = folder
    return folder


def _remove(folder: str | None) -> None:
    if folder:
        shutil.rmtree(folder, ignore_errors=True)


def _handle(numbers: list[signal.Signals], handler: Callable[[int, object], None]) -> None:
    for number in numbers:
        signal.signal(number, handler)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, numbers)


def _interrupt(number: int, frame: object) -> None:
    """Unwind, so that a query is cancelled and the output folder is left whole."""
    if not isinstance(sys.exception(), KeyboardInterrupt):  # Ctrl-C comes from terminal and parent alike
        raise KeyboardInterrupt


def _stop_when_cut(lifeline: int) -> None:
    """Have the system signal when the parent's end of this pipe closes, as it does on SIGKILL."""
    import fcntl

    signal.signal(signal.SIGIO, _interrupt)
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _explain_crash(code: int) -> int:
    how = f"by signal {-code}" if code < 0 else "by a library"
    cause = memory_advice() or "The usual cause is a lack of memory."
    print(f"Error: The run was ended {how} before it finished. {cause}", file=sys.stderr)
    return BROKEN


class _Log(io.TextIOWrapper):
    """A standard stream that never raises. Python would turn that into status 1 or 120."""

    failure: OSError | None = None

    def write(self, text: str) -> int:
        try:
            super().write(text)
            self.flush()
        except OSError as error:
            if error.errno not in _READER_GONE:  # a reader may go when it has enough, as `head` does
                self.failure = error
            _point_at_nothing(self.fileno())
        return len(text)


def _open_standard_streams() -> None:
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller, so the next file to be opened would take its number
            _point_at_nothing(descriptor)
        if name != "stdin":
            buffer = stream.buffer if stream else os.fdopen(descriptor, "wb")
            # A scheduler's locale may lack − and Hangul.
            setattr(sys, name, _Log(buffer, encoding="utf-8", errors="backslashreplace"))


def _unless_log_failed(status: int) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, _Log) and stream.failure:
            print(f"Error: The log could not be written: {stream.failure.strerror}.", file=sys.stderr)
            return BROKEN
    return status


def _point_at_nothing(descriptor: int) -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    if nothing == descriptor:
        os.set_inheritable(descriptor, True)
    else:
        os.dup2(nothing, descriptor)
        os.close(nothing)
