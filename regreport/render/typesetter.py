"""The PDF engine in a process of its own: it starts during the analysis and lays out while plots are drawn.

This is a plain subprocess. multiprocessing would either fork a process that has threads, or run the
caller's script a second time.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from regreport.errors import EnvironmentFailure
from regreport.render.pdf import Enclosures, Manuscript, Typesetter, plain_temporary_folder, typeset

PROGRAM = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import serve; serve(sys.argv[1])"


@contextmanager
def typesetter_for(formats: Collection[str]) -> Iterator[Typesetter]:
    """A stand-in for one call of `typeset`, with the same result. Its process never outlives the block."""
    if "pdf" not in formats:
        yield typeset
        return
    # If it is killed as it starts, a program that it has called to find Pango may still be writing there.
    scratch = TemporaryDirectory(
        prefix="regreport-", dir=plain_temporary_folder(), ignore_cleanup_errors=True
    )
    with scratch as folder, Path(folder, "log").open("wb") as log:
        process = subprocess.Popen(
            [sys.executable, "-c", PROGRAM, folder, *sys.path],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            env=os.environ | {"TMPDIR": folder},  # so that its files go too, even if it is killed
        )
        # A write to the pipe waits for its reader, so a thread does that while this one draws the next plot.
        sender = ThreadPoolExecutor(max_workers=1)
        try:
            yield partial(_delegate, process, sender, Path(folder))
        finally:
            process.kill()
            sender.shutdown(cancel_futures=True)
            process.communicate()


def _delegate(
    process: subprocess.Popen[bytes],
    sender: ThreadPoolExecutor,
    folder: Path,
    manuscript: Manuscript,
    get_enclosures: Callable[[], Enclosures],
    meanwhile: Callable[[], None] = lambda: None,
) -> bytes:
    def send(message: object) -> None:
        sender.submit(_write, process, pickle.dumps(message))

    send(manuscript)
    enclosures = get_enclosures()
    send(replace(enclosures, images=()))
    for image in chain(enclosures.images, [None]):
        send(image)
    meanwhile()
    gc.collect(0)  # the plots have made it due, and this wait is idle
    if process.wait():
        last_words = (folder / "log").read_text("utf-8", "replace").strip().rpartition("\n")[2]
        raise EnvironmentFailure(f"The PDF engine stopped with status {process.returncode}. {last_words}")
    outcome: bytes | EnvironmentFailure = pickle.loads((folder / "outcome").read_bytes())
    if isinstance(outcome, EnvironmentFailure):
        raise outcome
    return outcome


def _write(process: subprocess.Popen[bytes], message: bytes) -> None:
    assert process.stdin
    with suppress(OSError):  # it has stopped, and its outcome or its status will say why
        process.stdin.write(message)
        process.stdin.flush()


def _warm_up() -> None:
    """The engine loads and parses much on first use, which it can do while the model is being fitted."""
    import PIL.Image

    from regreport.render.fonts import link_fonts

    PIL.Image.init()  # WeasyPrint offers each plot to Pillow first
    page, fonts = link_fonts(
        '<html lang="en"><head><title>a</title></head><h1>a</h1><p><u>a</u> a</p></html>'
    )
    typeset(Manuscript(page, fonts, "", "2000-01-01T00:00:00Z"), Enclosures)


def serve(folder: str) -> None:
    gc.disable()
    receive = partial(pickle.load, sys.stdin.buffer)
    outcome: bytes | EnvironmentFailure
    try:
        _warm_up()
        outcome = typeset(receive(), lambda: replace(receive(), images=iter(receive, None)))
    except EnvironmentFailure as failure:
        outcome = failure
    Path(folder, "outcome").write_bytes(pickle.dumps(outcome))
    os._exit(0)  # an orderly exit would first free every box of the layout
