"""Section 1: as much of the summary as fits on one page, and a picture."""

from dataclasses import replace

from regreport.document import measure
from regreport.document.blocks import Block, Bullets, Equation, Notice, Paragraph, Picture, Table
from regreport.document.masthead import masthead
from regreport.document.sections.summary import Allowance, statements
from regreport.document.writer import Blocks, Writer

PICTURE_MM = 66.0
SMALLEST_SCALE = 0.72
HEADING_MM = 12.0
MOST_PLOTTED = 13

ROOMY = Allowance(sentences=12, findings=6, criteria=12, terms=10, has_picture=True, has_extras=True)

# From the fullest page to the barest; the first that fits is used.
ALLOWANCES = (
    replace(ROOMY, lists_checks=True, merges_levels=False),
    replace(ROOMY, lists_checks=True),
    ROOMY,
    *(
        Allowance(most, findings=4, criteria=10, terms=terms, has_picture=True)
        for most in (12, 10, 8, 7, 6, 5, 4, 3)
        for terms in (6, 4)  # a sentence is worth more than a line of the equation
    ),
    *(Allowance(most, findings=4, criteria=10, terms=6) for most in (10, 8, 6, 5, 4, 3)),
    Allowance(sentences=4, findings=3, criteria=6, terms=4, label_em=14),
    Allowance(sentences=3, findings=3, criteria=6, terms=4, label_em=14),
    Allowance(sentences=3, findings=2, criteria=4, terms=3, label_em=14, text_em=190),
    Allowance(sentences=2, findings=2, criteria=2, terms=2, label_em=14, text_em=135),
    Allowance(sentences=1, findings=1, criteria=1, terms=2, label_em=14, text_em=85),
    Allowance(sentences=1, findings=1, criteria=1, terms=2, label_em=14, text_em=40),
)


def section(w: Writer) -> Blocks:
    page = measure.PAGE_HEIGHT_MM[w.results.config.report.paper]
    room = page - masthead(w, w.results.config, w.results.provenance).height_mm() - HEADING_MM
    picture = _picture(w)
    for allowance in ALLOWANCES:
        written = statements(_with_short_labels(w, allowance.label_em), allowance)
        blocks = [_clipped(block, allowance.text_em) for block in written if block]
        spare = room - measure.height_mm(blocks)
        fitted = _fitted(picture, spare) if picture else None
        if spare >= 0 and (fitted or not picture or not allowance.has_picture):
            break
    yield from blocks
    yield fitted


def _picture(w: Writer) -> Picture | None:
    has_one_predictor = len(w.names.predictors) == 1
    # The coefficient plot of a large model is a selection, which would mislead without its caption.
    overview = "coefficients" if len(w.results.coefficients) <= MOST_PLOTTED else "observed_fitted"
    for name in ("calibration", "judged", "effect_0" if has_one_predictor else overview, "observed_fitted"):
        if (picture := w.picture(name)) and picture.height_mm <= PICTURE_MM:
            return picture
    return None


def _fitted(picture: Picture, spare_mm: float) -> Picture | None:
    """Without its caption if need be, and then smaller, until its lettering would be too small to read."""
    if measure.height_mm([picture]) <= spare_mm:
        return picture
    scale = min(1, (spare_mm - 4) / picture.height_mm)
    if scale < SMALLEST_SCALE:
        return None
    return replace(
        picture, caption="", width_mm=picture.width_mm * scale, height_mm=picture.height_mm * scale
    )


def _with_short_labels(w: Writer, most_em: float) -> Writer:
    variables = [
        replace(v, label=measure.clipped(v.label, most_em), unit=v.unit and measure.clipped(v.unit, most_em))
        for v in w.results.variables
    ]
    return Writer(replace(w.results, variables=variables), w.wording)


def _clipped(block: Block, most_em: float) -> Block:
    """Labels and criteria can be of any length."""

    def shortened(paragraph: Paragraph) -> Paragraph:
        lead, text = measure.clipped(paragraph.lead, most_em / 2), measure.clipped(paragraph.text, most_em)
        return replace(paragraph, lead=lead, text=text)

    match block:
        case Paragraph():
            return shortened(block)
        case Bullets(items):
            return Bullets([shortened(item) for item in items])
        case Notice(mark, text, suggestion):
            fits = suggestion and measure.width_em(suggestion) <= most_em  # half a config line is of no use
            return Notice(mark, measure.clipped(text, most_em), suggestion if fits else None)
        case Equation(text):
            return Equation(measure.clipped(text, most_em))
        case Table(rows=rows):
            cut = [
                [measure.clipped(c, most_em / 4) if isinstance(c, str) else c for c in row] for row in rows
            ]
            return replace(block, rows=cut)
    return block
