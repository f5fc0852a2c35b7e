"""Columns from which to build a table that has an exact property, such as the share of a bend."""

import numpy as np
import pandas as pd
from scipy import stats

GOLDEN = (5**0.5 - 1) / 2


def unit(values, *columns):
    """What a constant and these columns leave of the values, with a mean square of 1."""
    design = np.column_stack([np.ones(len(values)), *columns])
    left = values - design @ np.linalg.lstsq(design, values)[0]
    return left / left.std()


def evenly(rows):
    """Rises in equal steps, with mean 0 and variance 1."""
    return unit(np.arange(float(rows)))


def scattered(rows, step=GOLDEN):
    """Equally spaced shares between 0 and 1, in an order that spreads them over every stretch of rows."""
    return (stats.rankdata(np.arange(rows) * step % 1) - 0.5) / rows


def second_predictor(rows, *columns):
    return unit(scattered(rows, 2**0.5), *columns)


def noise(rows, *columns):
    """Normal errors of variance 1, of which these columns explain nothing."""
    return unit(stats.norm.ppf(scattered(rows)), *columns)


def permuted(values, seed=0):
    return np.random.default_rng(seed).permutation(values)


def normal_noise(rows, seed=0, unrelated_to=()):
    """Like `noise`, in an order of its own for each seed."""
    return unit(permuted(stats.norm.ppf((np.arange(rows) + 0.5) / rows), seed), *unrelated_to)


def flat_noise(rows, seed=0, unrelated_to=()):
    """The same without tails: no value lies much beyond 1.7."""
    return unit(permuted(np.linspace(-1, 1, rows), seed), *unrelated_to)


def mix(share, pattern, rest):
    """Of two uncorrelated columns of variance 1, so that the first has this share of the sum of squares."""
    return share**0.5 * pattern + (1 - share) ** 0.5 * rest


def shuffled(**columns):
    """A table whose order of rows tells nothing."""
    return pd.DataFrame(columns).sample(frac=1, random_state=0, ignore_index=True)


def straight_line(rows):
    x = evenly(rows)
    return shuffled(x=x, y=3 * x + noise(rows, x, x**2, x**3))


def replicated(counts, f_statistic):
    """Each x comes so many times. Their means zigzag about a line, with this F for lack of fit."""
    level = np.repeat(np.arange(len(counts)), counts)
    x = level / 7
    zigzag = unit(level % 2, x, x**2, x**3)
    pure_error = noise(len(x), *(level == each for each in range(len(counts))))
    size = (f_statistic * (len(counts) - 2) / (len(x) - len(counts))) ** 0.5
    return shuffled(x=x, y=20 * x + size * zigzag + pure_error)


def with_pulling_row(rows, distance, shift):
    """The last row lies this far out in x, and moves the slope by so many classical standard errors."""
    near = evenly(rows - 1)
    x = np.append(near, distance)
    reach = unit(x)[-1] ** 2 / rows  # the row's leverage, less the intercept's part
    offset = shift * ((rows - 1) / (reach * (rows - 2) - shift**2 * (1 - reach - 1 / rows))) ** 0.5
    return shuffled(x=x, y=3 * x + np.append(noise(rows - 1, near, near**2, near**3), offset))


def two_groups(first_errors, second_errors):
    errors = np.append(first_errors, second_errors)
    g = np.repeat(["a", "b"], [len(first_errors), len(second_errors)])
    return shuffled(g=g, y=10 * (g == "b") + errors)


def with_errors(errors, p_value=1e-9):
    """Each error comes at x and at −x, which makes it the residual. The slope has this classical p-value."""
    half = scattered(len(errors))
    x, errors = unit(np.append(half, -half)), unit(np.tile(errors, 2))
    df = len(x) - 2
    return shuffled(x=x, y=stats.t.isf(p_value / 2, df) / df**0.5 * x + errors)


def finding(results, code):
    return next((each for each in results.findings if each.code == code), None)


def level_of(results, code):
    found = finding(results, code)
    return found and found.level


def wording_of(results, code):
    found = finding(results, code)
    return found and found.statement.key.removeprefix(f"findings.{code}.")
