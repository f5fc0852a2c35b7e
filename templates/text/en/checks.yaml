# What all checks share. Each topic’s file in checks/ has the four steps of its tests, under their names in results.json.
#   formula     in the notation of report/formulas.py; what stands before " = " is the statistic’s symbol
#   arithmetic  the statistic in the names of the check’s stored parts; leave it out if it takes every row
#   meaning     may use {statistic}, the parts, {p:p}, and {chance}: the p-value as a share of samples
# `formula` and `arithmetic` are the same in every language.
weighted: For these checks, each residual is first multiplied by the square root of its row’s weight.

not_assessed:
  perfect_fit: "{test} was not run, because the fit is exact and leaves no residuals."
  too_few_rows: "{test} was not run, because there are too few rows."
  too_many_rows: "{test} was not run, because there are too many rows for it."
  no_predictors: "{test} was not run, because the model has no predictor."
  no_declared_order: "{test} was not run, because the rows have no known time order."
  tied_order: "{test} was not run, because some rows share a place in the time order."
  no_replicates: "{test} was not run, because no two rows have the same predictor values."
  identical_replicates: "{test} was not run, because rows with the same predictor values also have the same response."
  saturated_model: "{test} was not run, because the model leaves no other shape to try."
  exact_bend: "{test} was not run, because a curve fits these rows exactly and leaves no scatter to test against."
  equal_residuals: "{test} was not run, because all the residuals are the same size."
  leverage_one: "{test} was not run, because the fit must pass through one row (its leverage is 1). Other robust errors overlook such a row, and can be far too small for a coefficient that rests on it."
  too_many_coefficients: "{test} was not run, because the model has too many coefficients."
  yes_or_no: "{test} was not run, because the response is yes or no."
  coarse_response: "{test} was not run, because too many rows share a value of the response."
  coefficient_lost: "{test} is impossible, because a coefficient rests entirely on them: it would not survive their loss."
