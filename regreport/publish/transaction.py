"""Change many files of a folder in one instant.

No system call renames several files at once. So each name first becomes a symbolic link that leads through
one switch to its old content. One rename turns the switch to the new content, and the links then give way to
the files themselves. Wherever the process is killed, the folder shows all of the old or all of the new.
"""

import os
import shutil
import stat
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from regreport.features.changes.baseline import LEDGER

WORKSPACE = ".regreport-writing"
_OWNER_ONLY = 0o600


class Transaction:
    """The caller holds the folder's lock."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.workspace = self.folder / WORKSPACE
        self.old = self.workspace / "old"
        self.new = self.workspace / "new"
        self.switch = self.workspace / "switch"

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
        for side in (self.old, self.new):
            for name in _names_under(side):
                _even_if_read_only(Path.unlink, side / name)
        if self.workspace.exists():
            shutil.rmtree(self.workspace)

    def _stage(self, files: Mapping[str, bytes], moves: Mapping[str, str]) -> None:
        self.workspace.mkdir()
        for name, content in files.items():
            earlier = self.folder / name
            staged = self._with_folder(self.new / name, earlier)
            is_private = staged.name == LEDGER
            if is_private:
                staged.touch(_OWNER_ONLY)
            with staged.open("wb") as file:
                if earlier.is_file() and not is_private:
                    _copy_permissions(earlier, staged)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())  # a full network disk may not say so sooner
        for name, new_name in moves.items():
            earlier = self.folder / name
            _duplicate(earlier, self._with_folder(self.new / new_name, earlier))
        for name in {*files, *moves}:
            earlier = self.folder / name
            if earlier.exists():
                _duplicate(earlier, self._with_folder(self.old / name, earlier))

    def _with_folder(self, path: Path, model: Path) -> Path:
        """`path`, with its folder made. A group's folder stays as private as the one that `model` is in."""
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
            if model.parent != self.folder and model.parent.is_dir():
                _copy_permissions(model.parent, path.parent)
        return path

    def _can_link(self) -> bool:
        if os.name != "posix":  # Windows cannot rename over a link to a folder
            return False
        self.old.mkdir(exist_ok=True)
        try:
            self.switch.symlink_to(self.old.name, target_is_directory=True)
        except OSError:
            return False
        return True

    def _turn_switch(self) -> None:
        for name in self._names():
            target = self._with_folder(self.folder / name, self.new / name)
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
        source, target = side / name, self.folder / name
        if source.exists():
            _even_if_read_only(source.replace, self._with_folder(target, source))
        else:
            _even_if_read_only(Path.unlink, target)

    def _prune(self, name: str) -> None:
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):  # it is not empty
                (self.folder / parent).rmdir()

    def _names(self) -> list[str]:
        return sorted(_names_under(self.old) | _names_under(self.new))


def _names_under(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _even_if_read_only(change: Callable[[Path], object], file: Path) -> None:
    """Windows neither replaces nor deletes a read-only file."""
    try:
        change(file)
    except PermissionError:
        if not file.is_file() or (mode := file.stat().st_mode) & stat.S_IWUSR:
            raise
        file.chmod(mode | stat.S_IWUSR)
        try:
            change(file)
        except OSError:
            file.chmod(mode)
            raise


def _copy_permissions(model: Path, path: Path) -> None:
    """The mode, the owning group and, on Linux, the access list."""
    with suppress(OSError):  # some file systems have no permissions
        shutil.copystat(model, path)
    group = model.stat().st_gid
    if group != path.stat().st_gid:
        try:
            os.chown(path, -1, group)
        except OSError:  # what one group was allowed must not pass to another
            path.chmod(stat.S_IMODE(path.stat().st_mode) & ~stat.S_IRWXG)


def _duplicate(source: Path, copy: Path) -> None:
    # On Windows a second name shares the read-only flag, and cannot be deleted while a viewer has the first.
    if os.name == "posix":
        with suppress(OSError):  # not every file system has hard links
            copy.hardlink_to(source.resolve())
            return
    if source.name == LEDGER and not os.access(source, os.R_OK):
        return  # a colleague's, which must not keep the folder from being written
    copy.touch(_OWNER_ONLY)  # until it has the source's permissions
    shutil.copyfile(source, copy)
    shutil.copystat(source, copy)
