"""Inverse prediction: the amounts that the standards and the unknowns read back as, and the limits."""

from collections.abc import Iterator

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, defined, without_noise
from regreport.checks.heteroskedasticity.rules import line_values, weights_to_try
from regreport.config.settings import Calibration, Unknown
from regreport.contrasts.predictions import Predictions
from regreport.errors import Refusal
from regreport.features.calibration.records import CalibrationResult, SampleStatus, Standard, UnknownSample
from regreport.findings import Finding, RowNames, notice
from regreport.model.study import Study

LOD_SIGMAS, LOQ_SIGMAS = 3.3, 10.0
MAX_STANDARDS = 10_000


async def calibrate(study: Study, settings: Calibration) -> CalibrationResult:
    """LOD = 3.3σ/|b| and LOQ = 10σ/|b| (ICH Q2). A standard is read back as x + e/b."""
    amounts = _amounts(study)
    slope = float(study.fit.estimates.high[-1])
    standards = []
    rows = study.excerpt  # every row, since there are no more than MAX_STANDARDS
    for row, nominal in enumerate(amounts.tolist()):
        miss = without_noise(rows.errors[row] / slope, abs(nominal))
        percent_error = 100 * miss / nominal if nominal else None
        name, signal = rows.source.row_name(row), float(rows.y[row])
        standards.append(Standard(name, nominal, signal, nominal + miss, percent_error))
    sigma = await _sigma(study, settings)
    lod = loq = None
    if sigma is not None:
        lod, loq = LOD_SIGMAS * sigma / abs(slope), LOQ_SIGMAS * sigma / abs(slope)
    return CalibrationResult(
        standards=standards,
        max_abs_percent_error=max(map(_abs_percent_error, standards)),
        unknowns=[await _read_back(study, unknown, amounts, lod, loq) for unknown in settings.unknowns],
        lod=lod,
        loq=loq,
        sigma=sigma,
        sigma_source=settings.sigma if isinstance(settings.sigma, str) else "given",
    )


def _abs_percent_error(standard: Standard) -> float:
    return abs(standard.percent_error or 0.0)


def _amounts(study: Study) -> Floats:
    formula, amounts = study.design.formula, line_values(study)
    is_numeric = all(isinstance(study.sample.template[name], np.ndarray) for name in formula.columns)
    if amounts is None or not (formula.is_plain and is_numeric and len(formula.terms) == 1):
        raise Refusal("Calibration needs a straight line in one numeric column, such as signal ~ conc.")
    if not study.fit.estimates.high[-1]:
        raise Refusal("The line is flat, so no amount can be read from a signal.")
    if study.fit.n > MAX_STANDARDS:
        raise Refusal(f"There are {study.fit.n:,} standards; the limit is {MAX_STANDARDS:,}.")
    return amounts


async def _sigma(study: Study, settings: Calibration) -> float | None:
    if settings.sigma == "residual":
        return study.fit.sigma or None
    if settings.sigma != "intercept":
        return settings.sigma
    if not study.design.formula.has_intercept:
        message = (
            "A line without an intercept needs sigma: residual, or the SD of blank readings as a number."
        )
        raise Refusal(message, ("calibration", "sigma"))
    return defined((await study.inferred).coefficients.std_errors[0]) or None


async def _read_back(
    study: Study, unknown: Unknown, amounts: Floats, lod: float | None, loq: float | None
) -> UnknownSample:
    """x̂ = (ȳ − a)/b, with SE = √(SE(ŷ)² + σ²/(m·w))/|b| for m readings, as chemCal::inverse.predict.

    The weight is taken at the estimated amount."""
    *intercept, slope = study.fit.estimates.high.tolist()
    signal, replicates = float(np.mean(unknown.signal)), len(unknown.signal)
    estimate = (signal - sum(intercept)) / slope
    response, predictor = study.design.formula.columns
    predictions = await Predictions.at(
        study, {predictor: np.array([estimate]), response: np.array([signal])}, 1
    )
    scatter = predictions.row_sd[0] / replicates**0.5
    std_error = float(np.hypot(predictions.std_errors[0], scatter)) / abs(slope)
    margin = float(predictions.margins(scatter)[0]) / abs(slope)
    if not predictions.inference.coefficients.p_values[-1] < predictions.inference.alpha:
        std_error = margin = np.nan  # a line that may be flat bounds nothing
    limits: list[tuple[SampleStatus, bool]] = [
        ("below_lod", lod is not None and estimate < lod),
        ("below_loq", loq is not None and estimate < loq),
        ("below_range", estimate < amounts.min()),
        ("above_range", estimate > amounts.max()),
    ]
    status: SampleStatus = next((name for name, applies in limits if applies), "quantified")
    low, high = defined(estimate - margin), defined(estimate + margin)
    return UnknownSample(unknown.name, signal, replicates, estimate, defined(std_error), low, high, status)


def calibration_findings(study: Study, calibration: CalibrationResult) -> Iterator[Finding]:
    tolerated = thresholds.TOLERATED_PERCENT_ERROR
    if off := [each for each in calibration.standards if _abs_percent_error(each) > tolerated]:
        worst = max(off, key=_abs_percent_error)
        error = _abs_percent_error(worst)
        yield notice(
            "calibration_error",
            "serious" if error > thresholds.SERIOUS_PERCENT_ERROR else "warning",
            weights_to_try(study),
            count=len(off),
            tolerance=tolerated / 100,
            row=RowNames((worst.name,)),
            nominal=worst.nominal,
            error=error / 100,
        )
    if names := tuple(unknown.name for unknown in calibration.unknowns if unknown.status != "quantified"):
        yield notice("unknown_out_of_range", "warning", count=len(names), names=names)
    coefficients = study.inference.coefficients
    least_t = thresholds.SLOPE_MARGINS * coefficients.t_critical[-1]
    if calibration.unknowns and abs(coefficients.t[-1]) < least_t:
        yield notice("uncertain_slope", "warning")
