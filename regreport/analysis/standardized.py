"""Standardised coefficients and variance inflation, both taken from the model on z-scores."""

import math

import numpy as np

from regreport.analysis.estimates import defined
from regreport.analysis.study import Study
from regreport.design.standardized import mean_and_sd
from regreport.results.checks import Inflation
from regreport.results.model import StandardizedCoefficient
from regreport.stats.collinearity import log_inflation_factors


def standardized_coefficients(study: Study) -> list[StandardizedCoefficient]:
    """In SDs of the response, per SD of a number or per switch of level.

    Empty where centring would change the model, as it does for x:z without x and z.
    """
    centred = study.centred
    if centred is not study and not _is_same_model(study, centred):
        return []
    scales = np.full(study.fit.k, 1 / mean_and_sd(study.design.response, study.sample)[1])
    for term, positions in study.terms.items() if centred is study else ():
        scales[positions] *= math.prod(mean_and_sd(factor.node, study.sample)[1] for factor in term.numeric)
    estimates = centred.inference.coefficients
    rows = zip(
        study.names, estimates.values * scales, estimates.low * scales, estimates.high * scales, strict=True
    )
    records = [
        StandardizedCoefficient(name, float(value), defined(low), defined(high))
        for name, value, low, high in rows
    ]
    return records[study.slopes]


def _is_same_model(study: Study, centred: Study) -> bool:
    same_errors = math.isclose(study.fit.ss_residual, centred.fit.ss_residual, rel_tol=1e-9)
    return same_errors and study.names == centred.names


def inflation_factors(study: Study) -> list[Inflation]:
    basis = study.centred if study.centred.names == study.names else study
    logs = log_inflation_factors(basis.fit, list(basis.terms.values())) if basis.terms else []
    return [
        Inflation(term.name, math.exp(min(log, 700)), len(positions), math.exp(log / (2 * len(positions))))
        for (term, positions), log in zip(basis.terms.items(), logs, strict=True)
    ]
