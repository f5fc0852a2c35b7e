"""Predictions at new rows, with their intervals and how they fared."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from regreport.arrays import Booleans, Floats, Integers, defined
from regreport.contrasts.response import split_transform, to_original_scale
from regreport.engine.workers import in_threads
from regreport.features.prediction.records import Accuracy, Interval, Prediction
from regreport.formula.evaluate import Frame, numbers
from regreport.formula.syntax import names_in
from regreport.model.coding import Coding
from regreport.model.design import Design
from regreport.model.distributions import t_criticals
from regreport.model.inference import Inference
from regreport.model.study import Study
from regreport.model.values import shown, stored
from regreport.results.model import LOG_BASES

INTERVAL_FIELDS = ("estimate", "ci_low", "ci_high", "pi_low", "pi_high")
_BLOCK_ROWS = 8_192


@dataclass(frozen=True, eq=False)
class Predictions:
    """ŷ = xᵀb at some rows, with SE = √(xᵀVx), as predict.lm. All is NaN for a row that is not estimable."""

    study: Study
    frame: Frame
    count: int
    levels: Sequence[Integers] | None  # of absorbed effects; without them, their average is taken
    coding: Coding
    inference: Inference
    reach: float  # the largest x'(XᵀWX)⁻¹x of any fitted row
    mean_sampling_weight: float | None
    sets: int = 1  # of as many rows, which share the time that exact degrees of freedom may take

    @staticmethod
    async def at(
        study: Study,
        frame: Frame,
        count: int,
        levels: Sequence[Integers] | None = None,
        coding: Coding | None = None,  # the reference grid's, for a frame made by it
    ) -> "Predictions":
        rule, mean_weight = study.sample.weight_rule, None
        if rule and study.plan.config.model.weights_are == "sampling":
            mean_weight = (await study.sample.moments(rule)).mean
        inference, sums = await study.inferred, await study.fit.residual_sums
        coding = coding or study.design.coding
        return Predictions(study, frame, count, levels, coding, inference, sums.reach, mean_weight)

    @cached_property
    def _moments(self) -> Floats:
        """The estimates, their standard errors, leverages and degrees of freedom. The last row is the part
        of the standard error that comes from absorbed effects, which is the classical one."""
        study, inference = self.study, self.inference
        coding, effects = self.coding, study.fit.absorbed
        absorbed = effects.at(self.levels, self.count) if effects else None

        def block(start: int) -> Floats:
            rows = slice(start, min(start + _BLOCK_ROWS, self.count))
            frame = {name: self.frame[name][rows] for name in coding.variables}
            matrix, is_known = coding.trial_matrix(frame, rows.stop - rows.start)
            if absorbed:
                matrix = absorbed.sweep(matrix, rows)
            found = inference.combinations(matrix)
            directions = np.nan_to_num(found.directions)
            df = inference.covariance.degrees_of_freedom_among(directions, self.sets * self.count)
            moments = np.array([found.values, found.std_errors, found.leverage, df, np.zeros(len(df))])
            return np.where(is_known & study.fit.can_estimate(matrix.high), moments, np.nan)

        moments = np.hstack([np.zeros((5, 0)), *in_threads(block, range(0, self.count, _BLOCK_ROWS))])
        if absorbed:
            estimates, std_errors, leverage, df, _ = moments
            of_effects = study.fit.sigma * np.sqrt(absorbed.variances)
            return np.array(
                [estimates + absorbed.y, std_errors, leverage + absorbed.variances, df, of_effects]
            )
        return moments

    @cached_property
    def row_sd(self) -> Floats:
        """σ/√w: that of a new row about the fit. NaN where its weight is unknown."""
        rule = self.study.sample.weight_rule
        if self.mean_sampling_weight is not None:  # such weights say nothing of a row's variance
            return np.full(self.count, self.study.fit.sigma / math.sqrt(self.mean_sampling_weight))
        if rule and not set(names_in(rule)) <= self.frame.keys():
            return np.full(self.count, np.nan)
        weights = np.broadcast_to(numbers(rule, self.frame) if rule else 1.0, self.count)
        return np.asarray(self.study.fit.sigma / np.sqrt(np.where(weights > 0, weights, np.nan)))

    @cached_property
    def std_errors(self) -> Floats:
        return np.asarray(np.hypot(self._moments[1], self._moments[4]))

    @cached_property
    def _criticals(self) -> tuple[Floats, Floats]:
        """t at each row's own degrees of freedom, and at those of σ."""
        inference, df = self.inference, self._moments[3]
        if self.study.fit.is_perfect:
            return np.full(self.count, np.nan), np.full(self.count, np.nan)
        of_scatter = inference.covariance.degrees_of_freedom_of_scatter(df)
        own = t_criticals(inference.confidence, df)
        return own, own if of_scatter is df else t_criticals(inference.confidence, of_scatter)

    def margins(self, scatter: Floats | float = 0.0) -> Floats:
        """√Σ(t·SE)² over the estimate and some further scatter, each with its own t (Banerjee 1961).

        With one t for all, as under classical errors, that is t·√(SE² + scatter²), as in predict.lm."""
        own, of_scatter = self._criticals
        return np.asarray(np.hypot(own * self._moments[1], of_scatter * np.hypot(self._moments[4], scatter)))

    @cached_property
    def intervals(self) -> Floats:
        """One row for each of INTERVAL_FIELDS, on the modelled scale."""
        estimates = self._moments[0]
        narrow, wide = self.margins(), self.margins(self.row_sd)
        return np.array(
            [estimates, estimates - narrow, estimates + narrow, estimates - wide, estimates + wide]
        )

    @cached_property
    def original_intervals(self) -> Floats:
        return to_original_scale(self.study.design, self.intervals)

    @cached_property
    def outside(self) -> dict[str, Booleans]:
        ranges, outside = self.study.sample.used.numbers, {}
        for name in self.study.design.coding.variables:
            if name in ranges:
                values = stored(self.frame[name])
                outside[name] = (values < ranges[name].minimum) | (values > ranges[name].maximum)
        return outside

    @cached_property
    def extrapolates(self) -> Booleans:
        """Beyond a predictor's range, or at a combination farther out than any fitted row's.

        That is hidden extrapolation: xᵀ(XᵀWX)⁻¹x is above its largest value in the data (Montgomery,
        Peck and Vining, Introduction to Linear Regression Analysis).
        """
        is_remote = self._moments[2] > self.reach * (1 + 1e-9)
        has_combinations = len(self.study.design.coding.variables) > 1 and bool(self.outside)
        return np.asarray(np.any([is_remote & has_combinations, *self.outside.values()], axis=0))

    def record(self, row: int) -> Prediction:
        design = self.study.design
        modelled, original = _interval(self.intervals[:, row]), _interval(self.original_intervals[:, row])
        has_original = split_transform(design.response)[0] and math.isfinite(original.estimate)
        no_interval: Literal["perfect_fit", "weight_unknown"] | None = None
        if self.study.fit.is_perfect:
            no_interval = "perfect_fit"
        elif not math.isfinite(self.row_sd[row]):
            no_interval = "weight_unknown"
        return Prediction(
            **vars(modelled),
            at={name: shown(self.frame[name], row) for name in design.coding.variables},
            extrapolates=bool(self.extrapolates[row]),
            outside=[name for name, rows in self.outside.items() if rows[row]],
            original=original if has_original else None,
            no_interval=no_interval,
            std_error=defined(self.std_errors[row]),
            row_sd=defined(self.row_sd[row]),
            df=defined(self._moments[3, row]),
        )

    @cached_property
    def observed(self) -> Floats | None:
        """The outcomes on the original scale, if the rows have them."""
        _, inner = split_transform(self.study.design.response)
        return numbers(inner, self.frame) if set(names_in(inner)) <= self.frame.keys() else None

    def accuracy(self, among: Booleans) -> Accuracy | None:
        """On the original scale: RMSE = √mean((ŷ − y)²) and bias = mean(ŷ − y), each also as a share of ȳ.

        As the RMSE and minus the ME of forecast::accuracy. Coverage is the share of y in their intervals.
        """
        if self.observed is None:
            return None
        estimates, _, _, low, high = self.original_intervals
        known = among & ~np.isnan(self.observed + estimates)
        if not known.any():
            return None
        outcomes = self.observed[known]
        errors, mean = estimates[known] - outcomes, float(outcomes.mean())
        rmse, bias = math.sqrt(np.mean(errors**2)), float(errors.mean())
        bounded = known & ~np.isnan(low + high)
        inside = ((low <= self.observed) & (self.observed <= high))[bounded]
        return Accuracy(
            n=len(errors),
            rmse=rmse,
            cv_rmse=rmse / mean if mean > 0 else None,
            bias=bias,
            relative_bias=bias / mean if mean > 0 else None,
            observed_mean=mean,
            coverage=float(inside.mean()) if len(inside) else None,
            gap=relative_gap(self.study.design, outcomes, estimates[known]),
            is_shifted=self._is_shifted(among),
            mae=float(np.abs(errors).mean()),
            mape=float(np.abs(errors / outcomes).mean()) if outcomes.min() > 0 else None,
        )

    def _is_shifted(self, among: Booleans) -> bool:
        """A t test of the mean miss. The fit's own errors are taken to add up, which is their worst case."""
        misses = numbers(self.study.design.response, self.frame) - self.intervals[0]
        usable = among & np.isfinite(misses + self.row_sd)
        if not usable.any() or self.study.fit.is_perfect:
            return False
        scatter = np.linalg.norm(self.row_sd[usable]) / usable.sum()
        margin = math.hypot(self.margins()[usable].mean(), self._criticals[1][usable].mean() * scatter)
        return bool(abs(misses[usable].mean()) > margin)


def relative_gap(design: Design, observed: Floats, predicted: Floats) -> float | None:
    """How far the outcomes lie above the predictions: ȳ/mean(ŷ) − 1, in geometric means under a logarithm."""
    if split_transform(design.response)[0] in LOG_BASES:
        # The predictions are geometric means, which a plain mean of the outcomes always tends to exceed.
        return float(np.expm1(np.log(observed / predicted).mean())) if observed.min() > 0 else None
    if predicted.mean() <= 0 or observed.mean() < 0:
        return None
    return float(observed.mean() / predicted.mean() - 1)


def _interval(values: Floats) -> Interval:
    return Interval(float(values[0]), *map(defined, values[1:]))
