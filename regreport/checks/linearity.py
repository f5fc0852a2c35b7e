"""Does the data bend away from the model?"""

import math
from collections import Counter
from dataclasses import dataclass

from regreport.analysis.model_summary import shape_of
from regreport.analysis.notices import notice
from regreport.checks.assessment import (
    ALARM_P,
    Assessment,
    Checks,
    flagged,
    skipped,
    unassessable,
    unflagged,
)
from regreport.config import config_line
from regreport.findings import Finding, Level
from regreport.formula.algebra import multiplicands
from regreport.formula.evaluate import numbers
from regreport.formula.syntax import Call, Chain, Node, Number, spell
from regreport.model.factors import Category, Factor
from regreport.model.replicates import replicate_groups
from regreport.model.study import Study
from regreport.results.checks import Reason
from regreport.stats import curvature
from regreport.stats.covariance import Covariance
from regreport.stats.curvature import Bend
from regreport.stats.outcome import Outcome

MATERIAL_SHARE = 0.05  # of the residual sum of squares
DOMINANT_SHARE = 0.5
_MAX_SQUARES_TRIED = 50


@dataclass(frozen=True)
class _Evidence:
    p_value: float
    share: float
    along: Factor | None = None


def assess(study: Study) -> Assessment:
    if reason := unassessable(study) or (None if study.fit.df_model else "no_predictors"):
        return skipped(reason, {"reset": reason, "lack_of_fit": reason})
    reset, overall = _reset(study)
    checks: Checks = {"reset": reset, "lack_of_fit": _lack_of_fit(study)}
    evidence = [found for found in (_square(study), overall) if found and not math.isnan(found.p_value)]
    bends = [found for found in evidence if found.p_value < ALARM_P]
    if bends:
        # A named predictor is the more useful finding, unless it misses most of the bend.
        largest = max(bend.share for bend in bends)
        return flagged(checks, _curvature(study, next(bend for bend in bends if bend.share >= largest / 2)))
    if misfit := _misfit(study, checks["lack_of_fit"]):
        return flagged(checks, misfit)
    if not evidence:
        return skipped(reset if isinstance(reset, str) else "leverage_one", checks)
    is_tripped = isinstance(reset, Outcome) and (reset.p_value or 0) < study.inference.alpha
    likeliest = min(evidence, key=lambda found: found.p_value)
    key = "curvature.unconfirmed" if is_tripped else "curvature.none"
    return unflagged(study, checks, key, share=likeliest.share, p=min(likeliest.p_value, 1), limit=ALARM_P)


def _reset(study: Study) -> tuple[Outcome | Reason, _Evidence | None]:
    bend = curvature.reset(study.fit)
    if not bend.df:
        return "saturated_model", None
    if bend.df_left < 1:
        return "too_few_rows", None
    evidence = _Evidence(_robust_p(study, bend), bend.share)
    return ("exact_bend" if bend.is_exact else bend.classical_test()), evidence


def _square(study: Study) -> _Evidence | None:
    """RESET misses a bend in a predictor that contributes little to the fitted values."""
    factors = study.design.coding.factors
    uses = Counter(name for factor in factors for name in factor.variables)
    lone = [
        f for f in factors if not isinstance(f, Category) and all(uses[name] == 1 for name in f.variables)
    ]
    columns = [numbers(factor.node, study.sample.frame) for factor in lone[:_MAX_SQUARES_TRIED]]
    if not columns:
        return None
    best = curvature.most_bent(study.fit, columns) if len(columns) > 1 else 0
    bend = curvature.bend_along(study.fit, columns[best], (2,))
    return _Evidence(_robust_p(study, bend) * len(columns), bend.share, lone[best]) if bend.df else None


def _robust_p(study: Study, bend: Bend) -> float:
    """The least alarming of the estimators that apply: uneven spread and dependence both mimic a bend."""
    p_values = [bend.robust_p_value(Covariance("HC3"))]
    if study.sample.clusters is not None:
        p_values.append(bend.robust_p_value(study.inference.covariance))
    if study.has_strict_order:
        p_values += [bend.robust_p_value(study.under["HAC"].covariance), bend.autoregressive_p_value()]
    return max(p_values)  # NaN wins only in first place: too few clusters must not hide a bend


def _curvature(study: Study, bend: _Evidence) -> Finding:
    if bend.share < MATERIAL_SHARE:
        return notice("curvature.slight", "note", share=bend.share)
    is_serious = bend.share >= DOMINANT_SHARE and bend.share * (1 - study.fit.r_squared) >= 0.01
    level: Level = "serious" if is_serious else "warning"
    if bend.along:
        squared = _with_power(study, bend.along.written, 2)
        return notice(
            "curvature.along", level, squared, share=bend.share, name=study.factor_label(bend.along)
        )
    suggestion = _next_power(study) if shape_of(study) == "polynomial" else None
    return notice("curvature.overall", level, suggestion, share=bend.share)


def _next_power(study: Study) -> str:
    """The formula with the lowest power that it lacks."""
    powers = [multiplicands(factor) for factor in study.design.formula.factors]
    base = next(iter(powers[0]))
    return _with_power(study, base, min(set(range(2, len(powers) + 3)) - {each[base] for each in powers}))


def _with_power(study: Study, node: Node, power: int) -> str:
    term = Call("I", (Chain(("**",), (node, Number(power))),))
    return config_line("formula", study.design.formula.spell(spell(term)))


def _lack_of_fit(study: Study) -> Outcome | Reason:
    groups = replicate_groups(study.design)
    if groups is None:
        return "no_replicates"
    if groups.max() + 1 <= study.fit.k:
        return "saturated_model"
    return curvature.lack_of_fit(study.fit, groups) or "identical_replicates"


def _misfit(study: Study, test: Outcome | Reason) -> Finding | None:
    if not isinstance(test, Outcome) or study.sample.clusters is not None or test.parts["df_left"] < 5:
        return None
    excess = 1 - test.parts["ss_left"] / test.parts["df_left"] / study.fit.ms_residual
    if (test.p_value or 0) >= ALARM_P / 5 or excess < 4 * MATERIAL_SHARE:
        return None
    return notice("lack_of_fit", "warning", share=excess, p=test.p_value or 0.0)
