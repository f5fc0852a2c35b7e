"""A page with its fonts, plots and logo, as HTML and as PDF: a report, or an index."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Protocol

from regreport.config import config_yaml
from regreport.features.changes.baseline import ATTACHMENT
from regreport.render.data_files import baseline_json, results_json
from regreport.render.fonts import embed_fonts, link_fonts
from regreport.render.logo import Logo
from regreport.render.pdf import Attachment, Enclosures, Manuscript, Typesetter
from regreport.render.plots import PagePlots
from regreport.report.grammar import keep_words_whole
from regreport.report.r_code.script import R_SCRIPT, r_code
from regreport.report.typefaces import lacking, spell_out
from regreport.report.wording import Wording
from regreport.results.root import Results


class Page(Protocol):
    plots: PagePlots
    fingerprint: str
    run_time: str

    def html(self, on_screen: bool) -> str: ...


@dataclass(frozen=True)
class PageFiles:
    page: Page
    wording: Wording
    logo: Logo | None

    @property
    def _logo_text(self) -> str:
        return self.logo.text if self.logo else ""

    def html(self) -> bytes:
        page = embed_fonts(self._with_font_note(self.page.html(on_screen=True)), self._logo_text)
        return self.page.plots.put_into(page).encode()

    def pdf(
        self,
        attachments: Callable[[], Sequence[Attachment]],
        typesetter: Typesetter,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> bytes:
        """`meanwhile` is other work, to be done while the typesetter paints the pages."""
        page, plots = spell_out(self._with_font_note(self.page.html(on_screen=False))), self.page.plots
        page, fonts = link_fonts(keep_words_whole(page), self._logo_text)

        def enclosures() -> Enclosures:
            attached = [*attachments()]
            if self.logo:  # so that the pages can be made again from the PDF and the data
                attached.append(Attachment(self.logo.name, self.logo.content, "Supplement"))
            return Enclosures(*plots.fonts(), plots.images(), attached)

        manuscript = Manuscript(page, fonts | plots.frames(), self.page.fingerprint, self.page.run_time)
        return typesetter(manuscript, enclosures, meanwhile)

    def _with_font_note(self, page: str) -> str:
        if not (missing := lacking(page)):
            return page
        note = self.wording.say("html.font_note", code=f"[U+{ord(missing[0]):04X}]")
        return page.replace("</body>", f'<p class="font-note">{escape(note)}</p></body>', 1)


def report_attachments(
    results: Results, wording: Wording, data: tuple[str, bytes] | None
) -> list[Attachment]:
    attachments = [
        Attachment("config.yaml", config_yaml(results.config).encode(), "Source"),
        Attachment("results.json", results_json(results, wording), "Data"),
        Attachment(R_SCRIPT, r_code(results).encode(), "Supplement"),
    ]
    if results.baseline:
        attachments.append(Attachment(ATTACHMENT, baseline_json(results.baseline), "Source"))
    if data:
        attachments.append(Attachment(*data, "Source"))
    return attachments
