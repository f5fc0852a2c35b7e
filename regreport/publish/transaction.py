"""Change many files of a folder in one instant.

No system call renames several files at once. So each name first becomes a symbolic link that leads through
one switch to its old content. One rename turns the switch to the new content, and the links then give way to
the files themselves. Wherever the process is killed, the folder shows all of the old or all of the new.
"""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

WORKSPACE = ".regreport-writing"


class Transaction:
    """The caller holds the folder's lock."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.workspace = self.folder / WORKSPACE
        self.old, self.new, self.switch = (self.workspace / name for name in ("old", "new", "switch"))

    def commit(self, files: Mapping[str, bytes], moves: Mapping[str, str]) -> None:
        """Write `files`, and give the files that `moves` lists their new names."""
        try:
            self._stage(files, moves)
            if self._can_link():
                self._turn_switch()
            else:
                self._replace_one_by_one()
        finally:
            self.settle()

    def settle(self) -> None:
        """Make plain files of whichever side the switch shows, and clear up. It can be repeated."""
        for name in self._names():
            target = self.folder / name
            if target.is_symlink() and WORKSPACE in target.readlink().parts:
                self._install(self.switch, name)
            self._prune(name)
        if self.workspace.exists():
            shutil.rmtree(self.workspace)

    def _stage(self, files: Mapping[str, bytes], moves: Mapping[str, str]) -> None:
        self.workspace.mkdir()
        for name, content in files.items():
            with _with_parents(self.new / name).open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())  # a full network disk may not say so sooner
        for name, new_name in moves.items():
            _duplicate(self.folder / name, self.new / new_name)
        for name in {*files, *moves}:
            if (self.folder / name).exists():
                _duplicate(self.folder / name, self.old / name)

    def _can_link(self) -> bool:
        self.old.mkdir(exist_ok=True)
        try:
            self.switch.symlink_to(self.old.name, target_is_directory=True)
        except OSError:
            return False
        return os.name == "posix"  # Windows cannot rename over a link to a folder

    def _turn_switch(self) -> None:
        for name in self._names():
            target = _with_parents(self.folder / name)
            self._link(target, os.path.relpath(self.switch / name, target.parent.resolve()))
        self._link(self.switch, self.new.name)

    def _link(self, path: Path, destination: str) -> None:
        draft = self.workspace / "link"
        draft.symlink_to(destination)
        draft.replace(path)

    def _replace_one_by_one(self) -> None:
        done = []
        try:
            for name in self._names():
                self._install(self.new, name)
                done.append(name)
        except BaseException:
            for name in done:
                self._install(self.old, name)
            raise
        finally:
            for name in done:
                self._prune(name)

    def _install(self, side: Path, name: str) -> None:
        if (side / name).exists():
            (side / name).replace(_with_parents(self.folder / name))
        else:
            (self.folder / name).unlink()

    def _prune(self, name: str) -> None:
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):  # it is not empty
                (self.folder / parent).rmdir()

    def _names(self) -> list[str]:
        found = (path.relative_to(side) for side in (self.old, self.new) for path in _files_under(side))
        return sorted({path.as_posix() for path in found})


def _files_under(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file()]


def _with_parents(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _duplicate(source: Path, copy: Path) -> None:
    try:
        _with_parents(copy).hardlink_to(source.resolve())
    except OSError:  # not every file system has hard links
        shutil.copy2(source, copy)
