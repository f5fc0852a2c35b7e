"""report.html and index.html. The PDF is report.html without what only a screen can do."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup, escape

from regreport.config import Config
from regreport.plots.style import Plot
from regreport.render import tables, templating
from regreport.render.first_page import chart_height
from regreport.render.pagination import for_paper
from regreport.render.plots import PagePlots, plot_address
from regreport.report import outline
from regreport.report.blocks import Heading, Lesson, Section
from regreport.report.document import Document
from regreport.report.formulas import formula_html
from regreport.report.grammar import HANGUL
from regreport.report.index.layout import IndexLayout
from regreport.report.page_one import evidence
from regreport.report.wording import Wording
from regreport.report.writer import TextWriter, Writer
from regreport.results.index import Index
from regreport.results.plain import plain, stored_form
from regreport.results.root import Results

CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

# A user's copy of 0.2.0's print.css leaves the page numbers of the contents to us.
UNNUMBERED_CONTENTS, NUMBERED_CONTENTS = "content: '000'", "content: target-counter(attr(href), page)"

ANCHOR = re.compile(r'<[^<>]* id="([^"]*)"')

TERM = Markup('<span class="term" tabindex="0" data-meaning="{meaning}">{words}</span>')
GLOSS = re.compile(r" ?\((.*)\)$")  # Residual (e); 유의확률(p값, p-value)


def composed(
    results: Results, wording: Wording, plots: Mapping[str, Plot], has_logo: bool
) -> tuple[Writer, Document, dict[str, Plot]]:
    """The report, with the plots that it shows by their addresses. The chart is fitted to page 1."""
    addresses = {name: plot_address(results.provenance.fingerprint, name) for name in plots}
    pictures = {name: plot.picture(addresses[name], name != "answer") for name, plot in plots.items()}
    w = Writer(results, wording, pictures)
    document = outline.report(w)
    if chart := plots.get("answer"):
        height = chart_height(chart.height, document, results.config.report.paper, has_logo)
        plots = {**plots, "answer": replace(chart, height=height)}
    by_address = {addresses[name]: plot for name, plot in plots.items()}
    return w, document, {picture.uri: by_address[picture.uri] for picture in document.pictures()}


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
        self._writer, self._document, placed = composed(results, wording, plots, logo is not None)
        w = self._writer
        self.plots = PagePlots(placed, wording)
        self.fingerprint, self.run_time = results.provenance.fingerprint, results.provenance.run_time
        self._context = {
            "generator": f"regreport {results.provenance.versions.get('regreport', '')}".strip(),
            "logo": logo,
            "has_index": has_index,
            "to_index": w.say("html.all_outcomes" if results.config.outcome else "html.all_groups"),
            "lead_evidence": evidence.of_lead(w),
            "results": stored_form(results),
        }

    def html(self, on_screen: bool) -> str:
        config = self._writer.results.config
        document = self._document if on_screen else for_paper(self._writer, self._document)
        page = _render("report.html", self._writer, config, document, on_screen, **self._context)
        references = _references(self._writer, document.sections)
        anchors = set(ANCHOR.findall(page))
        if not anchors.issuperset(references):  # a user's template may leave out what a link leads to
            reached = {anchor: words for anchor, words in references.items() if anchor in anchors}
            context = self._context | {"references": reached}
            page = _render("report.html", self._writer, config, document, on_screen, **context)
        return page.replace(UNNUMBERED_CONTENTS, NUMBERED_CONTENTS)


def _references(w: TextWriter, sections: Sequence[Section]) -> dict[str, str]:
    """The words of a link to each section, and to each heading and lesson that has an anchor."""
    references = {}
    for section in sections:
        references[section.name] = w.say("html.see", number=section.number, title=section.title)
        for block in section.blocks:
            if isinstance(block, Heading) and block.anchor:
                references[block.anchor] = w.say("html.see", number=section.number, title=block.text)
            elif isinstance(block, Lesson) and block.anchor:
                references[block.anchor] = w.say("html.see_lesson")
    return references


class IndexPage:
    """As `ReportPage`. Each medium links to the reports in its own format."""

    def __init__(self, index: Index, wording: Wording, logo: str | None = None) -> None:
        self._index, self._layout, self._logo = index, IndexLayout(index, wording), logo
        self.fingerprint, self.run_time = index.fingerprint, self._layout.first.provenance.run_time
        chart, address = self._layout.overview.chart, plot_address(index.fingerprint, "index")
        self._picture = chart.picture(address, is_numbered=False) if chart else None
        self.plots = PagePlots({address: chart} if chart else {}, wording)

    def html(self, on_screen: bool) -> str:
        document = self._layout.document(self._picture, "report.html" if on_screen else "report.pdf")
        own = {"logo": self._logo, "parts": document.sections[0].blocks, "index": plain(self._index)}
        return _render("index.html", self._layout.w, self._index.config, document, on_screen, **own)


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


class Terms:
    """Each term is marked once, until `forget` is called."""

    def __init__(self, wording: Wording) -> None:
        self._meanings: dict[str, str] = {}
        for name in wording.names("glossary"):
            for spelling in _spellings(wording.say(f"glossary.{name}.term")):
                self._meanings[spelling.lower()] = wording.say(f"glossary.{name}.text")
        longest_first = "|".join(map(re.escape, sorted(self._meanings, key=len, reverse=True)))
        # A Korean term runs on into its particle, and an English one into its plural.
        self._pattern = re.compile(rf"(?<![\w-])({longest_first})s?(?![a-z-])", re.IGNORECASE)
        self._explained: set[str] = set()

    def explain(self, text: str) -> Markup:
        pieces, start = [], 0
        for found in self._pattern.finditer(text):
            meaning = self._meanings.get(found[1].lower())
            if meaning and meaning not in self._explained:
                self._explained.add(meaning)
                pieces += [escape(text[start : found.start()]), TERM.format(meaning=meaning, words=found[0])]
                start = found.end()
        return Markup().join([*pieces, text[start:]])

    def forget(self) -> str:
        self._explained.clear()
        return ""


def _spellings(term: str) -> list[str]:
    gloss = GLOSS.search(term)
    others = gloss[1].split(", ") if gloss else []
    return [GLOSS.sub("", term), *filter(HANGUL.search, others)]
