"""predict.periods, as results and findings."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers
from regreport.column_roles.names import is_named_as_level
from regreport.contrasts.response import describe_response, to_original_scale
from regreport.errors import Refusal, blame
from regreport.features.forecast.coming_rows import coming_rows, given_predictors
from regreport.features.forecast.forecaster import Forecaster, Path, Series
from regreport.features.forecast.records import (
    GOLDEN_RATIO,
    OLDER_ROWS,
    QUANTILES,
    RECENT_ROWS,
    BaselineForecast,
    EarlierPeriods,
    Fan,
    FirstPeriod,
    Forecast,
    ForecastPeriod,
    LatestPeriod,
    PastTotals,
    Range,
    Revision,
)
from regreport.features.forecast.series import make_series
from regreport.features.forecast.timeline import Timeline, continue_series, time_at
from regreport.features.prediction.records import PredictedFile, PredictionColumns
from regreport.features.validation.records import Validation
from regreport.features.validation.rolling import rolling_origin
from regreport.findings import Finding, notice
from regreport.model.distributions import normal_scores, t_critical, t_two_sided
from regreport.model.study import Study
from regreport.model.values import cells, is_missing
from regreport.reading.table import Batches, Categories, DataTable, Numbers
from regreport.results.data import Value

MOST_COEFFICIENTS = 200  # the work grows with their cube
MOST_ORIGINS = 12
ORIGINS_PER_HORIZON = 4  # so that together they cover about four horizons
MOST_ROWS_TESTED = 400  # bounds the memory
PERIODS_DRAWN_PER_PERIOD, FEWEST_PERIODS_DRAWN = 5, 48

Inverse = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Forecasting:
    """All that a forecast adds to the results."""

    forecast: Forecast
    validation: Validation | None
    findings: list[Finding]
    columns: PredictionColumns
    file: PredictedFile | None


async def make_forecast(
    study: Study,
    batches: Batches,
    listed: DataTable | None,
    file: DataTable | None,
    baseline: Forecast | None,
) -> Forecasting:
    """`batches` has every row that was read; `listed` and `file` are predict.rows and predict.path."""
    with blame("predict", "periods"):
        _refuse_other_models(study)
        past = await study.sample.all_rows
        timeline = continue_series(study.plan, past.table, study.plan.config.predict.periods or 0)
        coming = coming_rows(study, past.table, batches.whole(), timeline, listed or file)
        series, terms = make_series(study, past, coming, timeline)
    inverse, confidence = partial(to_original_scale, study.design), study.plan.config.model.confidence
    actual = inverse(series.y)
    path, tests, of_last = _forecast_and_test(series)
    ranges = _ranges(path, inverse, confidence)
    total = total_of(path, inverse, confidence)
    if not np.isfinite([*ranges.ravel(), total.high]).all():
        raise Refusal("The forecast grows beyond any number. Forecast fewer periods.", ("predict", "periods"))

    tested = {origin: _ranges(each, inverse, confidence) for origin, each in tests.items()}
    year_before = timeline.rows_at(timeline.past_periods - timeline.per_year) if timeline.per_year else None
    given = given_predictors(study.plan, listed or file)
    extrapolates = _extrapolates(study, coming, given)
    count, carried_over = timeline.count, float(path.carried_over[0])
    forecast = Forecast(
        periods=[
            ForecastPeriod(estimate, low, high, time_at(timeline.coming, row), _values_at(coming, row))
            for row, (estimate, low, high) in enumerate(ranges.T.tolist())
        ],
        total=total,
        average=Range(total.estimate / count, total.low / count, total.high / count),
        adds_up=_adds_up(study),
        step=timeline.step,
        per_year=timeline.per_year,
        given=given,
        earlier=_earlier_periods(timeline, actual, total.estimate / count),
        first=FirstPeriod(
            float(path.mean[0]) - carried_over,
            carried_over,
            float(path.std_errors[0]),
            t_critical(confidence, path.df),
        ),
        tested=_past_totals(actual, tests, inverse),
        terms=terms,
        latest=LatestPeriod(time_at(timeline.past, len(actual) - 1), float(actual[-1])),
        fan=_fan(timeline, actual, _ranges(path, inverse, 0.5)),
    )
    if baseline and baseline.step == forecast.step:
        since = _since_baseline(baseline, timeline, actual)
        forecast = replace(forecast, since_baseline=since, revision=_revision(baseline, forecast))
    validation = rolling_origin(actual, tested, confidence, past.table.row_numbers, year_before)
    if validation and validation.loses_to_benchmark:
        is_close = validation.mae < thresholds.CLEAR_LOSS_TO_BENCHMARK * validation.benchmark.mae
        validation = replace(validation, loss_may_be_chance=is_close)
    findings = [
        *_last_period_findings(study, series, of_last, inverse),
        *_held_constant(past.table, coming, given, timeline),
        *_findings(forecast, actual, validation, int(extrapolates.sum())),
    ]
    summary = None
    if file is not None:
        summary = PredictedFile(file.origin.name, file.origin.sha256, len(file), 0, 0, None, [])
    return Forecasting(forecast, validation, findings, _columns(timeline, forecast, extrapolates), summary)


def _refuse_other_models(study: Study) -> None:
    plan = study.plan
    if not plan.order_by:
        raise Refusal("A forecast continues a series. Set data.order_by to the column that gives the time.")
    if plan.config.predict.rows and plan.config.predict.path:
        raise Refusal("Give the coming values in predict.rows or in predict.path, not both.")
    if plan.weights or plan.frequencies:
        raise Refusal(
            "A forecast takes no weights: it finds by itself how much each past period counts. Leave "
            "model.weights out. If the scatter grows with the level, model the response's logarithm."
        )
    if absorbed := study.design.formula.absorbed_columns:
        raise Refusal(
            f"A forecast takes no fixed effects. If '{absorbed[0]}' names several series, drop it and set "
            f"by: {absorbed[0]}, for a forecast of each. If it is a season, move it before the bar."
        )
    if describe_response(study.design).event is not None:
        raise Refusal("A forecast is of an amount, not of yes or no. Count the cases in each period.")
    if study.fit.k > MOST_COEFFICIENTS:
        raise Refusal(f"The model has {study.fit.k:,} coefficients; the limit here is {MOST_COEFFICIENTS}.")


def _forecast_and_test(series: Series) -> tuple[Path, dict[int, Path], Path | None]:
    """The forecast; those from earlier origins, by the rows before each; and that of the last past row."""
    rows = _rows_to_fit(len(series.y))
    fitted, n, count = series.take(rows), len(rows), len(series.periods) - len(series.y)
    origins, reach = _origins(n, count, series.x.shape[1])
    forecaster = Forecaster(fitted, min([n, *origins]))
    tests = {int(rows[origin]): forecaster.forecast(origin, reach) for origin in origins}
    return forecaster.forecast(n, count), tests, forecaster.forecast(n - 1, 1) if origins else None


def _rows_to_fit(n: int) -> Integers:
    if n <= RECENT_ROWS + OLDER_ROWS:
        return np.arange(n)
    older = n - RECENT_ROWS
    spread = (np.arange(1, OLDER_ROWS + 1) * GOLDEN_RATIO % 1 * older).astype(int)
    return np.append(np.unique(spread), np.arange(older, n))


def _origins(n: int, count: int, coefficients: int) -> tuple[list[int], int]:
    """Each has half of the history before it, and they all look equally far ahead: as far as they can."""
    earliest = max(n // 2, coefficients + thresholds.FEWEST_SPARE_ROWS, n - MOST_ROWS_TESTED)
    reach = min(count, n - earliest + 1 - thresholds.FEWEST_ORIGINS)
    if reach < 1:
        return [], 0
    stride = max(min(reach // ORIGINS_PER_HORIZON, (n - reach - earliest) // (MOST_ORIGINS - 1)), 1)
    return sorted(range(n - reach, earliest - 1, -stride)[:MOST_ORIGINS]), reach


def _ranges(path: Path, inverse: Inverse, confidence: float) -> Floats:
    """The estimates, the lower ends and the upper ends: ŷ ± t·SE, with the transform undone."""
    margins = t_critical(confidence, path.df) * path.std_errors
    return inverse(path.mean + np.outer([0, -1, 1], margins))


def total_of(path: Path, inverse: Inverse, confidence: float) -> Range:
    """The median and the ends of Σ f(y), from its mean given Σ f′(ŷ)·y (Dhaene and others 2002).

    Without a transform this is exact: Σŷ ± t·√(1′S1). With one, it allows for the periods' own scatter,
    which lifts a total above the sum of the medians.
    """
    errors = path.std_errors
    slopes = (inverse(path.mean + errors) - inverse(path.mean - errors)) / errors
    size = math.sqrt(slopes @ path.covariance @ slopes)
    shared = path.covariance @ slopes / (size or 1)
    own = np.sqrt(np.maximum(errors**2 - shared**2, 0))
    scatter = np.outer(normal_scores(np.arange(1.0, QUANTILES + 1), QUANTILES), own)
    t = t_critical(confidence, path.df)
    return Range(*(float(inverse(path.mean + z * shared + scatter).sum()) / QUANTILES for z in (0, -t, t)))


def _past_totals(actual: Floats, tests: dict[int, Path], inverse: Inverse) -> PastTotals | None:
    whole = {origin: path for origin, path in tests.items() if np.isfinite(inverse(path.mean)).all()}
    if not whole:
        return None
    outcomes = np.array([actual[origin : origin + len(path.mean)] for origin, path in whole.items()])
    totals = np.array([total_of(path, inverse, 0.5).estimate for path in whole.values()])
    miss = float(np.abs(outcomes.sum(axis=1) - totals).mean())
    if not np.isfinite(miss):
        return None
    is_positive = outcomes.min() >= 0 and outcomes.max() > 0
    relative = miss / float(outcomes.sum(axis=1).mean()) if is_positive else None
    return PastTotals(len(whole), outcomes.shape[1], miss, relative)


def _adds_up(study: Study) -> bool:
    response = describe_response(study.design).inner
    column, settings = study.sample.table.columns.get(response), study.plan.variable(response)
    unit = settings.unit or (column.unit if isinstance(column, Numbers) else None)
    return not any(map(is_named_as_level, filter(None, [response, settings.label, unit])))


def _earlier_periods(timeline: Timeline, actual: Floats, average: float) -> EarlierPeriods | None:
    """Whole years back, so that the seasons are the same."""
    count, per_year = timeline.count, timeline.per_year
    back = max(per_year or count, count)
    rows = timeline.rows_at(timeline.periods[-count:] - back)
    if (rows < 0).any() or (per_year and back % per_year):
        return None
    earlier = float(actual[rows].mean())
    change = average / earlier - 1 if earlier > 0 and average > 0 and actual.min() >= 0 else None
    return EarlierPeriods("year_before" if back == per_year else "just_before", earlier, change)


def _since_baseline(baseline: Forecast, timeline: Timeline, actual: Floats) -> BaselineForecast | None:
    recent = range(max(len(actual) - RECENT_ROWS, 0), len(actual))
    outcomes = {time_at(timeline.past, row): float(actual[row]) for row in recent}
    pairs = [(period, outcomes[period.time]) for period in baseline.periods if period.time in outcomes]
    if not pairs:
        return None
    inside = sum(period.low <= outcome <= period.high for period, outcome in pairs)
    mae = sum(abs(outcome - period.estimate) for period, outcome in pairs) / len(pairs)
    return BaselineForecast(len(pairs), inside, mae)


def _revision(baseline: Forecast, forecast: Forecast) -> Revision | None:
    old = {period.time: period.estimate for period in baseline.periods}
    pairs = [(old[period.time], period.estimate) for period in forecast.periods if period.time in old]
    return Revision(len(pairs), *np.mean(pairs, axis=0).tolist()) if pairs else None


def _values_at(coming: DataTable, row: int) -> dict[str, Value | None]:
    return {
        name: None if is_missing(column)[row] else time_at(column, row)
        for name, column in coming.columns.items()
    }


def _extrapolates(study: Study, coming: DataTable, given: list[str]) -> Integers:
    """Where a number that was given lies far beyond its past values. A series may well edge past them."""
    is_beyond = np.zeros(len(coming), dtype=bool)
    for name in given:
        if past := study.sample.used.numbers.get(name):
            room = thresholds.FAR_BEYOND_HISTORY * past.range
            values = cells(coming.columns[name])
            is_beyond |= (values < past.minimum - room) | (values > past.maximum + room)
    return is_beyond.astype(int)


def _findings(
    forecast: Forecast, actual: Floats, validation: Validation | None, beyond: int
) -> Iterator[Finding]:
    count = len(forecast.periods)
    if validation is None:
        yield notice("forecast_untested.at_all", "warning")
    elif (validation.horizon or 0) < thresholds.TESTED_SHARE_OF_HORIZON * count:
        yield notice("forecast_untested.so_far", "warning", count=validation.horizon or 0, asked=count)
    if actual.min() >= 0 and min(period.low for period in forecast.periods) < 0:
        is_estimate = min(period.estimate for period in forecast.periods) < 0
        yield notice("forecast_below_zero", "warning" if is_estimate else "note")
    if beyond:
        yield notice("extrapolation", "warning", count=beyond, total=count)


def _held_constant(
    past: DataTable, coming: DataTable, given: list[str], timeline: Timeline
) -> Iterator[Finding]:
    """One row of coming values stands for every period, which would give December's weather to July."""
    held = tuple(
        name
        for name in given
        if isinstance(column := past.columns.get(name), Numbers)
        and timeline.count > 1
        and not np.ptp(cells(coming.columns[name]))
        and _share_with_time(column.values, timeline) >= thresholds.FOLLOWS_TIME
    )
    if held:
        yield notice("forecast_held_constant", "warning", names=held)


