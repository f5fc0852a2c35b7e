"""A made-up policy that states adopt in different years, and its imputation by brute force."""

import numpy as np
import pandas as pd


def rollout(seed=0, states=24, years=10, never=0.25, growth=0.6, noise=1.0, start=None):
    """Made up. `gain` is what the policy adds to each row, and grows with the years since adoption."""
    rng = np.random.default_rng(seed)
    state, year = np.divmod(np.arange(states * years), years)
    if start is None:
        start = np.where(np.arange(states) < never * states, np.inf, rng.integers(3, years - 1, states))
    since = year - np.asarray(start, float)[state]
    gain = np.where(since >= 0, growth * (1 + since.clip(0)), 0)
    x = rng.normal(size=len(state)) + 0.1 * year
    y = 20 + rng.normal(size=states)[state] + rng.normal(size=years)[year] + 0.5 * x + gain
    return pd.DataFrame(
        {
            "state": [f"s{each:02}" for each in state],
            "year": 2010 + year,
            "policy": (since >= 0) * 1,
            "since": since,
            "x": x,
            "w": rng.uniform(0.3, 3, len(state)),
            "gain": gain,
            "y": y + noise * rng.normal(size=len(state)),
        }
    )


def used(table, *more):
    return table[["state", "year", "policy", "y", *more]]


def gaps(table, controls=(), effects=("state", "year"), weights=None):
    """By dummies and least squares. NaN where the untreated rows do not determine a row."""
    columns = [pd.get_dummies(table[name]) for name in effects] + [table[list(controls)]]
    x, y = np.column_stack(columns).astype(float), table.y.to_numpy()
    old = table.policy.to_numpy() == 0
    root = np.sqrt(table[weights].to_numpy()[old]) if weights else np.ones(old.sum())
    inverse = np.linalg.pinv(root[:, None] * x[old], rcond=1e-11)
    is_known = np.abs(x - x @ inverse @ (root[:, None] * x[old])).max(axis=1) < 1e-7
    return pd.Series(np.where(is_known & ~old, y - x @ inverse @ (root * y[old]), np.nan), table.index)


def imputed(table, shares=None, since=None, **options):
    found = gaps(table, **options)
    found = found[found.notna() & (since is None or table.since == since)]
    return np.average(found, weights=table[shares][found.index] if shares else None)
