"""A calibration in the report: page 1, its section and its plots."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from regreport.features.calibration.records import CalibrationResult, Standard, UnknownSample
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import REFERENCE, hollow, legend, note, ring, scatter
from regreport.plots.scales import Scale, set_x, set_y
from regreport.plots.style import AMBER, BLUE, DARK_AMBER, MUTED, Plot
from regreport.report import amounts, numbers, phrases
from regreport.report.blocks import Block, Cell, Mark, Number, Paragraph, Table, Text, minor
from regreport.report.names import shortened
from regreport.report.numbers import exact, number, signed
from regreport.report.page_one.answer import Lead
from regreport.report.writer import UNDEFINED, Blocks, Writer, joined, lesson_anchor
from regreport.results.answer import Size
from regreport.results.plot_data import Cloud, EffectPlot, PlotData
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure


MOST_STANDARDS = 60
MOST_UNKNOWNS = 100

MOST_SAMPLES = 6

LARGEST_ERROR = "calibration.max_abs_percent_error"
MOST_NAMED = 6  # samples
MOST_STANDARDS_DRAWN = 1500


def calibration_lead(w: Writer, calibration: CalibrationResult) -> Lead:
    samples, limits = calibration.unknowns, _limits_sentence(w, calibration)
    details = list(_calibration_details(w, calibration))
    if not samples:
        headline = w.say("summary.calibration.bare") if calibration.loq is None else limits.removesuffix(".")
        return Lead(headline, details=details)

    measured = sum(sample.status == "quantified" for sample in samples)
    if len(samples) == 1 and measured:
        name, amount = shortened(samples[0].name, phrases.LONGEST_LABEL), _sized(w, samples[0]).estimate()
        headline = w.say("summary.calibration.sample", name=name, amount=amount)
    else:
        form = phrases.portion(measured, len(samples))
        headline = w.say(f"summary.calibration.{form}", count=len(samples), measured=measured)
    tone = "plain" if measured == len(samples) else "warning"
    return Lead(phrases.opening(w, headline), limits, details, tone, [_samples_table(w, samples)])


def _limits_sentence(w: Writer, calibration: CalibrationResult) -> str:
    if calibration.lod is None or calibration.loq is None:
        return ""
    unit = w.names.predictors[0].unit
    lod, loq = (w.names.amount(w.number(limit, 3), unit) for limit in (calibration.lod, calibration.loq))
    return w.say("summary.calibration.limits", lod=lod, loq=loq)


def _calibration_details(w: Writer, calibration: CalibrationResult) -> Iterator[str]:
    levels = [standard.nominal for standard in calibration.standards if standard.nominal]
    if not levels:
        return
    low, high = numbers.exact(min(levels)), numbers.exact(max(levels))
    span = w.say("common.range", low=low, high=w.names.amount(high, w.names.predictors[0].unit))
    yield w.say(f"summary.calibration.{'untested' if calibration.is_loq_extrapolated else 'span'}", span=span)


def _sized(w: Writer, sample: UnknownSample) -> amounts.Amounts:
    size = Size(sample.estimate, sample.ci_low, sample.ci_high)
    return amounts.Amounts(w, size, w.names.predictors[0].unit)


def _samples_table(w: Writer, samples: list[UnknownSample]) -> Table:
    def line(sample: UnknownSample) -> list[Cell]:
        name = shortened(sample.name, phrases.LONGEST_LABEL)
        if sample.status != "quantified":  # its number should not be reported as measured
            return [name, Mark(w.say(f"summary.calibration.status.{sample.status}"), "warning"), UNDEFINED]
        sized = _sized(w, sample)
        likely = amounts.range_of(w, sized.ends(signed=True, plus=False))
        return [name, sized.value(sample.estimate), likely or UNDEFINED]

    shown = samples
    if len(samples) > MOST_SAMPLES:
        shown = sorted(samples, key=lambda sample: sample.status == "quantified")[:MOST_SAMPLES]
    head = [
        w.say("common.columns.sample"),
        phrases.opening(w, phrases.variable(w, w.names.predictors[0].name)),
        w.say("summary.others.range"),
    ]
    rest = len(samples) - len(shown)
    note = w.say("summary.calibration.more", count=rest) if rest else ""
    return Table("", head, [line(sample) for sample in shown], "lrr", note)


def section(w: Writer) -> Blocks:
    calibration = w.results.calibration
    if calibration is None:
        return
    if worst := _worst_standard(w, calibration):
        yield replace(worst, see=lesson_anchor("calibration.back"))
    yield minor(w.picture("calibration"))
    yield _standards(w, calibration)
    if calibration.sigma is not None and calibration.lod is not None and calibration.loq is not None:
        yield _limits(w, calibration, calibration.lod, calibration.loq)
    else:
        yield w.paragraph("calibration.limits.undefined")
    if calibration.unknowns:
        yield _unknowns(w, calibration)


def lessons(w: Writer) -> Blocks:
    if calibration := w.results.calibration:
        yield _back_calculation(w, calibration)
        if calibration.sigma is not None and calibration.lod is not None and calibration.loq is not None:
            yield _limits_lesson(w, calibration, calibration.sigma, calibration.lod, calibration.loq)


def _unknowns(w: Writer, calibration: CalibrationResult) -> Table:
    note = "" if w.results.model.perfect else w.say("calibration.unknowns.note")
    rows = (_unknown(w, sample) for sample in calibration.unknowns[:MOST_UNKNOWNS])
    cut = w.shortlisted(MOST_UNKNOWNS, len(calibration.unknowns))
    caption = w.say("calibration.unknowns.caption", predictor=_predictor_label(w))
    columns = [
        Text("sample"),
        *map(Number, ("mean_signal", "readings", "back_calculated", "interval")),
        Text("status"),
    ]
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
    worst = _worst(calibration)
    if worst is None or worst.percent_error is None or w.results.model.perfect:
        return None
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
        [w.say("calibration.back.meaning")],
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
    columns = [Text("row"), *map(Number, ("nominal", "signal", "back_calculated", "percent_error"))]
    return w.table(caption, columns, rows, note)


def _percent_error(w: Writer, percent: float | None) -> str:
    if percent is None:
        return UNDEFINED
    if w.results.model.perfect:
        return "0%"
    limits = w.wording.limits(abs(percent))  # a criterion limits the size, whatever the sign
    either_sign = [*limits, *(-limit for limit in limits)]
    return numbers.signed(numbers.to_place(percent, -2, either_sign)) + "%"


def _limits(w: Writer, calibration: CalibrationResult, lod: float, loq: float) -> Paragraph:
    amounts = {"lod": _amount(w, w.number(lod, 3)), "loq": _amount(w, w.number(loq, 3))}
    beyond = w.say("calibration.limits.extrapolated") if calibration.is_loq_extrapolated else ""
    text = joined(w.say("calibration.limits.meaning", **amounts), beyond)
    return Paragraph(text, see=lesson_anchor("calibration.limits"))


def _limits_lesson(w: Writer, calibration: CalibrationResult, sigma: float, lod: float, loq: float) -> Block:
    values = {"sigma": sigma, "slope": abs(w.results.coefficients[-1].estimate)}
    return w.lesson(
        "calibration.limits",
        ["LOD = {3.3 σ // |b_1|},\u2003LOQ = {10 σ // |b_1|}"],
        [
            w.work("LOD", "3.3 * sigma / slope", lod, 3, **values),
            w.work("LOQ", "10 * sigma / slope", loq, 3, **values),
        ],
        [w.say(f"calibration.limits.sigma.{calibration.sigma_source}", sigma=sigma)],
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


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    if not results.calibration or not plot_data.effects:
        return
    if plot := _read_back(results, results.calibration, plot_data.effects[0], labels):
        yield "calibration", plot


def _read_back(
    results: Results, calibration: CalibrationResult, line: EffectPlot, labels: PlotLabels
) -> Plot | None:
    errors = [
        (row.nominal, row.percent_error) for row in calibration.standards if row.percent_error is not None
    ]
    if not errors:
        return None
    errors.sort(key=lambda row: -round(abs(row[1]), 9))
    nominal, error = np.transpose(errors[:MOST_STANDARDS_DRAWN])
    on_errors = [criterion for criterion in results.criteria if list(criterion.values) == [LARGEST_ERROR]]
    stated = [limit for criterion in on_errors for limit in criterion.limits]
    limits = [stated[0], -stated[0]] if stated else []

    reach = 1.15 * max([abs(error[0]), 0.1, *limits])
    # A blank has no percent error, so it does not stand in the way of a log axis here.
    is_log = line.log_x or (nominal.min() > 0 and nominal.max() >= 100 * nominal.min())

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.axhline(0, **REFERENCE)
        scatter(axes, Cloud(nominal, error))
        if limits:
            rules = [axes.axhline(limit, color=AMBER, linewidth=1.2) for limit in limits]
            legend(figure, [(rules[0], labels.say("key.limit", value=f"±{exact(max(limits))}%"))])
        axes.set_ylim(-reach, reach)
        name = labels.say("calibration.axis", name=labels.phrase_with_unit(line.variable))
        set_x(axes, labels.numeric_scale(name, is_log))
        set_y(axes, Scale(labels.say("calibration.error_axis"), "percent"))

    if results.model.perfect:
        title = labels.say("calibration.title.exact")
    else:
        largest = signed(number(error[0], limits=limits))
        title = labels.say("calibration.title.largest", error=largest, nominal=exact(nominal[0]))
    caption = labels.caption(
        labels.say("calibration.look"),
        labels.say("calibration.cut", count=MOST_STANDARDS_DRAWN)
        if len(errors) > MOST_STANDARDS_DRAWN
        else "",
    )
    return Plot(title, caption, draw)


def samples_on_line(calibration: CalibrationResult, line: EffectPlot, labels: PlotLabels) -> Plot | None:
    if not calibration.unknowns or not line.points:
        return None
    (curve,) = line.curves
    standards = labels.ringed_for_page_one(line.points)
    drawable = [
        sample
        for sample in calibration.unknowns
        if (sample.estimate > 0 or not line.log_x) and (sample.signal > 0 or not line.log_y)
    ]

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.plot(curve.line.x, curve.line.y, color=BLUE, linewidth=1.1)
        scatter(axes, standards)
        ring(axes, labels.named_rows(standards))
        if calibration.loq:
            limit = axes.axvline(calibration.loq, color=MUTED, linewidth=1, linestyle=":")
            legend(figure, [(limit, labels.say("key.quantitation_limit"))])
        for is_quantified in (True, False):
            samples = [sample for sample in drawable if (sample.status == "quantified") == is_quantified]
            x, y = [sample.estimate for sample in samples], [sample.signal for sample in samples]
            axes.plot(x, y, "D", color=AMBER, markersize=6, **hollow(not is_quantified))
        if len(drawable) <= MOST_NAMED:
            for sample in drawable:
                note(axes, sample.estimate, sample.signal, sample.name, DARK_AMBER)
        set_x(axes, labels.scale(line.variable, line.log_x))
        set_y(axes, labels.response_scale(line.log_y))

    total = len(calibration.unknowns)
    outside = sum(sample.status != "quantified" for sample in calibration.unknowns)
    if not outside:
        title = labels.say("samples.title.inside", count=total)
    elif outside == total:
        title = labels.say("samples.title.outside", count=total)
    else:
        title = labels.say("samples.title.some", count=outside, total=total)
    return Plot(title, labels.caption(labels.say("samples.look"), points=standards), draw)
