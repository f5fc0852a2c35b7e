"""report.html and index.html. The PDF is report.html without what only a screen can do."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup

from regreport.config import Config
from regreport.document import outline
from regreport.document.blocks import Heading, Section
from regreport.document.formulas import formula_html
from regreport.document.plots.plot import Plot
from regreport.document.sections import groups
from regreport.document.structure import Document
from regreport.document.wording import Wording
from regreport.document.writer import TextWriter, Writer
from regreport.render import tables, templating
from regreport.render.first_page import chart_height
from regreport.render.plots import PagePlots, plot_address
from regreport.render.terms import Terms
from regreport.results import Results
from regreport.results.plain import plain, stored_form
from regreport.results.record import GroupIndex

CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class ReportPage:
    """One document, as HTML for either medium. Its plots are still placeholders, and it has no fonts."""

    def __init__(
        self,
        results: Results,
        wording: Wording,
        plots: Mapping[str, Plot],
        logo: str | None = None,
        has_index: bool = False,
    ) -> None:
        addresses = {name: plot_address(results.provenance.fingerprint, name) for name in plots}
        pictures = {name: plot.picture(addresses[name], name != "answer") for name, plot in plots.items()}
        self._writer = w = Writer(results, wording, pictures)
        self._document = outline.report(w)
        if chart := plots.get("answer"):
            height = chart_height(chart.height, self._document, results.config.report.paper, logo is not None)
            plots = {**plots, "answer": replace(chart, height=height)}
        by_address = {addresses[name]: plot for name, plot in plots.items()}
        placed = {picture.uri: by_address[picture.uri] for picture in self._document.pictures()}
        self.plots = PagePlots(placed, wording)
        self._context = {
            "generator": f"regreport {results.provenance.versions.get('regreport', '')}".strip(),
            "logo": logo,
            "has_index": has_index,
            "results": stored_form(results),
        }

    def html(self, on_screen: bool) -> str:
        config = self._writer.results.config
        return _render("report.html", self._writer, config, self._document, on_screen, **self._context)


def _references(w: TextWriter, sections: Sequence[Section]) -> dict[str, str]:
    """The words of a link to each section and to each heading that has an anchor."""
    references = {}
    for section in sections:
        references[section.name] = w.say("html.see", number=section.number, title=section.title)
        for block in section.blocks:
            if isinstance(block, Heading) and block.anchor:
                references[block.anchor] = w.say("html.see", number=section.number, title=block.text)
    return references


def index_html(index: GroupIndex, config: Config, wording: Wording, logo: str | None = None) -> str:
    w = TextWriter(wording)
    document = groups.index_document(w, index, config)
    parts = document.sections[0].blocks
    return _render("index.html", w, config, document, logo=logo, parts=parts, index=plain(index))


def history_html(w: TextWriter, config: Config, document: Document) -> str:
    return _render("history.html", w, config, document)


def _render(
    template: str, w: TextWriter, config: Config, document: Document, on_screen: bool = True, **own: object
) -> str:
    counts: Counter[str] = Counter()

    def next_label(kind: str) -> str:
        counts[kind] += 1
        return w.say(f"common.numbered.{kind}", number=counts[kind])

    terms = Terms(w.wording) if on_screen else None
    shared = {
        **templating.document_context(w, document),
        "generator": "regreport",
        "logo": None,
        "has_index": False,
        "references": _references(w, document.sections),
        "author": config.author,
        "paper": config.report.paper,
        "on_screen": on_screen,
        "page_of_pages": _page_counter(w),
        "next_label": next_label,
        "formula": formula_html,
        "explained": terms.explain if terms else str,
        "explain_afresh": terms.forget if terms else str,
        "column_shares": tables.column_shares,
        "decimal_padding": tables.decimal_padding,
        "csv_address": tables.csv_address,
    }
    page = templating.render(template, w.wording.overrides, shared | own)
    return CONTROL_CHARACTERS.sub("\ufffd", page.replace("\r\n", "\n"))


def _page_counter(w: TextWriter) -> Markup:
    """The text "Page x of y" as a value for CSS's `content`."""
    text = re.sub(r'["\\<\n]', "", w.say("common.page", page="\x01", pages="\x02"))
    return Markup('"' + text.replace("\x01", '" counter(page) "').replace("\x02", '" counter(pages) "') + '"')
