"""How many rows may be lost."""

import numpy as np
from either_side import either_side
from exact_tables import level_of, straight_line
from scipy import stats
from support import codes, fit


@either_side("WORRYING_LOSS", below=(0.19, "note"), above=(0.21, "warning"))
def test_losing_many_rows_to_missing_values_is_a_warning(share):
    table = straight_line(100)
    table["y"] = table.y.mask(table.index < round(100 * share))
    return level_of(fit(table, "y ~ x"), "missing_rows")


def level_of_loss(lost, rows_in_arm, effect):
    """The other arm has 1,000 rows, and loses none. The residual SD is 1."""
    y = [
        *np.resize([-1.0, 1.0], 1000),
        *(effect + np.resize([-1.0, 1.0], rows_in_arm - lost)),
        *[None] * lost,
    ]
    results = fit({"arm": ["a"] * 1000 + ["b"] * rows_in_arm, "y": y}, "y ~ arm", {"covariance": "classical"})
    return next((each.level for each in results.findings if each.code == "uneven_loss"), None)


@either_side("FEWEST_LOST", below=(4, None), above=(5, "warning"))
def test_uneven_loss_takes_a_few_lost_rows(lost):
    return level_of_loss(lost, 20 + lost, effect=0.6)


@either_side("FARTHEST_LOST", below=(2.3, "warning"), above=(2.7, "note"))
def test_uneven_loss_is_a_warning_if_lost_rows_within_reason_could_change_the_conclusion(tipping_point):
    margin = stats.t.isf(0.025, 1988) * (1 / 1000 + 1 / 990) ** 0.5
    return level_of_loss(10, 1000, effect=margin + 0.01 * tipping_point)


@either_side("UNDOING_LOSS_P", below=(0.09, True), above=(0.11, False))
def test_a_loss_that_could_undo_a_clear_answer_need_not_be_clearly_uneven(p_value):
    def p_of(lost):
        return stats.chi2_contingency([[1000, 1000], [100, lost]], correction=False).pvalue

    lost = min(range(100, 200), key=lambda lost: abs(p_of(lost) - p_value))
    y = [*np.resize([-1.0, 1.0], 1000), *[None] * 100, *np.resize([-0.9, 1.1], 1000), *[None] * lost]
    return "uneven_loss" in codes(fit({"arm": ["a"] * 1100 + ["b"] * (1000 + lost), "y": y}, "y ~ arm"))
