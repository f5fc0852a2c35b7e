"""When a predictor counts as adopted at different times, and when a what-if lies outside the data."""

import numpy as np
from either_side import either_side
from rollouts import rollout, used
from support import codes, fit

FORMULA = "y ~ policy | state + year"


@either_side("MOST_SWITCHING", below=(5, "adoption"), above=(6, "switch"))
def test_a_few_units_may_take_it_up_twice(of_fifty):
    table = rollout(states=60, start=[3, 4] * 25 + [np.inf] * 10)
    table.loc[(table.state < f"s{of_fifty:02}") & (table.year == 2016), "policy"] = 0
    return "adoption" if fit(used(table), FORMULA).adoption else "switch"


@either_side("FEWEST_ADOPTERS_FOR_A_TIME", below=(9, "no time"), above=(10, "time"))
def test_many_adopters_make_any_number_a_time(adopters):
    table = used(rollout(states=adopters + 4, start=[*np.resize([3, 6], adopters), *[np.inf] * 4]))
    results = fit(table.assign(j=table.pop("year") - 2010), "y ~ policy | state + j")
    return "time" if results.adoption else "no time"


@either_side("MOST_LEADS", below=(5, "shown"), above=(6, "not shown"))
def test_the_last_periods_before_adoption_are_tested(periods_before):
    table = rollout(states=40, years=12, start=[9, 10, np.inf, np.inf] * 10)
    levels = [period.level for period in fit(used(table), FORMULA).adoption.periods]
    return "shown" if f"-{periods_before}" in levels else "not shown"


@either_side("MOSTLY_OUTSIDE", below=(50, "counted"), above=(51, "warned"))
def test_a_what_if_may_take_some_rows_beyond_the_data(rows_of_100):
    x = np.arange(100)
    model = {"what_if": [{"name": "More", "set": {"x": f"x + {rows_of_100}"}}]}
    results = fit({"x": x, "y": x + np.sin(2.3 * x)}, "y ~ x", model)
    return "warned" if "what_if_outside" in codes(results) else "counted"
