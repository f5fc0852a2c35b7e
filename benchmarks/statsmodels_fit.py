"""statsmodels' fit and summary alone: `python statsmodels_fit.py DATA.csv FORMULA`."""

import sys

import pandas as pd
import statsmodels.formula.api as smf

print(smf.ols(sys.argv[2], pd.read_csv(sys.argv[1])).fit().summary())
