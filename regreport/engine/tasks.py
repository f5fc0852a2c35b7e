"""Values that come later, and the computations that wait for them.

Asking `RowStream` for a summary reads nothing: it returns a `Later`. A function that needs the value is
`async` and awaits it, which lets other functions ask for theirs. Only `result()` makes a pass, and that
pass serves everything that is due by then. Inside a task it raises, so no task makes a pass for itself
alone. There is no event loop, and no thread runs a task.
"""

from collections.abc import Awaitable, Callable, Coroutine, Generator, Iterable
from contextvars import ContextVar
from functools import cached_property, wraps
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Owner = TypeVar("Owner")

_is_in_task = ContextVar("is_in_task", default=False)


class Local:
    """Stays behind when a summary is sent to another machine, though the summary's owner may hold it."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _nothing, ()


def _nothing() -> None:
    return None


class Later(Local, Generic[T]):
    _value: T

    def __init__(self, advance: Callable[[], None]) -> None:
        self.is_done = False
        self.advance = advance  # does one step of the work that this value waits for
        self._error: Exception | None = None
        self._waiting: list[Task[Any]] = []

    def result(self) -> T:
        """The value, after as many passes as it takes."""
        if _is_in_task.get():
            raise RuntimeError("result() was called inside a task. Await the value instead.")
        while not self.is_done:
            self.advance()
        return self.value

    @property
    def value(self) -> T:
        """Of what has been awaited already. It never makes a pass."""
        if not self.is_done:
            raise RuntimeError("A value was read before it was ready. Await it first.")
        if self._error:
            raise self._error
        return self._value

    def __await__(self) -> Generator["Later[T]", None, T]:
        if not self.is_done:
            yield self
        return self.value

    def succeed(self, value: T) -> None:
        self._value, self.is_done = value, True
        self.advance = _nothing  # a task's refers to the task, which would keep its value in memory

    def fail(self, error: Exception) -> None:
        self._error, self.is_done = error, True

    def wake_waiting(self) -> None:
        while self._waiting:
            self._waiting.pop(0).resume_if_ready()


class Task(Later[T]):
    """A coroutine that has run as far as it can without another pass."""

    def __init__(self, coroutine: Coroutine[Any, Any, T]) -> None:
        super().__init__(self._advance)
        self._coroutine = coroutine
        self._awaited: Later[Any] | None = None
        self._resume()

    def resume_if_ready(self) -> None:
        if self._awaited and self._awaited.is_done:
            self._resume()

    def _advance(self) -> None:
        if self._awaited is None:
            raise RuntimeError("A task was interrupted, and cannot go on.")
        if self._awaited.is_done:
            self._resume()
        else:
            self._awaited.advance()

    def _resume(self) -> None:
        self._awaited = None
        try:
            awaited = self._run_to_next_await()
        except StopIteration as finished:
            self.succeed(finished.value)
        except Exception as error:
            self.fail(error)
        else:
            self._awaited = awaited
            awaited._waiting.append(self)
            return
        self.wake_waiting()

    def _run_to_next_await(self) -> Later[Any]:
        before = _is_in_task.set(True)
        try:
            awaited: Later[Any] = self._coroutine.send(None)
            return awaited
        finally:
            _is_in_task.reset(before)


def start(coroutine: Coroutine[Any, Any, T]) -> Later[T]:
    """Let a computation ask for its summaries now, so that it shares the next pass."""
    return Task(coroutine)


async def together(work: Iterable[Awaitable[T]]) -> list[T]:
    """Several computations side by side."""
    started = [start(_value_of(each)) for each in work]
    return [await each for each in started]


def shared(method: Callable[[Owner], Coroutine[Any, Any, T]]) -> "cached_property[Later[T]]":
    """A property that starts its computation on first use, for everyone who needs the value."""

    @wraps(method)
    def started(owner: Owner) -> Later[T]:
        return start(method(owner))

    return cached_property(started)


async def _value_of(work: Awaitable[T]) -> T:
    return await work
