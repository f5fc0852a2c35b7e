"""Finds a template, style sheet or text file: the user's own, or the packaged one."""

from importlib.resources import files
from pathlib import Path

from regreport.errors import Refusal

TEMPLATES_KEY = ("report", "templates")


def packaged(name: str) -> str | None:
    parts = name.split("/")
    if any(part in ("", "..") or "\\" in part or ":" in part for part in parts):
        return None
    file = files("regreport.templates").joinpath(*parts)
    return file.read_text(encoding="utf-8") if file.is_file() else None


def custom(folder: Path | None, name: str) -> str | None:
    if folder is None:
        return None
    path = (folder / name).resolve()
    if not path.is_relative_to(folder.resolve()):
        raise Refusal(f"The template '{name}' lies outside the templates folder. Copy it in.", TEMPLATES_KEY)
    try:
        return path.read_text(encoding="utf-8-sig") if path.is_file() else None
    except UnicodeDecodeError:
        raise Refusal(f"The template '{name}' is not UTF-8. Save it as UTF-8.", TEMPLATES_KEY) from None


def broken(name: str, line: int, problem: str) -> Refusal:
    return Refusal(f"Template {name}, line {line}: {problem}", TEMPLATES_KEY)
