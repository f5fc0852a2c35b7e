"""The fitted formula as a series to continue: its columns, and which are seasons, a trend or lags."""

from collections import Counter

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers
from regreport.errors import Refusal, listing
from regreport.features.forecast.coming_rows import fed_back, unseen_level
from regreport.features.forecast.forecaster import Series
from regreport.features.forecast.records import Shrinkage
from regreport.features.forecast.timeline import Timeline, time_at
from regreport.formula.definitions import calendar_call, lag_of
from regreport.formula.evaluate import Frame, evaluate
from regreport.formula.syntax import spell
from regreport.model.batch import Batch
from regreport.model.coding import Term
from regreport.model.factors import Category
from regreport.model.study import Study
from regreport.model.values import frame_like, is_missing, shown
from regreport.reading.table import DataTable

_ALIASED_WITHIN = 1e-7  # as in R's predict.lm()


def make_series(study: Study, past: Batch, coming: DataTable, timeline: Timeline) -> tuple[Series, Shrinkage]:
    rows = study.design.at(past)
    x = rows.x[:, study.fit.basis.kept]
    lags = _lags_of_response(study, coming, timeline, x, rows.y)
    coming_x = _coming_matrix(study, coming, timeline, lags)

    alone = _terms_on_their_own(study)
    lengths = {term: _season_length(term, past.frame, timeline.past_periods) for term in alone}
    seasons = [term for term in alone if lengths[term] or _is_calendar_part(study, term)]
    slopes = {term: _slope_over_time(x[:, study.terms[term]], timeline) for term in alone if not term.levels}
    trend = next((term for term, slope in slopes.items() if slope and term not in lags), None)

    identity = np.eye(study.fit.k)
    of_seasons = [_contrasts_of_levels(term) @ identity[study.terms[term]] for term in seasons]
    series = Series(
        periods=timeline.periods,
        x=np.vstack([x, coming_x]),
        y=rows.y,
        season_contrasts=np.vstack([identity[:0], *of_seasons]),
        season_harmonics=np.array([each for term in seasons for each in _harmonics(term)], int),
        trend_contrasts=slopes[trend] * identity[study.terms[trend]] if trend else identity[:0],
        season_length=max(filter(None, lengths.values()), default=None),
        lags={study.terms[term][0]: lag for term, lag in lags.items()},
    )
    return series, Shrinkage(
        seasons={term.name: len(_levels(term)) for term in seasons},
        season_length=series.season_length,
        trend=trend.name if trend else None,
        lags={term.name: lag for term, lag in lags.items()},
    )


def _terms_on_their_own(study: Study) -> list[Term]:
    """Those that keep all their columns, and whose variable is in no other term."""
    uses = Counter(name for term in study.terms for name in term.variables)
    return [
        term
        for term, positions in study.terms.items()
        if len(term.factors) == 1
        and len(positions) == term.width
        and all(uses[name] == 1 for name in term.variables)
    ]


def _season_length(term: Term, frame: Frame, periods: Integers) -> int | None:
    """The number of its levels, if they take turns period by period."""
    (factor,) = term.factors
    if not isinstance(factor, Category):
        return None
    length = len(factor.levels)
    pairs = np.unique(factor.codes(frame) * length + periods % length)
    return length if len(pairs) == length else None


def _is_calendar_part(study: Study, term: Term) -> bool:
    (factor,) = term.factors
    return isinstance(factor, Category) and bool(calendar_call(study.plan.computed, factor.written))


def _levels(term: Term) -> tuple[str, ...]:
    (factor,) = term.factors
    assert isinstance(factor, Category)
    return factor.levels


def _harmonics(term: Term) -> Integers:
    """1, 1, 2, 2, and so on: a cosine and a sine for each."""
    return np.arange(2, len(_levels(term)) + 1) // 2


