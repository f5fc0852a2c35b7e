# Findings and the verdicts on the assumptions. The first key is the finding’s code.
little_power:
  mild: With only {count} rows, this check can detect only a gross departure.
  severe: "With only {count} rows (residual df = {df}), the check has little power: it would miss most real faults."
not_assessed:
  perfect_fit: The model fits every row exactly, so there are no residuals to examine.
  too_few_rows: There are too few rows beyond the number of coefficients for the residuals to show a pattern.
  no_predictors: The model has no predictor for this check to look at.
  no_declared_order: No time order is declared (data.order_by), so the data cannot show whether neighbouring rows err together. Whether the rows are independent has to be judged from how they were collected.
  tied_order: Some rows share a value in the order column, so there is no single sequence to test.
  saturated_model: The predictors take no more distinct values than the model has coefficients, and so few cannot show a bend.
  equal_residuals: The residuals are all the same size, so there is no pattern in them to test.
  leverage_one: Any bend would rest on a single row, so it cannot be told from that row’s own error.

curvature:
  none: No bend in the residuals is clear enough to be told from chance. The likeliest accounts for {share:percent} of what the model leaves unexplained ({p:p} in a robust test; a warning needs less than {limit:exact}).
  unconfirmed: The classical RESET test points to a bend, but a robust test, which uneven spread and stray rows do not trip so easily, does not confirm one ({p:p}; a warning needs less than {limit:exact}). The bend would account for {share:percent} of what the model leaves unexplained.
  slight: A slight bend can be detected, but it accounts for only {share:percent} of what the model leaves unexplained.
  along: The relation is curved along {name}, where the model is straight. The bend accounts for {share:percent} of what the model leaves unexplained, so one slope misdescribes the relationship and predictions are off in a regular pattern.
  overall: The residuals follow a curve, which accounts for {share:percent} of what the model leaves unexplained. A power, a logarithm or an interaction is probably missing, so predictions are off in a regular pattern.
lack_of_fit: Rows with the same predictor values agree with each other better than with the model ({p:p}). About {share:percent} of the residual variance is misfit, not noise.

unequal_variance:
  none: The test finds no change in spread that can be told from chance. Robust (HC) standard errors of the slopes differ from the classical ones by up to {change:percent}.
  weak: The Breusch–Pagan test hints at uneven spread, but not strongly enough to act on. Robust (HC) standard errors of the slopes differ from the classical ones by up to {change:percent}.
  errors_differ: The test cannot tell any pattern in the spread from chance, yet robust (HC) standard errors of the slopes differ from the classical ones by up to {change:percent}. That can happen when a coefficient rests on few rows, or one row lies far out; section 7 shows whether it changes a conclusion.
  slight: The spread is slightly uneven, but robust (HC) standard errors of the slopes differ from the classical ones by at most {change:percent} and no conclusion changes.
  slight_flips: The spread is slightly uneven. Robust (HC) standard errors of the slopes differ from the classical ones by at most {change:percent}, which is enough to move a borderline p-value across the threshold.
  sized:
    holds: "The spread is uneven: the scatter is {ratio} times as wide in the noisiest third of the rows as in the quietest. Robust (HC) standard errors of the slopes differ by at most {change:percent} and no conclusion changes, but prediction intervals are too narrow for some rows and too wide for others."
    flips: "The spread is uneven: the scatter is {ratio} times as wide in the noisiest third of the rows as in the quietest. Robust (HC) standard errors of the slopes differ by up to {change:percent}, enough to change a conclusion."
    allowed_for: The scatter is {ratio} times as wide in the noisiest third of the rows as in the quietest. The standard errors in this report allow for that.
    predictions: "The spread is uneven: the scatter is {ratio} times as wide in the noisiest third of the rows as in the quietest. Intervals for single rows are therefore too narrow in some places and too wide in others; giving the noisier rows less weight (model.weights) would improve them."
  vast:
    holds: "The spread is very uneven: the scatter is over {ratio} times as wide in the noisiest third of the rows as in the quietest. Robust (HC) standard errors of the slopes differ by at most {change:percent} and no conclusion changes, but prediction intervals cannot be relied on."
    flips: "The spread is very uneven: the scatter is over {ratio} times as wide in the noisiest third of the rows as in the quietest. Robust (HC) standard errors of the slopes differ by up to {change:percent}, enough to change a conclusion."
    allowed_for: The scatter is over {ratio} times as wide in the noisiest third of the rows as in the quietest. The standard errors in this report allow for that.
    predictions: "The spread is very uneven: the scatter is over {ratio} times as wide in the noisiest third of the rows as in the quietest. Intervals for single rows cannot be relied on; giving the noisier rows less weight (model.weights) would improve them."

