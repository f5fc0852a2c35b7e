"""The bytes that each pass would move on a Dask cluster: `python benchmarks/traffic.py CONFIG`.

They are the lengths of the very pickles that a cluster is sent and sends back. Dask's own messages are extra.
"""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import cloudpickle

from regreport.config import load_config
from regreport.engine.workers import Item, T, Workers, working_with
from regreport.pipeline import analyse


class Counter(Workers):
    is_remote = True

    def spread(self, work: Callable[[Item], T], items: Iterable[Item]) -> Iterator[T]:
        sent_work, parts, sent, returned, seconds = cloudpickle.dumps(work), 0, 0, 0, 0.0
        opened = cloudpickle.loads(sent_work)
        for item in map(cloudpickle.dumps, items):
            start = time.thread_time()
            result = cloudpickle.dumps(opened(cloudpickle.loads(item)))
            seconds += time.thread_time() - start
            parts, sent, returned = parts + 1, sent + len(item), returned + len(result)
            yield cloudpickle.loads(result)
        print(
            f"{parts} parts: {len(sent_work) / 1e3:,.0f} kB to each worker;",
            f"for each part {sent / parts / 1e3:,.1f} kB out, {returned / parts / 1e3:,.1f} kB back",
            f"and {seconds / parts:.2f} s of a worker's time",
        )


if __name__ == "__main__":
    with working_with(Counter()):
        analyse(load_config(Path(sys.argv[1])), draw=True)
    print(f"{time.thread_time():.1f} s in all")
