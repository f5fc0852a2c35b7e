"""Made-up panels whose true persistence is known."""

import numpy as np
import pandas as pd
from scipy.signal import lfilter

PANEL = {"data": {"unit": "firm", "order_by": "year"}}


def panel(firms=200, years=5, persistence=0.0, slope=0.0, seed=0, lasting=0.0):
    """x carries `lasting` of itself into the next year."""
    rng = np.random.default_rng(seed)
    x = lfilter([1], [1, -lasting], rng.normal(size=(firms, years + 50)))
    y = lfilter([1], [1, -persistence], slope * x + rng.normal(size=x.shape)) + rng.normal(size=(firms, 1))
    firm, year = np.divmod(np.arange(firms * years), years)
    values = {"x": x[:, 50:].ravel(), "y": y[:, 50:].ravel(), "earlier": y[:, 49:-1].ravel().round(4)}
    return pd.DataFrame({"firm": firm, "year": 2000 + year, **values})


def found(results):
    return next((each for each in results.findings if each.code == "dynamic_panel"), None)
