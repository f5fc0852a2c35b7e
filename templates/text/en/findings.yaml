# Findings, and the verdicts on the assumptions. The first key is the finding’s code. Those of a check or a feature are in its own file.
# A finding says what was seen, what follows from it, and what to do. It holds no config key: its suggestion does.
little_power:
  mild: With only {count} rows, the checks can detect only a large departure.
  severe: With only {count} rows (residual df = {df}), the checks would miss most real faults.
not_assessed:
  explained: The residuals look odd in this respect, but another finding accounts for that. Judge this again once that one is settled.
  perfect_fit: The model fits every row exactly, so there are no residuals to examine.
  too_few_rows: There are too few rows for the residuals to show a pattern.
  no_predictors: The model has no predictor for this check to look at.
  no_declared_order: The rows have no known time order, so the data cannot show whether neighbouring errors are related. Judge from how the data were collected whether the rows are independent.
  tied_order: Some rows share a place in the time order, so there is no single sequence to test.
  saturated_model: The predictors take too few different values to show a bend.
  yes_or_no: The response is yes or no, so its residuals cannot be normal, and its rarer outcome is no outlier.
  equal_residuals: The residuals are all the same size, so there is no pattern in them to test.
  leverage_one: Any bend would rest on a single row, so it cannot be told from that row’s own error.
