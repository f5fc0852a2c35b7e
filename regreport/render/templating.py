"""Renders templates in Jinja's sandbox, with the user's files in place of the packaged ones."""

import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from types import CodeType
from typing import Any

from jinja2 import BytecodeCache, FunctionLoader, StrictUndefined, TemplateNotFound, TemplateSyntaxError
from jinja2.bccache import Bucket
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from regreport.errors import Refusal
from regreport.findings import Fact
from regreport.report import numbers, texts
from regreport.report.document import Document
from regreport.report.texts import packaged
from regreport.report.writer import TextWriter


class _CompiledTemplates(BytecodeCache):
    """Keeps them for the life of the process, in which each group of `by` has a report."""

    def __init__(self) -> None:
        self._code: dict[str, tuple[str, CodeType | None]] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        checksum, code = self._code.get(bucket.key, ("", None))
        bucket.code = code if checksum == bucket.checksum else None

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.checksum, bucket.code


# How text is escaped is compiled in, so each way has its own.
_COMPILED = {"html": _CompiledTemplates(), "other": _CompiledTemplates()}


def document_context(w: TextWriter, document: Document) -> dict[str, Any]:
    """What the templates of every format are given."""

    def say(key: str, /, **facts: Fact) -> str:
        return w.say(key, **facts)

    return {
        "masthead": document.masthead,
        "sections": document.sections,
        "fingerprint": document.fingerprint,
        "language": w.wording.language,
        "say": say,
        "number": numbers.number,
        "kind": lambda block: type(block).__name__,
    }


def render(
    name: str,
    overrides: Path | None,
    context: Mapping[str, Any],
    escape: Callable[..., Markup] | None = None,
    filters: Mapping[str, Any] | None = None,
) -> str:
    """`context` must hold only plain data and functions: a template may call any public method on it.

    What is printed is escaped for HTML, unless another `escape` is given.
    """
    custom: set[str] = set()

    def load(wanted: str) -> tuple[str, str, None] | None:
        if (source := texts.custom(overrides, wanted)) is not None:
            custom.add(wanted)
        else:
            source = packaged(wanted)
        return None if source is None else (source, wanted, None)

    environment = ImmutableSandboxedEnvironment(
        loader=FunctionLoader(load),
        autoescape=True,
        finalize=escape,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        optimized=False,  # folding constants takes longer than it saves
        bytecode_cache=_COMPILED["other" if escape else "html"],
    )
    environment.globals.update(context)
    environment.filters.update(filters or {})
    try:
        return environment.get_template(name).render()
    except Refusal:
        raise
    except Exception as error:
        if not custom:
            raise
        raise _refusal(error, custom) from None


def _refusal(error: Exception, custom: set[str]) -> Refusal:
    """Names the last line of the user's templates that was running; Jinja puts those in the traceback."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in custom]
    name, line = (frames[-1].filename, frames[-1].lineno or 1) if frames else (", ".join(sorted(custom)), 1)
    if isinstance(error, TemplateNotFound):
        return texts.broken(name, line, f"there is no template '{error.name}'.")
    problem = error.message if isinstance(error, TemplateSyntaxError) else f"{type(error).__name__}: {error}"
    return texts.broken(name, line, f"{str(problem).rstrip('.')}.")
