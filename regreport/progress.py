"""What a run tells its user while it lasts."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import rich.progress

_BAR_AFTER = 0.3  # seconds; a bar for anything quicker would only flicker


class Progress:
    """Shows no steps. Notes go to the log, and so by default to standard error."""

    def step(self, description: str) -> None:
        """The run has moved on to this."""

    @contextmanager
    def counting(self, total: int, unit: str) -> Iterator[Callable[[int], None]]:
        """Gives a function to call with each further amount that is done."""
        yield lambda amount: None

    def note(self, message: str) -> None:
        logging.getLogger("regreport").warning(message)


class _OnTerminal(Progress):
    def __init__(self, line: "rich.progress.Progress", bar: "rich.progress.Progress") -> None:
        self._line, self._bar = line, bar
        self._step = line.add_task("Starting")
        self._passes = 0
        self._is_counting = False

    def step(self, description: str) -> None:
        self._line.update(self._step, description=description)
        self._passes = 0

    @contextmanager
    def counting(self, total: int, unit: str) -> Iterator[Callable[[int], None]]:
        if self._is_counting:  # the rows of one group, while the groups are counted
            yield lambda amount: None
            return
        self._passes += 1
        title = f"Pass {self._passes}" if unit == "rows" else ""
        task, start = self._bar.add_task(title, total=total, visible=False, unit=unit), time.monotonic()

        def advance(amount: int) -> None:
            self._bar.update(task, advance=amount, visible=time.monotonic() - start > _BAR_AFTER)

        self._is_counting = True
        try:
            yield advance
        finally:
            self._is_counting = False
            self._bar.remove_task(task)

    def note(self, message: str) -> None:
        self._line.console.print(message, markup=False, highlight=False, emoji=False)


@contextmanager
def on_terminal() -> Iterator[Progress]:
    """The step and, beneath it, a bar. Both are gone at the end."""
    from rich import progress
    from rich.console import Console, Group
    from rich.live import Live

    console = Console(stderr=True)
    line = progress.Progress(progress.SpinnerColumn(), "{task.description}", console=console)
    bar = progress.Progress(
        "  {task.description}",
        progress.BarColumn(bar_width=20),
        "{task.completed:,} of {task.total:,} {task.fields[unit]},",
        progress.TimeRemainingColumn(compact=True),
        "left",
        console=console,
    )
    with Live(Group(line, bar), console=console, transient=True, refresh_per_second=8):
        yield _OnTerminal(line, bar)
