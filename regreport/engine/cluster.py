"""The workers of a Dask cluster. They are sent the very functions that this machine's threads would run."""

import asyncio
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, wait
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from importlib import metadata
from typing import Any
from uuid import uuid4

import cloudpickle
import psutil
from distributed import Client, Future, KilledWorker
from threadpoolctl import threadpool_limits

from regreport.engine.workers import Item, T, Workers, working_with
from regreport.errors import EnvironmentFailure, Refusal
from regreport.progress import Progress

SECONDS_TO_CONNECT = 10
SECONDS_WITHOUT_WORKERS = 300
_SECONDS_BETWEEN_CHECKS = 5
_FEWEST_TASKS_AHEAD = 16
_DECIDE_THE_NUMBERS = ("regreport", "numpy", "scipy", "pyarrow")


class Cluster(Workers):
    is_remote = True

    def __init__(self, client: Client, progress: Progress | None = None) -> None:
        super().__init__(progress)
        self._client: Any = client  # Dask annotates little of it
        self._reasons_given: set[str] = set()

    def distribute(self, work: Callable[[Item], T], items: Iterable[Item]) -> Iterator[T]:
        """A task depends on nothing but its bytes, so Dask repeats whatever a lost worker had."""
        sent_work = self._submit(bytes, cloudpickle.dumps(work))
        most_running = self._tasks_ahead()
        running: deque[tuple[Item, Future[Any]]] = deque()
        for count, item in enumerate(items, start=1):
            if count % most_running == 0:  # the cluster may have grown
                most_running = self._tasks_ahead()
            task = self._submit(_perform, _versions(), sent_work, cloudpickle.dumps(item))
            running.append((item, task))
            if len(running) >= most_running:  # or results would pile up behind a slow item
                yield self._result(work, *running.popleft())
        while running:
            yield self._result(work, *running.popleft())

    def expect_all_rows(self, reason: str, size: int) -> None:
        need = f"With {reason}, every row must be in this machine's memory, whatever the cluster has"
        memory = psutil.virtual_memory().total
        if size > memory:
            raise Refusal(
                f"{need}. That takes about {size / 1e9:,.0f} GB, and there are {memory / 1e9:,.0f}. "
                "Change the model, or run it on a larger machine."
            )
        if reason not in self._reasons_given:
            self._reasons_given.add(reason)
            self.progress.note(f"Note: {need}.")

    def _tasks_ahead(self) -> int:
        with _cluster_failures():
            threads = sum(self._client.nthreads().values())
        return max(4 * threads, _FEWEST_TASKS_AHEAD)

    def _submit(self, function: Callable[..., bytes], *arguments: object) -> "Future[Any]":
        with _cluster_failures(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")  # scattered data dies with its worker
            return self._client.submit(function, *arguments, key=f"regreport-{uuid4().hex}")

    def _result(self, work: Callable[[Item], T], item: Item, task: Any) -> T:
        with _cluster_failures():
            result = self._wait(task)
        if not isinstance(result, Exception):
            return cloudpickle.loads(result)
        if isinstance(result, KilledWorker):
            raise EnvironmentFailure("One task ended several Dask workers, perhaps for lack of memory.")
        with working_with(Workers()):
            work(item)  # raises a fault of the data or the config, as a run without Dask would
        raise EnvironmentFailure(
            "A Dask worker failed at something that this machine can do. Each needs the same packages, "
            f"and the same files at the same paths. It said: {result}"
        )

    def _wait(self, task: Any) -> bytes | Exception:
        """What the task returned or raised. Neither its work nor its download has a time limit."""
        gathering = self._client.gather(task, asynchronous=True)
        download = asyncio.run_coroutine_threadsafe(gathering, self._client.loop.asyncio_loop)
        try:
            while not wait([download], _SECONDS_BETWEEN_CHECKS).done:
                self._require_a_worker()
            return download.result()
        except Exception as error:
            if task.status == "error":
                return error
            raise
        finally:
            download.cancel()

    def _require_a_worker(self) -> None:
        """Dask itself would wait for ever for one."""
        try:
            self._client.wait_for_workers(1, timeout=SECONDS_WITHOUT_WORKERS)
        except TimeoutError:
            message = f"The Dask scheduler has had no worker for {SECONDS_WITHOUT_WORKERS} seconds."
            raise EnvironmentFailure(message) from None


@contextmanager
def connected(address: str, progress: Progress | None = None) -> Iterator[Cluster]:
    advice = "--scheduler takes an address such as tcp://HOST:8786"
    if not address.strip():  # Dask would look elsewhere for one
        raise Refusal(f"{advice}, and this one is empty.")
    try:
        client: Any = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (ValueError, TypeError) as error:
        raise Refusal(f"{advice} ({error}).") from None
    except OSError:
        raise EnvironmentFailure(f"No Dask scheduler answers at {address}.") from None
    try:
        yield Cluster(client, progress)
    finally:
        with suppress(OSError):
            client.close()


@contextmanager
def _cluster_failures() -> Iterator[None]:
    try:
        yield
    except (OSError, CancelledError) as error:
        raise EnvironmentFailure(f"The Dask scheduler was lost before the run finished. {error}") from None


@cache
def _versions() -> str:
    return ", ".join(f"{name} {metadata.version(name)}" for name in _DECIDE_THE_NUMBERS)


def _perform(versions: str, work: bytes, item: bytes) -> bytes:
    """On a worker."""
    if versions != _versions():
        raise EnvironmentFailure(f"It has {_versions()}, and not {versions}.")
    with working_with(Workers()):
        return cloudpickle.dumps(_opened(work)(cloudpickle.loads(item)))


@lru_cache(maxsize=1)
def _opened(work: bytes) -> Callable[[Any], Any]:
    function = cloudpickle.loads(work)
    # For good: a task that lifted the limit at its end would lift it for its neighbours too.
    threadpool_limits(1, "blas")
    return function
