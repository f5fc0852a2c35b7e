"""Standardised coefficients, taken from the model on z-scores."""

import math

import numpy as np

from regreport.arrays import defined
from regreport.engine.tasks import together
from regreport.model.study import Study
from regreport.results.model import StandardizedCoefficient


async def standardized_coefficients(study: Study) -> list[StandardizedCoefficient]:
    """In SDs of the response, per SD of a number or per switch of level.

    Empty where centring would change the model, as it does for x:z without x and z.
    """
    numeric = [factor.node for term in study.terms for factor in term.numeric]
    nodes = [study.design.response, *numeric]
    moments = await together(study.sample.moments(node, weighted=True) for node in nodes)
    sd = {node: each.sd for node, each in zip(nodes, moments, strict=True)}
    centred = await study.centred
    if centred is None:
        return []
    scales = np.full(study.fit.k, 1 / sd[study.design.response])
    if centred is study:  # it was not refitted, so its columns are still in their own units
        for term, positions in study.terms.items():
            scales[positions] *= math.prod(sd[factor.node] for factor in term.numeric)
    estimates = (await centred.inferred).coefficients
    scaled = np.array([estimates.values, estimates.low, estimates.high]) * scales
    records = [
        StandardizedCoefficient(name, float(value), defined(low), defined(high))
        for name, value, low, high in zip(study.names, *scaled, strict=True)
    ]
    of_splines = {place for term, own in study.terms.items() if term.splines for place in own}  # have no unit
    return [records[place] for place in range(study.fit.k)[study.slopes] if place not in of_splines]