def _contrasts_of_levels(term: Term) -> Floats:
    """Orthonormal waves C, so that |Cb|² is the sum of squares of the levels' effects about their mean."""
    count = len(_levels(term))
    angles = 2 * np.pi * np.outer(_harmonics(term), np.arange(count)) / count
    waves = np.cos(angles)
    waves[1::2] = np.sin(angles[1::2])
    return np.asarray((waves / np.linalg.norm(waves, axis=1, keepdims=True))[:, count - term.width :])


def _slope_over_time(column: Floats, timeline: Timeline) -> float:
    """Its rise in one period if it is a straight line in time, as a date is. Otherwise 0."""
    periods, values = timeline.past_periods, column[:, 0]
    if not np.ptp(values) or 1 - np.corrcoef(periods, values)[0, 1] ** 2 > thresholds.MOST_TREND_MISFIT:
        return 0.0
    return float((values[-1] - values[0]) / (periods[-1] - periods[0]))


def _lags_of_response(
    study: Study, coming: DataTable, timeline: Timeline, x: Floats, y: Floats
) -> dict[Term, int]:
    """Those that a coming period needs from another. Each must be the response itself, as it is modelled."""
    plan, lags = study.plan, {}
    open_ended = {name for name in fed_back(plan) if is_missing(coming.columns[name]).any()}
    if open_ended and study.sample.table.time_step != timeline.step:
        raise Refusal(
            f"{listing(sorted(open_ended))} goes by the periods of the whole table, and a forecast by those "
            "of the rows in use, which differ. Leave the lag out, or take the other rows out of the file."
        )
    for term, positions in study.terms.items():
        for name in term.variables & open_ended:
            lags[term] = lag_of(plan.computed, name)[1]
            earlier = timeline.rows_at(timeline.past_periods - lags[term])
            column, has_earlier = x[:, positions[0]], earlier >= 0
            is_plain = lags[term] > 0 and not term.levels and has_earlier.any()
            if not (is_plain and np.allclose(column[has_earlier], y[earlier[has_earlier]], 1e-9, 0)):
                raise Refusal(
                    "A forecast can carry the response forward only as it is modelled, in a term of its own "
                    f"such as lag({spell(plan.formula.response)}). Write {term.name} in that way, or leave "
                    "it out: the forecast follows the latest periods in any case.",
                    ("model", "formula"),
                )
    return lags


def _coming_matrix(study: Study, coming: DataTable, timeline: Timeline, lags: dict[Term, int]) -> Floats:
    coding = study.design.coding
    frame = frame_like({name: study.sample.template[name] for name in coding.variables}, coming)
    for category in coding.categories:
        if (is_unseen := category.codes(frame) < 0).any():
            row = int(is_unseen.argmax())
            level = shown(evaluate(category.node, frame), row)  # type: ignore[arg-type]
            raise unseen_level(timeline, row, category.name, str(level).removesuffix(".0"), category.levels)
    with np.errstate(all="ignore"):
        matrix = coding.matrix(frame, len(coming))

    for term in study.terms:
        is_undefined = ~np.isfinite(matrix[: lags.get(term), term.columns]).all(axis=1)
        if is_undefined.any():
            time = str(time_at(timeline.coming, int(is_undefined.argmax()))).removesuffix(".0")
            advice = "Correct the value that it is computed from."
            if term in lags:
                advice = "The period that it reaches back to has none. Fill that in, or leave the term out."
            raise Refusal(f"{term.name} has no value for {timeline.name} = {time}. {advice}")
    known, dependencies = np.nan_to_num(matrix), study.fit.basis.dependencies
    if (np.abs(known @ dependencies.T) > _ALIASED_WITHIN * np.abs(known) @ np.abs(dependencies.T)).any():
        raise Refusal(
            "The rows in use have no such combination of values as a coming period has, so the model cannot "
            f"forecast it (it could not estimate {listing(study.aliased)})."
        )
    return matrix[:, study.fit.basis.kept]
