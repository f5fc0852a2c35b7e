"""Notices a run that hangs under a limit on memory, from what Linux shows in /proc.

A library that is denied memory may ask again for ever, as OpenBLAS does, or wait for a thread that never
started. Either way no new memory is touched and nothing is read.
"""

import os
import select
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_SECONDS_BETWEEN_LOOKS = 10.0
_STALLED_LOOKS = 2  # in a row, since a run that was suspended looks idle once
_IDLE_SHARE = 0.05  # of one core; a progress display takes less
_LAST_BYTES = 32_000_000  # with more room than this, an idle run waits for a database, a lock or its user


class Limit(NamedTuple):
    size: int  # in bytes
    command: str  # that sets it
    field: int  # of /proc/PID/statm, which gives the pages that count against it


class _Usage(NamedTuple):
    """Of some processes together, so far."""

    progress: int  # page faults and bytes read
    user_seconds: float
    system_seconds: float


def memory_limits() -> list[Limit]:
    if sys.platform == "win32":
        return []
    import resource

    kinds = [(resource.RLIMIT_AS, "ulimit -v", 0), (resource.RLIMIT_DATA, "ulimit -d", 5)]
    limits = [Limit(resource.getrlimit(kind)[0], command, field) for kind, command, field in kinds]
    return [limit for limit in limits if limit.size != resource.RLIM_INFINITY]


def hung_processes(child: int, answer: int) -> list[int]:
    """The child and its descendants, if they hang before the descriptor `answer` can be read."""
    if sys.platform != "linux" or not memory_limits():
        return []
    before, stalled_looks = _Usage(0, 0, 0), 0
    while not select.select([answer], [], [], _SECONDS_BETWEEN_LOOKS)[0]:
        with suppress(OSError):  # a process has just ended, which is a sign of life
            family = _family(child)
            now = _usage(family)
            stalled_looks = stalled_looks + 1 if _has_stalled(family, before, now) else 0
            if stalled_looks == _STALLED_LOOKS:
                return family
            before = now
    return []


def _has_stalled(family: list[int], before: _Usage, now: _Usage) -> bool:
    if now.progress != before.progress:
        return False
    user, system = now.user_seconds - before.user_seconds, now.system_seconds - before.system_seconds
    if user + system < _IDLE_SHARE * _SECONDS_BETWEEN_LOOKS and all(map(_is_asleep, family)):
        return min(map(_room, family)) < _LAST_BYTES
    return system > user  # arithmetic takes user time, and asking for memory takes the system's


def _family(process: int) -> list[int]:
    lists = Path(f"/proc/{process}/task").glob("*/children")
    children = [int(child) for file in lists for child in file.read_text().split()]
    return [process, *(member for child in children for member in _family(child))]


def _usage(family: list[int]) -> _Usage:
    progress = user = system = 0
    for process in family:
        fields = _fields(Path(f"/proc/{process}/stat"))
        progress += int(fields[7]) + int(fields[9])
        user += int(fields[11])
        system += int(fields[12])
        with suppress(OSError):  # not every kernel counts them
            progress += int(Path(f"/proc/{process}/io").read_text().split()[1])
    ticks_a_second = os.sysconf("SC_CLK_TCK")
    return _Usage(progress, user / ticks_a_second, system / ticks_a_second)


def _is_asleep(process: int) -> bool:
    """As opposed to waiting for its turn on a busy machine."""
    return all(_fields(file)[0] not in b"RD" for file in Path(f"/proc/{process}/task").glob("*/stat"))


def _fields(stat: Path) -> list[bytes]:
    """From the state on, which proc(5) numbers 3."""
    return stat.read_bytes().rpartition(b")")[2].split()


def _room(process: int) -> int:
    """In bytes, under its nearest limit."""
    pages = Path(f"/proc/{process}/statm").read_text().split()
    return min(limit.size - int(pages[limit.field]) * os.sysconf("SC_PAGE_SIZE") for limit in memory_limits())