non_normal:
  none: The residuals are consistent with a normal distribution.
  weak: There is a hint that the residuals are not quite normal, but it is not strong enough to act on.
  slight: The residuals are not exactly normal (skewness {skewness}, excess kurtosis {kurtosis}), but the departure is too small to matter for the coefficients’ intervals.
  outliers: The residuals fail the normality test mainly because of what the check of influential rows reports as outlying.
  few_rows: The residuals are far from normal (skewness {skewness}, excess kurtosis {kurtosis}), and {count} rows are too few to make up for it. Treat the intervals and p-values as approximate.
  predictions: The residuals are far from normal (skewness {skewness}, excess kurtosis {kurtosis}). With {count} rows the coefficients’ intervals still hold, but intervals for single rows may not.
  many_rows: The residuals are far from normal (skewness {skewness}, excess kurtosis {kurtosis}). With {count} rows the coefficients’ intervals still hold; only intervals for single rows would suffer.

serial_correlation:
  none: The residuals show no clear link from one row to the next (correlation {correlation:share}).
  weak: There is a hint that each residual is linked to the one before it (correlation {correlation:share}), but it is not strong enough to act on.
  slight: Each residual is slightly linked to the one before it (correlation {correlation:share}), too little to matter much.
  allowed_for: Each residual is linked to the one before it (correlation {correlation:share}). The HAC standard errors in this report allow for that.
  positive: Each residual tends to resemble the one before it (correlation {correlation:share}). The rows hold less information than their number suggests, so the intervals are probably too narrow.
  negative: Each residual tends to swing against the one before it (correlation {correlation:share}), so the intervals may be too wide or too narrow.
  persistent: The residuals drift in long runs (correlation {correlation:share} between neighbours). Series that merely trend together look related in this way. HAC standard errors help, but even their intervals are too narrow. It is safer to add columns to the data that hold each variable’s change since the period before, and to use those in the formula.
  later: Neighbouring residuals show no clear link, but those {lag} rows apart do (correlation {correlation:share}), so the intervals may be too narrow or too wide.
  later_allowed_for: Neighbouring residuals show no clear link, but those {lag} rows apart do (correlation {correlation:share}). The HAC standard errors in this report allow for that.

collinearity:
  one_term: The model has a single term, so nothing can overlap with it.
  none: The predictors overlap little enough to be told apart. Overlap widens no interval by more than a factor of {factor}.
  built_in: "Terms built from the same variable overlap, as they must: {names}. Read those coefficients together, through the sentences and plots, not one by one."
  harmless: "These predictors overlap strongly with others: {names}. That makes their intervals up to {factor} times as wide, but each is still clearly distinguishable from zero."
  masking: "These predictors overlap so strongly with others that their separate shares are unclear: {names}. That makes their intervals up to {factor} times as wide, so a large p-value does not show that one is unimportant. Predictions for rows like these are not harmed."

outlier:
  found:
    one: "One outlier, row {row}, lies far from the pattern of the rest. Without it, the unexplained variation would be {share:percent} smaller, and the coefficient of {name} would be {after} instead of {before}. Check how that row was recorded."
    other: "{count} outliers lie far from the pattern of the rest. Without the farthest, row {row}, the unexplained variation would be {share:percent} smaller, and the coefficient of {name} would be {after} instead of {before}. Check how those rows were recorded."
  slight:
    one: Row {row} lies farther from the fit than normal errors would explain, but among this many rows it carries little weight.
    other: "{count} rows lie farther from the fit than normal errors would explain. The farthest is row {row}, and among this many rows it carries little weight."
influential_row:
  none: No row dominates the fit, or lies farther from it than chance can explain. The largest Cook’s distance is {distance}.
  decides:
    one: One point, row {rows}, decides the coefficient of {name} almost alone, because it lies far from all the others in its predictors. If that row is wrong, so is the coefficient; more data near it would settle the matter.
    other: "{count} rows have predictor values so far from the others that each decides part of the fit almost alone, such as the coefficient of {name}. They include {rows}. More data near them would settle the matter."
  heavy:
    one: Row {rows} has so much more weight than the others that the fit passes almost through it. It has the largest say in the coefficient of {name}.
    other: "{count} rows have so much more weight than the others that the fit passes almost through each. They include {rows}, and have the largest say in coefficients such as that of {name}."
  rare_level:
    one: Row {rows} is nearly all the evidence for its level, so the coefficient of {name} rests on that one row.
    other: "{count} rows are each nearly all the evidence for their level, so coefficients such as that of {name} rest on one row. They include {rows}."
  pulls:
    one: "Row {row} pulls the fit strongly: without it, the coefficient of {name} would be {after} instead of {before}. Check how that row was recorded, and whether the model should cover cases like it."
    other: "{count} rows pull the fit strongly. Without the strongest, row {row}, the coefficient of {name} would be {after} instead of {before}. Check how those rows were recorded, and whether the model should cover cases like them."
  few_rows: With only {count} rows, each has a large say, and a Cook’s distance above 1 is common. Without row {row}, the coefficient of {name} would be {after} instead of {before}.
  far: "No row dominates the fit: the largest Cook’s distance is {distance}. Row {row} lies unusually far from it ({t} standard errors), though not so far as to count as an outlier."
  sole: "One point, row {rows}, decides the coefficient of {name} alone: all the other rows have the same predictor value, so without it there would be no slope. If that row is wrong, so is the coefficient; more data at other values would settle the matter."
