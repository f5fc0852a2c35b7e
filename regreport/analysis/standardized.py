"""Standardised coefficients and variance inflation, both taken from the model on z-scores."""

import math
from dataclasses import replace

import numpy as np

from regreport.analysis.estimates import defined
from regreport.analysis.study import Study, make_study
from regreport.design.standardized import mean_and_sd
from regreport.results.checks import Inflation
from regreport.results.model import StandardizedCoefficient
from regreport.stats.collinearity import log_inflation_factors


def standardized_coefficients(study: Study) -> list[StandardizedCoefficient]:
    """In SDs of the response, per SD of a number or per switch of level.

    Empty where centring would change the model, as it does for x:z without x and z.
    """
    centred = study.centred
    if not _is_same_model(study, centred):
        return []
    scales = np.full(study.fit.k, 1 / mean_and_sd(study.design.response, study.sample)[1])
    for term, positions in study.terms.items() if centred is study else ():
        scales[positions] *= math.prod(mean_and_sd(factor.node, study.sample)[1] for factor in term.numeric)
    estimates = centred.inference.coefficients
    scaled = np.array([estimates.values, estimates.low, estimates.high]) * scales
    records = [
        StandardizedCoefficient(name, float(value), defined(low), defined(high))
        for name, value, low, high in zip(study.names, *scaled, strict=True)
    ]
    return records[study.slopes]


def _is_same_model(study: Study, centred: Study) -> bool:
    same_errors = math.isclose(study.fit.ss_residual, centred.fit.ss_residual, rel_tol=1e-9)
    return same_errors and study.names == centred.names


def inflation_factors(study: Study) -> list[Inflation]:
    basis = _plainest_form(study)
    logs = log_inflation_factors(basis.fit, list(basis.terms.values())) if basis.terms else []
    return [
        Inflation(term.name, math.exp(min(log, 700)), len(positions), math.exp(log / (2 * len(positions))))
        for (term, positions), log in zip(basis.terms.items(), logs, strict=True)
    ]


def _plainest_form(study: Study) -> Study:
    """The same model, free of the overlap that comes only from where zero lies."""
    formula = study.design.formula
    if not formula.has_intercept and any(not term.numeric for term in study.terms):
        # A column for every level is an intercept by another name.
        usual = make_study(replace(formula, has_intercept=True), study.plan, study.sample)
        if [term.name for term in usual.terms] == [term.name for term in study.terms]:
            study = usual
    return study.centred if _is_same_model(study, study.centred) else study