def _share_with_time(values: Floats, timeline: Timeline) -> float:
    """The adjusted R² of a trend and, if the periods make up years, a yearly wave."""
    periods = timeline.past_periods
    columns = [np.ones(len(periods)), periods]
    if timeline.per_year:
        angles = 2 * np.pi * periods / timeline.per_year
        columns += [np.cos(angles), np.sin(angles)]
    spare = len(periods) - len(columns)
    if spare < thresholds.FEWEST_SPARE_ROWS or not np.isfinite(values).all() or not np.ptp(values):
        return 0.0
    x = np.column_stack(columns)
    residuals = values - x @ np.linalg.lstsq(x, values, rcond=None)[0]
    return float(1 - residuals @ residuals / spare / values.var(ddof=1))


def _last_period_findings(
    study: Study, series: Series, expected: Path | None, inverse: Inverse
) -> Iterator[Finding]:
    """A period that is still running is often exported with the rest, and the forecast starts from it."""
    if expected is None:
        return
    t = (series.y[-1:] - expected.mean) / expected.std_errors
    if t_two_sided(t, expected.df)[0] < thresholds.ODD_LAST_PERIOD_P and not study.fit.is_perfect:
        actual, usual = inverse(np.append(series.y[-1], expected.mean)).tolist()
        side = "low" if t[0] < 0 else "high"
        yield notice(f"forecast_last_period.{side}", "warning", actual=actual, expected=usual)


