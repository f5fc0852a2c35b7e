"""The line read backwards: standards, unknown samples, and the limits of detection and quantitation."""

from regreport.document import numbers
from regreport.document.blocks import Block, Cell, Mark, Paragraph, Table
from regreport.document.writer import UNDEFINED, Blocks, Writer
from regreport.results.conclusions import CalibrationResult, Standard, UnknownSample

MOST_STANDARDS = 60
MOST_UNKNOWNS = 100


def section(w: Writer) -> Blocks:
    calibration = w.results.calibration
    if calibration is None:
        return
    yield _back_calculation(w, calibration)
    yield w.picture("calibration")
    yield _standards(w, calibration)
    if calibration.sigma is not None and calibration.lod is not None and calibration.loq is not None:
        yield _limits(w, calibration, calibration.sigma, calibration.lod, calibration.loq)
    else:
        yield w.paragraph("calibration.limits.undefined")
    if calibration.unknowns:
        yield _unknowns(w, calibration)


def _unknowns(w: Writer, calibration: CalibrationResult) -> Table:
    note = "" if w.results.model.perfect else w.say("calibration.unknowns.note")
    rows = (_unknown(w, sample) for sample in calibration.unknowns[:MOST_UNKNOWNS])
    cut = w.shortlisted(MOST_UNKNOWNS, len(calibration.unknowns))
    caption = w.say("calibration.unknowns.caption", predictor=_predictor_label(w))
    columns = "sample #mean_signal #readings #back_calculated #interval status"
    return w.table(caption, columns, rows, note, cut)


def _worst_standard(w: Writer, calibration: CalibrationResult) -> Paragraph | None:
    worst = _worst(calibration)
    if worst is None or worst.percent_error is None:
        return None
    if w.results.model.perfect:
        return w.paragraph("calibration.worst.exact")
    return w.paragraph(
        "calibration.worst.high" if worst.back_calculated > worst.nominal else "calibration.worst.low",
        nominal=_amount(w, numbers.exact(worst.nominal)),
        error=w.number(abs(worst.percent_error), 3) + "%",
    )


def _worst(calibration: CalibrationResult) -> Standard | None:
    return max(calibration.standards, key=_size_of_error, default=None)


def _size_of_error(standard: Standard) -> float:
    return abs(standard.percent_error or 0)


def _predictor_label(w: Writer) -> str:
    predictor = w.names.predictors[0]
    return w.names.with_unit(predictor.label, predictor.unit)


def _amount(w: Writer, number: str) -> str:
    return w.names.amount(number, w.names.predictors[0].unit)


def _back_calculation(w: Writer, calibration: CalibrationResult) -> Block | None:
    worst, summary = _worst(calibration), _worst_standard(w, calibration)
    if worst is None or worst.percent_error is None or summary is None or w.results.model.perfect:
        return summary
    if w.results.model.has_intercept:
        formula, pattern = "{y − b_0 // b_1}", "(y - b0) / b1"
    else:
        formula, pattern = "y / b_1", "y / b1"
    values = {
        "y": worst.signal,
        "b0": w.results.coefficients[0].estimate,
        "b1": w.results.coefficients[-1].estimate,
        "back": worst.back_calculated,
        "x": worst.nominal,
    }
    return w.lesson(
        "calibration.back",
        [f"x_read = {formula},\u2003E = 100 × {{x_read − x // x}}"],
        [
            w.paragraph("calibration.back.here", row=worst.name),
            w.work("x_read", pattern, worst.back_calculated, 6, **values),
            w.work("E", "100 * (back - x) / x", worst.percent_error, 3, **values),
        ],
        [summary.text, w.say("calibration.back.meaning")],
    )


def _standards(w: Writer, calibration: CalibrationResult) -> Table:
    standards, note = calibration.standards, ""
    if len(standards) > MOST_STANDARDS:
        note = w.say("calibration.standards.cut", shown=MOST_STANDARDS, total=len(standards))
        standards = sorted(standards, key=_size_of_error, reverse=True)[:MOST_STANDARDS]
    rows = (
        [
            standard.name,
            numbers.exact(standard.nominal),
            w.number(standard.signal, 6),
            w.number(standard.back_calculated),
            _percent_error(w, standard.percent_error),
        ]
        for standard in standards
    )
    caption = w.say("calibration.standards.caption", predictor=_predictor_label(w))
    return w.table(caption, "row #nominal #signal #back_calculated #percent_error", rows, note)


def _percent_error(w: Writer, percent: float | None) -> str:
    if percent is None:
        return UNDEFINED
    if w.results.model.perfect:
        return "0%"
    limits = w.wording.limits(abs(percent))  # a criterion limits the size, whatever the sign
    either_sign = [*limits, *(-limit for limit in limits)]
    return numbers.signed(numbers.to_place(percent, -2, either_sign)) + "%"


def _limits(w: Writer, calibration: CalibrationResult, sigma: float, lod: float, loq: float) -> Block:
    values = {"sigma": sigma, "slope": abs(w.results.coefficients[-1].estimate)}
    amounts = {"lod": _amount(w, w.number(lod, 3)), "loq": _amount(w, w.number(loq, 3))}
    # Limits below every standard but the blanks were never put to the test.
    lowest = min((standard.nominal for standard in calibration.standards if standard.nominal), default=0)
    return w.lesson(
        "calibration.limits",
        ["LOD = {3.3 σ // |b_1|},\u2003LOQ = {10 σ // |b_1|}"],
        [
            w.work("LOD", "3.3 * sigma / slope", lod, 3, **values),
            w.work("LOQ", "10 * sigma / slope", loq, 3, **values),
        ],
        [
            w.say("calibration.limits.meaning", **amounts),
            w.say("calibration.limits.extrapolated") if loq < lowest else "",
            w.say(f"calibration.limits.sigma.{calibration.sigma_source}", sigma=sigma),
        ],
    )


def _unknown(w: Writer, sample: UnknownSample) -> list[Cell]:
    status = w.say(f"calibration.unknowns.status.{sample.status}")
    return [
        sample.name,
        w.number(sample.signal, 6),
        f"{sample.replicates:,}",
        _amount(w, w.resolved(sample.estimate, sample.ci_low, sample.ci_high, 4)),
        w.interval(sample.ci_low, sample.ci_high, 4),
        Mark(status, "fine" if sample.status == "quantified" else "warning"),
    ]
