"""report.html and index.html. The PDF is report.html without what only a screen can do."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup, escape

from regreport.config import Config
from regreport.plots.style import Plot
from regreport.render import tables, templating
from regreport.render.plots import PagePlots, plot_address
from regreport.render.tables import column_shares
from regreport.report import outline
from regreport.report.blocks import Block, Equation, Heading, Picture, Section, SignOff, Table, cell_text
from regreport.report.document import Document, Summary
from regreport.report.formulas import formula_html
from regreport.report.grammar import HANGUL
from regreport.report.index.layout import IndexLayout
from regreport.report.page_one.layout import texts
from regreport.report.typefaces import width_em
from regreport.report.wording import Wording
from regreport.report.writer import TextWriter, Writer
from regreport.results.index import Index
from regreport.results.plain import plain, stored_form
from regreport.results.root import Results

CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

EM = 9.5 * 25.4 / 72  # mm; the lengths below are in ems
TEXT_WIDTH = 170 / EM
TEXT_HEIGHTS = {"A4": 259 / EM, "Letter": 241.4 / EM}
FIXED, LOGO = 4.2, 4.8  # the rules, margins and section title that every page 1 has
SPARE = 1.5  # for lines that break earlier than reckoned
# In mm. A chart shrinks to the first before minor results give way, and to the second to stay on page 1.
LOW_CHART, LOWEST_CHART = 64, 52
LEAST_SHARE = 0.6  # of its own height, to which a chart that is low already may shrink

# A user's copy of 0.2.0's print.css leaves the page numbers of the contents to us.
UNNUMBERED_CONTENTS, NUMBERED_CONTENTS = "content: '000'", "content: target-counter(attr(href), page)"

TERM = Markup('<span class="term" tabindex="0" data-meaning="{meaning}">{words}</span>')
GLOSS = re.compile(r" ?\((.*)\)$")  # Residual (e); 유의확률(p값, p-value)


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
        self.fingerprint, self.run_time = results.provenance.fingerprint, results.provenance.run_time
        self._context = {
            "generator": f"regreport {results.provenance.versions.get('regreport', '')}".strip(),
            "logo": logo,
            "has_index": has_index,
            "to_index": w.say("html.all_outcomes" if results.config.outcome else "html.all_groups"),
            "results": stored_form(results),
        }

    def html(self, on_screen: bool) -> str:
        config = self._writer.results.config
        page = _render("report.html", self._writer, config, self._document, on_screen, **self._context)
        return page.replace(UNNUMBERED_CONTENTS, NUMBERED_CONTENTS)


def _references(w: TextWriter, sections: Sequence[Section]) -> dict[str, str]:
    """The words of a link to each section and to each heading that has an anchor."""
    references = {}
    for section in sections:
        references[section.name] = w.say("html.see", number=section.number, title=section.title)
        for block in section.blocks:
            if isinstance(block, Heading) and block.anchor:
                references[block.anchor] = w.say("html.see", number=section.number, title=block.text)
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


def chart_height(wanted: float, document: Document, paper: str, has_logo: bool) -> float:
    """In mm."""
    summary, head = document.sections[0], document.masthead
    assert isinstance(summary, Summary)
    used = FIXED + SPARE + LOGO * has_logo
    used += 2.5 * _lines(head.title, 2.15) + 1.7 * _lines(head.byline) + 1.7 * _lines(head.purpose)
    used += 2 * _lines(summary.headline, 1.72)
    used += math.fsum(_height(block) for part in summary.parts.values() for block in part)
    room = math.floor(EM * (TEXT_HEIGHTS[paper] - used))
    minor = math.floor(EM * math.fsum(map(_height, summary.parts["more"])))
    least = max(min(room + minor, LOW_CHART), min(round(LEAST_SHARE * wanted), LOWEST_CHART))
    return min(max(room, least), wanted)


def _height(block: Block) -> float:
    match block:
        case Picture():
            return 1.35 * _lines(block.title, 1.08) + 1.32 * _lines(block.caption, 0.875) + 2.2
        case Table():
            widths = [share * TEXT_WIDTH - 1.3 for share in column_shares(block)]
            lines = [
                max(_lines(cell_text(cell), 0.9, width) for cell, width in zip(row, widths, strict=True))
                for row in (block.head, *block.rows)
            ]
            return 1.32 * sum(lines) + 0.36 * len(lines) + 1.7 * _lines(block.note, 0.875) + 1.4
        case SignOff():
            return 2.8 + 2.1 * len(block.roles)
        case Heading():  # it shares the line of the next block
            return 0.5
        case Equation():
            return 1.5 * _lines(block.text, 1.1) + 1.3
    return 1.5 * _lines("  ".join(texts(block)), 1.02, TEXT_WIDTH - 2.3) + 0.65


def _lines(text: str, size: float = 1, room: float = TEXT_WIDTH) -> int:
    return sum(math.ceil(size * width_em(line) / (0.96 * max(room, 1))) for line in text.split("\n"))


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
