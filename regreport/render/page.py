"""report.html and index.html. The PDF is report.html under its print style sheet."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from regreport.config import Config
from regreport.document import numbers, outline
from regreport.document.formulas import formula_html
from regreport.document.sections import groups
from regreport.document.structure import Document
from regreport.document.wording import Wording
from regreport.document.writer import TextWriter, Writer
from regreport.findings import Fact
from regreport.render import templating
from regreport.render.columns import column_shares
from regreport.results import Results
from regreport.results.plain import plain, stored_form
from regreport.results.record import GroupIndex

if TYPE_CHECKING:
    from regreport.document.plots import Figure

CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def report_html(
    results: Results, wording: Wording, figures: Mapping[str, "Figure"], logo: str | None = None
) -> str:
    w = Writer(results, wording, {name: figure.picture for name, figure in figures.items()})
    generator = f"regreport {results.provenance.versions.get('regreport', '')}".strip()
    context = {"generator": generator, "logo": logo, "results": stored_form(results)}
    return _render("report.html", w, results.config, outline.report(w), **context)


def index_html(index: GroupIndex, config: Config, wording: Wording, logo: str | None = None) -> str:
    w = TextWriter(wording)
    document = groups.index_document(w, index, config)
    context = {
        "generator": "regreport",
        "logo": logo,
        "parts": document.sections[0].blocks,
        "index": plain(index),
    }
    return _render("index.html", w, config, document, **context)


def _render(template: str, w: TextWriter, config: Config, document: Document, **context: Any) -> str:
    counts: Counter[str] = Counter()

    def say(key: str, /, **facts: Fact) -> str:
        return w.say(key, **facts)

    def next_label(kind: str) -> str:
        counts[kind] += 1
        return w.say(f"common.numbered.{kind}", number=counts[kind])

    context |= {
        "masthead": document.masthead,
        "sections": document.sections,
        "fingerprint": document.fingerprint,
        "language": config.language,
        "author": config.author,
        "paper": config.report.paper,
        "page_of_pages": _page_counter(w),
        "say": say,
        "number": numbers.number,
        "next_label": next_label,
        "formula": formula_html,
        "column_shares": column_shares,
        "kind": lambda block: type(block).__name__,
    }
    return CONTROL_CHARACTERS.sub(
        "\ufffd", templating.render(template, w.wording.overrides, context).replace("\r\n", "\n")
    )


def _page_counter(w: TextWriter) -> Markup:
    """The text "Page x of y" as a value for CSS's `content`."""
    text = re.sub(r'["\\<\n]', "", w.say("common.page", page="\x01", pages="\x02"))
    return Markup('"' + text.replace("\x01", '" counter(page) "').replace("\x02", '" counter(pages) "') + '"')
