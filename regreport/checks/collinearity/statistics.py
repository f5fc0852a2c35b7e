"""How far each term's overlap with the others inflates its variance."""

import math
from dataclasses import replace

import numpy as np

from regreport.arrays import Floats, r_factor
from regreport.model.study import Study, make_study
from regreport.results.checks import Inflation


async def inflation_factors(study: Study) -> list[Inflation]:
    """Fox and Monette's (1992) GVIF of each term: det R₁₁ · det R₂₂ / det R, of the predictors' correlations.

    Equals car::vif, once the variables in powers and interactions are centred: that frees it of the overlap
    that comes only from where zero lies.
    """
    usual = await _with_implied_intercept(study)
    plainest = await usual.centred or usual
    skip = plainest.slopes.start  # the first row and column of a triangular factor hold the means
    inverse_root = plainest.fit.basis.transform.high[skip:, skip:]
    root = np.linalg.inv(inverse_root)
    factors = []
    for term, positions in plainest.terms.items():
        block, df = np.array(positions) - skip, len(positions)
        log_gvif = max(_log_det(root[:, block]) + _log_det(inverse_root[block].T), 0.0)
        factors.append(Inflation(term.name, math.exp(min(log_gvif, 700)), df, math.exp(log_gvif / (2 * df))))
    return factors


def _log_det(root: Floats) -> float:
    return 2 * float(np.log(np.abs(r_factor(root).diagonal())).sum())


async def _with_implied_intercept(study: Study) -> Study:
    """A column for every level is an intercept by another name."""
    formula = study.design.formula
    if formula.has_intercept or all(term.numeric for term in study.terms):
        return study
    usual = await make_study(replace(formula, has_intercept=True), study.plan, study.sample, study.estimator)
    has_same_terms = [term.name for term in usual.terms] == [term.name for term in study.terms]
    return usual if has_same_terms else study
