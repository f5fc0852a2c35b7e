"""report.html and report.pdf: one page with its fonts, plots and logo."""

from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING

from regreport.config import config_yaml
from regreport.features.changes.baseline import ATTACHMENT
from regreport.plots import catalogue
from regreport.render.data_files import baseline_json, results_json
from regreport.render.fonts import embed_fonts, link_fonts
from regreport.render.logo import read_logo
from regreport.render.page import ReportPage
from regreport.render.pdf import Attachment, Enclosures, Manuscript, Typesetter
from regreport.report.grammar import keep_words_whole
from regreport.report.typefaces import lacking, spell_out
from regreport.report.wording import Wording
from regreport.results.root import Results

if TYPE_CHECKING:
    from regreport.render.files import Extras


class ReportFiles:
    def __init__(self, results: Results, wording: Wording, extras: "Extras") -> None:
        self._results, self._wording, self._extras = results, wording, extras
        self._logo = logo = read_logo(extras.logo) if extras.logo else None
        self._logo_text = logo.text if logo else ""
        planned = catalogue.plan(results, wording)
        self._page = ReportPage(results, wording, planned, logo.uri if logo else None, extras.has_index)

    def html(self) -> bytes:
        page = embed_fonts(self._with_font_note(self._page.html(on_screen=True)), self._logo_text)
        return self._page.plots.put_into(page).encode()

    def pdf(self, typesetter: Typesetter, meanwhile: Callable[[], None]) -> bytes:
        """`meanwhile` is other work, to be done while the typesetter paints the pages."""
        page = spell_out(self._with_font_note(self._page.html(on_screen=False)))
        page, fonts = link_fonts(keep_words_whole(page), self._logo_text)

        def enclosures() -> Enclosures:
            return Enclosures(*self._page.plots.fonts(), self._page.plots.images(), self._attachments())

        provenance = self._results.provenance
        files = fonts | self._page.plots.frames()
        manuscript = Manuscript(page, files, provenance.fingerprint, provenance.run_time)
        return typesetter(manuscript, enclosures, meanwhile)

    def _attachments(self) -> list[Attachment]:
        attachments = [
            Attachment("config.yaml", config_yaml(self._results.config).encode(), "Source"),
            Attachment("results.json", results_json(self._results, self._wording), "Data"),
        ]
        if self._results.baseline:
            attachments.append(Attachment(ATTACHMENT, baseline_json(self._results.baseline), "Source"))
        if self._extras.data:
            attachments.append(Attachment(*self._extras.data, "Source"))
        if self._logo:  # so that the pages can be made again from the PDF and the data
            attachments.append(Attachment(self._logo.name, self._logo.content, "Supplement"))
        return attachments

    def _with_font_note(self, page: str) -> str:
        if not (missing := lacking(page)):
            return page
        note = self._wording.say("html.font_note", code=f"[U+{ord(missing[0]):04X}]")
        return page.replace("</body>", f'<p class="font-note">{escape(note)}</p></body>', 1)