fragile_conclusion:
  errors: The conclusion about {names} depends on the kind of standard errors. For {name}, {p_before:p} becomes {p_after:p} under the more robust {estimator} errors.
  rows:
    one: The conclusion about {names} hangs on one row. Without row {rows}, the coefficient of {name} moves from {before} ({p_before:p}) to {after} ({p_after:p}).
    other: The conclusion about {names} hangs on a few rows. Without the {count} most influential, the coefficient of {name} moves from {before} ({p_before:p}) to {after} ({p_after:p}).
  effect_errors: "The summary’s conclusion about {names} depends on the kind of standard errors: it changes under the more robust {estimator} errors."
  effect_rows:
    one: "The summary’s conclusion about {names} hangs on one row: without row {rows}, it changes."
    other: "The summary’s conclusion about {names} hangs on a few rows: without the {count} most influential, it changes."

missing_rows:
  few:
    one: One of the {total} rows considered was left out for a missing value in {columns}.
    other: "{count} of the {total} rows considered ({share:percent}) were left out for missing values in {columns}."
  many:
    one: One of the {total} rows considered ({share:percent}) was left out for a missing value in {columns}. The results describe the complete rows only.
    other: "{count} of the {total} rows considered ({share:percent}) were left out for missing values in {columns}. The results describe the complete rows, and hold for the others only if those are no different."
where_undecided:
  one: One row was left out because the row filter needs {column}, which is missing there.
  other: "{count} rows were left out because the row filter needs {column}, which is missing there."
zero_weight:
  one: One row was left out because its weight, from {column}, is zero.
  other: "{count} rows were left out because their weight, from {column}, is zero."
unmatched_label: The row filter mentions “{label}”, but no row has that label in {column}.
date_as_days: "{column} holds dates, and enters the model as the number of days since {origin}."
order_gaps:
  one: The order in {column} has a gap, after row {row}. The rows on either side of it are treated as neighbours.
  other: The order in {column} has {count} gaps, the first after row {row}. The rows on either side of a gap are treated as neighbours.
unused_levels:
  one: The level {levels} of {column} has no rows in this fit and gets no coefficient. The reference level is {reference}.
  other: The levels {levels} of {column} have no rows in this fit and get no coefficient. The reference level is {reference}.
aliased:
  one_level: "{column} is {level} in every row used, so there is nothing to compare it with and it gets no coefficient."
  empty:
    one: "{names} is zero in every row used (for an interaction, no row has that combination), so it has no coefficient."
    other: "{names} are zero in every row used (for an interaction, no row has that combination), so they have no coefficient."
  redundant:
    one: "{names} can be calculated exactly from {others}, so it was dropped. Those coefficients take up its share as well as their own."
    other: "{names} can be calculated exactly from {others}, so they were dropped. Those coefficients take up their share as well as their own."
perfect_fit: "The fit is perfect: the model reproduces every row exactly, so there is no error from which to compute tests or intervals. This usually means that the response was calculated from the predictors."
no_intercept: The model has no intercept, so R² is measured from zero instead of from the mean. That usually makes it much higher, and it cannot be compared with the R² of a model that has an intercept.
binary_response: The response is always 0 or 1, so fitted values are probabilities and may fall outside that range. Differences are in probability, and prediction intervals do not apply.
few_clusters: "{column} has only {count} clusters. With fewer than 20, clustered standard errors tend to be too small, so the intervals may be too narrow."
single_cluster: "Each of these lies within a single cluster of {column}, so clustered errors cannot measure its uncertainty and come out far too small: {names}. Do not rely on the intervals and p-values of comparisons that involve them."
undefined_errors: The chosen standard errors cannot be estimated for {names}, because too few rows or clusters bear on them. They have no test or interval.

extrapolation:
  one: "One prediction (of {total}) is an extrapolation beyond the data that the model was fitted to. The pattern may not hold there, and the interval does not allow for that."
  other: "{count} of {total} predictions are extrapolations beyond the data that the model was fitted to. The pattern may not hold there, and the intervals do not allow for that."
unpredicted_rows:
  one: One row of {file} lacks a predictor value and has no prediction.
  other: "{count} rows of {file} lack a predictor value and have no prediction."
poor_coverage: Only {coverage:percent} of the outcomes in {file} fall inside their {confidence:percent} prediction intervals. The new rows do not behave like the fitted ones.
calibration_error:
  one: One standard reads back more than {tolerance:percent} off. Row {row}, nominally {nominal:exact}, is off by {error:percent}, however high R² may be. Results near that level are unreliable.
  other: "{count} standards read back more than {tolerance:percent} off. The worst, row {row}, nominally {nominal:exact}, is off by {error:percent}, however high R² may be. Results near those levels are unreliable."
unknown_out_of_range:
  one: "{names} lies below the quantitation limit or outside the range of the standards, so its value should not be reported as measured."
  other: "{names} lie below the quantitation limit or outside the range of the standards, so their values should not be reported as measured."
uncertain_slope: The slope is too uncertain to read the line backwards reliably. Any interval given for an unknown is too narrow.
unpredicted_totals:
  one: One row of {file} sums up the others, and was left out of the predictions.
  other: "{count} rows of {file} sum up the others, and were left out of the predictions."
