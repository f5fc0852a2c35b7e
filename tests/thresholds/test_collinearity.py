"""Predictors that overlap too much, and groups that overlap too little."""

import numpy as np
from either_side import either_side
from exact_tables import evenly, level_of, mix, noise, second_predictor, shuffled
from support import fit


@either_side("MATERIAL_INFLATION", below=(9, None), above=(11, "warning"))
def test_overlap_that_hides_the_answer_is_a_warning(vif):
    z = evenly(100)
    x = mix(1 / vif, second_predictor(100, z), z)
    table = shuffled(x=x, z=z, y=z + noise(100, x, z))
    return level_of(fit(table, "y ~ x + z", {"focus": "x"}), "collinearity")


@either_side("STRAYS", below=(0.0225, "serious"), above=(0.0275, None))
def test_a_few_strays_among_the_other_group_make_no_overlap(share):
    g = np.repeat(["a", "b"], 400)
    z = np.append(np.linspace(0, 1, 400), np.linspace(2, 3, 400))
    z[: round(400 * share)] += 2.5
    table = shuffled(g=g, z=z, y=z + (g == "b") + noise(800))
    return level_of(fit(table, "y ~ g + z", {"focus": "g"}), "no_overlap")
