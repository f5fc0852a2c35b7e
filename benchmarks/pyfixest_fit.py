"""The peer for fixed effects: `python pyfixest_fit.py PANEL FORMULA map|lsmr`, clustered by worker."""

import sys

import pandas as pd
import pyfixest

path, formula, method = sys.argv[1:]
demeaners = {"map": pyfixest.MapDemeaner, "lsmr": pyfixest.LsmrDemeaner}
fit = pyfixest.feols(formula, pd.read_parquet(path), vcov={"CRV1": "worker"}, demeaner=demeaners[method]())
fit.summary()
