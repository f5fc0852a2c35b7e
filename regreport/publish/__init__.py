"""Put a run's files into a folder: all of them or none, and never beside those of another analysis."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from filelock import FileLock

from regreport.errors import EnvironmentFailure, Refusal
from regreport.publish.ownership import (
    SUPERSEDED,
    group_folders,
    is_own,
    must_be_kept,
    replaced_files,
    shelves,
    stale_files,
)
from regreport.publish.transaction import Transaction

__all__ = ["group_folders", "new_file", "publish", "publish_beside"]

LOCK = ".regreport-lock"


def publish(
    folder: Path,
    files: Mapping[str, bytes],
    fingerprint: str,
    inputs: Iterable[Path],
    keeps_replaced: bool = False,
) -> list[Path]:
    """Write `files`, whose names may start with a group's folder. With groups, index.json is among them.

    The run that they replace moves to superseded/ if it failed, and with `keeps_replaced` in any case.
    """
    with _writing_in(folder) as transaction:
        stale = stale_files(folder, files, fingerprint)
        _protect(inputs, [folder / name for name in (*files, *stale)])
        replaced = replaced_files(folder, files, fingerprint, keeps_replaced)
        return _commit(transaction, folder, files, stale + replaced)


def publish_beside(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """Write files that belong to no one analysis, and leave any report in the folder as it is."""
    with _writing_in(folder) as transaction:
        _protect([], [folder / name for name in files])
        return _commit(transaction, folder, files, [])


@contextmanager
def new_file(path: Path) -> Iterator[TextIO]:
    """A text file, open for writing, with its line ends left as written. It never replaces another."""
    try:
        with path.open("x", encoding="utf-8", newline="") as file:
            yield file
    except FileExistsError:
        raise Refusal(f"{path} already exists and was left as it is. Rename or remove it first.") from None
    except OSError as error:
        raise EnvironmentFailure(f"{path} cannot be written: {error.strerror}.") from None


def _commit(
    transaction: Transaction, folder: Path, files: Mapping[str, bytes], outgoing: list[str]
) -> list[Path]:
    kept = outgoing + [name for name in files if must_be_kept(folder / name)]
    shelf = _free_shelf(folder)
    transaction.commit(files, moves={name: f"{shelf}/{name}" for name in kept})
    return [folder / name for name in files]


@contextmanager
def _writing_in(folder: Path) -> Iterator[Transaction]:
    try:
        with _alone_in(folder):
            transaction = Transaction(folder)
            transaction.settle()  # whatever a killed run left
            yield transaction
    except (FileExistsError, NotADirectoryError):
        raise Refusal(
            f"A file stands where {folder}, or a folder in it, should be. Choose another folder with --out."
        ) from None
    except OSError as error:
        problem = f"The report cannot be written to {folder}: {error.strerror or error}."
        raise EnvironmentFailure(problem + _about_blocking_file(error)) from None


def _about_blocking_file(error: OSError) -> str:
    file = Path(error.filename2 or error.filename or "")  # of a rename, the second is the one in the way
    if not isinstance(error, PermissionError) or not os.path.isfile(file):  # noqa: PTH113 (it never raises)
        return ""
    return f" If {file} is open in another program, close it and run again."


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / LOCK):
        try:
            yield
        finally:
            # Safe only while it is held: a waiter that gets a deleted lock file tries again.
            # Windows refuses here, and filelock deletes the file there itself.
            with suppress(PermissionError):
                (folder / LOCK).unlink()


def _protect(inputs: Iterable[Path], targets: list[Path]) -> None:
    sources = [source for source in inputs if source.exists()]
    for target in filter(Path.exists, targets):
        if target.is_dir():
            raise Refusal(f"{target} is a folder, where a file is to be written. Move it, or use --out.")
        for source in sources:
            inside = source.resolve() in target.resolve().parents
            if target.samefile(source) or (inside and not is_own(target)):
                raise Refusal(
                    f"{target} is an input of this run, and writing the report would replace it. "
                    "Choose another folder with --out, or read from a copy."
                )


def _free_shelf(folder: Path) -> str:
    """After all the others, so that each run keeps a folder to itself and their order shows."""
    taken = shelves(folder)
    if not taken:
        return SUPERSEDED
    last = max([1, *(int(shelf.name) for shelf in taken[1:])])
    return f"{SUPERSEDED}/{last + 1}"
