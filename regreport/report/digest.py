"""The document for a pull request: page 1 and a few sections to unfold. No date, and nothing of one row."""

from collections.abc import Callable

from regreport.features.changes.presentation import section as changes
from regreport.features.comparison import presentation as comparison
from regreport.features.criteria import presentation as criteria
from regreport.features.experiment import presentation as experiment
from regreport.features.prediction.presentation import predictions
from regreport.report.blocks import Notice, Paragraph, Section
from regreport.report.document import Document, masthead
from regreport.report.page_one import concerns, others
from regreport.report.page_one.layout import summary
from regreport.report.sections.inference import hypotheses
from regreport.report.sections.model import coefficient_table
from regreport.report.tables import MOST_COEFFICIENTS, shortlist
from regreport.report.writer import Blocks, Writer

MOST_RESULTS = 30
MOST_FINDINGS = 30
MOST_CRITERIA = 60


def digest(w: Writer) -> Document:
    results = w.results
    sections: list[Section] = [summary(w)]
    for name, (title, write) in FOLDED.items():
        if blocks := [block for block in write(w) if block is not None]:
            sections.append(Section(name, len(sections) + 1, w.say(title), blocks))
    head = masthead(w, results.config, w.rows(results.rows.used), outcome=w.names.original_response)
    return Document(head, sections, results.provenance.fingerprint)


def _others(w: Writer) -> Blocks:
    if not concerns.serious(w) and not (w.results.calibration or w.results.only_predicts):
        yield from predictions(w)
        yield from others.other_results(w, MOST_RESULTS)


def _criteria(w: Writer) -> Blocks:
    if len(w.results.criteria) > criteria.MOST_CRITERIA:
        yield from criteria.lines(w, MOST_CRITERIA)


def _changes(w: Writer) -> Blocks:
    if w.results.changes:
        yield from changes.details(w, changes.for_pull_request(w.results.changes))


def _coefficients(w: Writer) -> Blocks:
    coefficients = w.results.coefficients
    if any(coefficient.rests_on_one_row for coefficient in coefficients):
        yield w.paragraph("summary.folded.coefficients_withheld")
        return
    shown = shortlist(coefficients, MOST_COEFFICIENTS)
    yield coefficient_table(w, shown, "", w.shortlisted(len(shown), len(coefficients)))


def _comparison(w: Writer) -> Blocks:
    return comparison.section(w, shows_coefficients=not w.results.fits_a_row_exactly)


def _hypotheses(w: Writer) -> Blocks:
    tested = [w.results.coefficients[place] for test in w.results.hypotheses for place in test.coefficients]
    if tested and not any(coefficient.rests_on_one_row for coefficient in tested):
        yield hypotheses(w)


def _findings(w: Writer) -> Blocks:
    notices = []
    for finding in w.results.findings[:MOST_FINDINGS]:
        if not concerns.names_rows_by_id(w, finding):
            notices.append(w.notice(finding))
        elif finding.level != "note":
            notices.append(Notice(w.mark_of(finding), concerns.problem(w, finding), finding.suggestion))
    yield from notices
    if unlisted := len(w.results.findings) - len(notices):
        yield Paragraph(w.say("summary.unlisted_findings", count=unlisted))


# By name: the key of its title, and what writes it.
FOLDED: dict[str, tuple[str, Callable[[Writer], Blocks]]] = {
    "experiment": ("common.sections.experiment", experiment.arms),
    "others": ("summary.folded.others", _others),
    "criteria": ("summary.folded.criteria", _criteria),
    "changes": ("common.sections.changes", _changes),
    "coefficients": ("summary.folded.coefficients", _coefficients),
    "comparison": ("common.sections.comparison", _comparison),
    "hypotheses": ("summary.folded.hypotheses", _hypotheses),
    "findings": ("summary.folded.findings", _findings),
}
