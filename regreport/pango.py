"""Where the Pango library is, which lays out the PDF's text, and which version of it."""

import ctypes
import os
import sys
from contextlib import suppress
from pathlib import Path

VERSION_FUNCTIONS = {"pango": "pango_version_string", "harfbuzz": "hb_version_string"}

_SHARED_OBJECTS = ("libpango-1.0.so.0", "libpango-1.0.dylib")
_PANGO_DLLS = ("pango-1.0-0.dll", "libpango-1.0-0.dll")  # as conda-forge names it, and as MSYS2 does
_HARFBUZZ_DLLS = ("harfbuzz.dll", "libharfbuzz-0.dll")
_USUAL_FOLDERS = (
    r"C:\msys64\ucrt64\bin",
    r"C:\msys64\mingw64\bin",
    r"C:\Program Files\GTK3-Runtime Win64\bin",
)


def dll_search_settings() -> dict[str, str]:
    """The environment under which WeasyPrint takes all its DLLs from the one folder that holds Pango.

    It knows MSYS2's folders and file names. conda's it finds only on the PATH, which lacks them unless the
    environment is activated, and may lead to another program's first.
    """
    folder = _dll_folder()
    return dict.fromkeys(("WEASYPRINT_DLL_DIRECTORIES", "PATH"), str(folder)) if folder else {}


def library_versions() -> dict[str, str]:
    """Of Pango and the HarfBuzz that it loads, if they are there. Importing WeasyPrint to ask is slow."""
    found = {}
    for file in _library_files():
        for name, function in VERSION_FUNCTIONS.items():
            with suppress(OSError, AttributeError):
                found[name] = ctypes.CFUNCTYPE(ctypes.c_char_p)((function, ctypes.CDLL(file)))().decode()
    return found


def _library_files() -> list[str]:
    """A shared object also gives the functions of those that it loads. A DLL gives only its own."""
    if folder := _dll_folder():
        return [str(file) for name in _PANGO_DLLS + _HARFBUZZ_DLLS if (file := folder / name).is_file()]
    return list(_SHARED_OBJECTS)


def _dll_folder() -> Path | None:
    if sys.platform != "win32":
        return None
    named = os.environ.get("WEASYPRINT_DLL_DIRECTORIES", "").split(";")
    of_conda = Path(sys.base_prefix, "Library", "bin")
    for folder in filter(None, [*named, of_conda, *_USUAL_FOLDERS, *os.get_exec_path()]):
        with suppress(OSError):  # the PATH may name a folder that is not ours to read
            if any(Path(folder, name).is_file() for name in _PANGO_DLLS):
                return Path(folder).absolute()
    return None
