"""Standardised coefficients, taken from the model on z-scores."""

import math

import numpy as np

from regreport.analysis.estimates import defined
from regreport.model.standardized import mean_and_sd
from regreport.model.study import Study
from regreport.results.model import StandardizedCoefficient


def standardized_coefficients(study: Study) -> list[StandardizedCoefficient]:
    """In SDs of the response, per SD of a number or per switch of level.

    Empty where centring would change the model, as it does for x:z without x and z.
    """
    if (centred := study.centred) is None:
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
