# Findings, and the verdicts on the assumptions. The first key is the finding’s code. Those of the checks are in checks/.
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
  equal_residuals: The residuals are all the same size, so there is no pattern in them to test.
  leverage_one: Any bend would rest on a single row, so it cannot be told from that row’s own error.

fragile_conclusion:
  errors: The conclusion about {name} depends on the kind of standard errors. Under {estimator} errors, which assume less, {p_before:p} becomes {p_after:p}. Go by those.
  effective_rows: The estimate for {name} rests mostly on a few rows, so its standard error is itself uncertain. Allowing for that, {p_before:p} becomes {p_after:p}. Treat the conclusion as provisional, and collect more rows like those few.
  rows:
    one: The conclusion about {name} rests on one row. Without row {rows}, the estimate moves from {before} ({p_before:p}) to {after} ({p_after:p}). Check that row, and treat the conclusion as provisional.
    other: The conclusion about {name} rests on a few rows. Without the {count} most influential, the estimate moves from {before} ({p_before:p}) to {after} ({p_after:p}). Check those rows, and treat the conclusion as provisional.

pre_trend: "The periods before {reference} already differ from it by more than chance would give ({p:p}). What follows may continue that movement, so do not credit it to the event alone; look for a comparison group that moved alike beforehand."

extrapolation:
  one: "1 of {total} predictions is an extrapolation: the data hold nothing like it. The pattern may not hold there, and the interval does not allow for that. Treat it as a rough guide."
  other: "{count} of {total} predictions are extrapolations: the data hold nothing like them. The pattern may not hold there, and the intervals do not allow for that. Treat them as a rough guide."
unpredicted_rows:
  one: One row of {file} lacks a predictor value, so it has no prediction. Fill in the value to get one.
  other: "{count} rows of {file} lack a predictor value, so they have no prediction. Fill in the values to get one."
poor_coverage: Only {coverage:percent} of the outcomes in {file} fall inside their {confidence:percent} prediction intervals, so the model does not describe the new rows. Find out what has changed.
calibration_error:
  one: "One standard reads back more than {tolerance:percent} off: row {row}, nominally {nominal:exact}, by {error:percent}. Results near that level are unreliable, however high R² is. Check that standard, the weights and the range."
  other: "{count} standards read back more than {tolerance:percent} off; the worst is row {row}, nominally {nominal:exact}, by {error:percent}. Results near those levels are unreliable, however high R² is. Check those standards, the weights and the range."
unknown_out_of_range:
  one: "{names} lies below the quantitation limit or outside the standards. Do not report its value as measured; measure it again within the range."
  other: "{names} lie below the quantitation limit or outside the standards. Do not report their values as measured; measure them again within the range."
uncertain_slope: The slope is too uncertain to read the line backwards, so any interval for a sample is too narrow. Measure more standards over a wider range.
unpredicted_totals:
  one: One row of {file} is a total of the others, so it has no prediction. Add up the predictions if you need their total.
  other: "{count} rows of {file} are totals of the others, so they have no prediction. Add up the predictions if you need their total."

drift:
  sudden:
    above: The rows added since the baseline lie above what its model expected, by more than chance explains. The model may no longer describe the present. Check how they were recorded, and find out what has changed.
    below: The rows added since the baseline lie below what its model expected, by more than chance explains. The model may no longer describe the present. Check how they were recorded, and find out what has changed.
  lasting:
    above: Over the last {runs} runs, the new rows have tended to lie above what the model expected, and together that is more than chance explains. The fit now mixes two situations. Find out what changed, and allow for it.
    below: Over the last {runs} runs, the new rows have tended to lie below what the model expected, and together that is more than chance explains. The fit now mixes two situations. Find out what changed, and allow for it.
  scatter: The baseline’s model misses the rows added since by {factor} times as much as it should. The link may have changed, or the data become noisier. Check how they were recorded, and find out what has changed.
  standing: The baseline found that its new rows departed from the model, and no further row could be checked since. The warning stands until new rows behave, or the model is changed. Find out what happened.
