# What all checks share. Each topic’s file in checks/ has the four steps of its tests, under their names in results.json.
#   formula     in the notation of report/formulas.py; what stands before " = " is the statistic’s symbol
#   arithmetic  the statistic in the names of the check’s stored parts; leave it out if it takes every row
#   meaning     may use {statistic}, the parts, {p:p}, and {chance}: the p-value as a share of samples
# `formula` and `arithmetic` are the same in every language.
weighted: For these checks, each residual is first multiplied by the square root of its row’s weight.

not_assessed:
  too_few_rows: "{test} was not run, because there are too few rows."
  too_many_rows: "{test} was not run, because there are too many rows for it."
  tied_order: "{test} was not run, because some rows share a place in the time order."
  leverage_one: "{test} was not run, because the fit must pass through one row (its leverage is 1). Other robust errors overlook such a row, and can be far too small for a coefficient that rests on it."
  too_many_coefficients: "{test} was not run, because the model has too many coefficients."
  coarse_response: "{test} was not run, because too many rows share a value of the response."
  coefficient_lost: "{test} is impossible, because a coefficient rests entirely on them: it would not survive their loss."