def _columns(timeline: Timeline, forecast: Forecast, extrapolates: Integers) -> PredictionColumns:
    """For predictions.csv, on the original scale."""
    periods = forecast.periods
    inputs = {timeline.name: [period.time for period in periods]}
    inputs |= {name: [period.at[name] for period in periods] for name in periods[0].at}  # type: ignore[misc]
    outputs = {
        "estimate": np.array([period.estimate for period in periods]),
        "pi_low": np.array([period.low for period in periods]),
        "pi_high": np.array([period.high for period in periods]),
        "extrapolates": np.where(extrapolates, "true", "false").tolist(),
    }
    given = {
        f"{name} (input)" if name in outputs else name: _cells(values) for name, values in inputs.items()
    }
    return PredictionColumns(given | outputs)


def _cells(values: list) -> "Floats | list[str | None]":  # type: ignore[type-arg]
    return values if any(isinstance(value, str) for value in values) else np.array(values, dtype=float)


def _fan(timeline: Timeline, actual: Floats, inner: Floats) -> Fan:
    periods = timeline.past_periods
    drawn = periods > periods[-1] - max(PERIODS_DRAWN_PER_PERIOD * timeline.count, FEWEST_PERIODS_DRAWN)
    past, coming, labels = timeline.past, timeline.coming, None
    if isinstance(past, Categories) or isinstance(coming, Categories):
        past_times, times = periods[drawn].astype(float), timeline.periods[-timeline.count :].astype(float)
        texts = [str(time_at(past, row)) for row in np.flatnonzero(drawn).tolist()]
        texts += [str(time_at(coming, row)) for row in range(timeline.count)]
        labels = dict(zip([*past_times.tolist(), *times.tolist()], texts, strict=True))
    else:
        past_times, times = past.local_days()[drawn], coming.local_days()
    gaps = np.flatnonzero(np.diff(periods[drawn]) > 1) + 1
    return Fan(
        np.insert(past_times, gaps, np.nan),
        np.insert(actual[drawn], gaps, np.nan),
        times,
        inner[1],
        inner[2],
        labels,
    )
