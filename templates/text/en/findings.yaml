# Findings, and the verdicts on the assumptions. The first key is the finding’s code.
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

curvature:
  none: The residuals show no clear bend. The likeliest would account for {share:percent} of the unexplained variation ({p:p} in a robust test; a warning needs less than {limit:exact}).
  unconfirmed: The RESET test points to a bend worth {share:percent} of the unexplained variation, but a test that allows for uneven spread and stray rows does not confirm it ({p:p}; a warning needs less than {limit:exact}). The model can stay as it is.
  slight: There is a slight bend, worth only {share:percent} of the unexplained variation. The model can stay as it is.
  along: The relation with {name} is curved, but the model is straight; the bend is {share:percent} of the unexplained variation. One slope misdescribes it, and predictions are too high in some ranges and too low in others. Fit a curve in {name}.
  overall: The residuals follow a curve, which is {share:percent} of the unexplained variation. Predictions are too high in some ranges and too low in others. Try a power, a logarithm or an interaction.
  in_control: The relation with {name} is curved, and the bend is {share:percent} of the unexplained variation. Allowing for it hardly moves the answer, but do not read the slope of {name} on its own.
  minor: The residuals follow a mild curve, worth {share:percent} of the unexplained variation, which no one predictor accounts for. That matters for predictions more than for the answer.
lack_of_fit: Rows with the same predictor values agree better with each other than with the model ({p:p}), so about {share:percent} of the residual variance is misfit and predictions are off at some values. Look for a missing curve, or for something that those rows share.

unequal_variance:
  none: The spread shows no clear change. Robust standard errors of the slopes are within {change:percent} of the classical ones.
  weak: The Breusch–Pagan test hints at uneven spread, but too weakly to act on. Robust standard errors of the slopes are within {change:percent} of the classical ones.
  errors_differ: The spread shows no clear pattern, yet robust standard errors of the slopes differ from the classical ones by up to {change:percent}. That happens when a coefficient rests on few rows. Check that the conclusion holds under both kinds.
  slight: The spread is slightly uneven. Robust standard errors of the slopes are within {change:percent} of the classical ones and no conclusion changes, so nothing needs doing.
  slight_flips: The spread is slightly uneven. Robust standard errors of the slopes are within {change:percent} of the classical ones, yet that moves a p-value across the threshold. Treat that result as borderline.
  sized:
    holds: The scatter is {ratio} times as wide in the noisiest third of the rows as in the quietest. No conclusion changes, but the slopes’ standard errors are off by up to {change:percent}. Use robust standard errors.
    flips: The scatter is {ratio} times as wide in the noisiest third of the rows as in the quietest. The slopes’ standard errors are off by up to {change:percent}, enough to change a conclusion. Use robust standard errors.
    allowed_for: The scatter is {ratio} times as wide in the noisiest third of the rows as in the quietest. This report’s standard errors allow for that, so nothing needs doing.
    predictions: The scatter is {ratio} times as wide in the noisiest third of the rows as in the quietest, so intervals for single rows are too narrow in some places and too wide in others. Give the noisier rows less weight.
  vast:
    holds: The scatter is over {ratio} times as wide in the noisiest third of the rows as in the quietest. No conclusion changes, but the slopes’ standard errors are off by up to {change:percent}. Use robust standard errors.
    flips: The scatter is over {ratio} times as wide in the noisiest third of the rows as in the quietest. The slopes’ standard errors are off by up to {change:percent}, enough to change a conclusion. Use robust standard errors.
    allowed_for: The scatter is over {ratio} times as wide in the noisiest third of the rows as in the quietest. This report’s standard errors allow for that, so nothing needs doing.
    predictions: The scatter is over {ratio} times as wide in the noisiest third of the rows as in the quietest, so intervals for single rows cannot be relied on. Give the noisier rows less weight.

non_normal:
  none: The residuals are consistent with a normal distribution.
  weak: The residuals may not be quite normal, but the evidence is too weak to act on.
  slight: The residuals are not quite normal (skewness {skewness}, excess kurtosis {kurtosis}). That is too little to matter for the coefficients’ intervals, so nothing needs doing.
  outliers: The residuals fail the normality test mainly because of one or two outliers, so the fault lies there and not in the model. Check how those rows were recorded.
  few_rows: The residuals are far from normal (skewness {skewness}, excess kurtosis {kurtosis}), and {count} rows are too few to make up for it. Treat the intervals and p-values as approximate.
  predictions: The residuals are far from normal (skewness {skewness}, excess kurtosis {kurtosis}). With {count} rows the coefficients’ intervals still hold, but treat the intervals for single rows as rough.
  many_rows: The residuals are far from normal (skewness {skewness}, excess kurtosis {kurtosis}). With {count} rows the coefficients’ intervals still hold, so nothing needs doing unless you predict single rows.
  far_from_borderline: The residuals are far from normal (skewness {skewness}, excess kurtosis {kurtosis}), so with {count} rows the p-values are approximate. The answer is too far from the threshold for that to change it.

serial_correlation:
  none: In the order of {column}, the residuals show no clear link from one row to the next (correlation {correlation:share}).
  weak: In the order of {column}, each residual may be linked to the one before it (correlation {correlation:share}), but the evidence is too weak to act on.
  slight: In the order of {column}, each residual is linked to the one before it (correlation {correlation:share}). The answer’s interval is about wide enough for that, so nothing needs doing.
  later_slight: In the order of {column}, residuals {lag} rows apart are linked (correlation {correlation:share}), though neighbours are not. The answer’s interval is about wide enough for that, so nothing needs doing.
  precaution: In the order of {column}, each residual may be linked to the one before it (correlation {correlation:share}). The standard errors allow for that as a precaution.
  allowed_for: In the order of {column}, each residual is linked to the one before it (correlation {correlation:share}), so the rows hold less information than their number suggests. The standard errors allow for that.
  later_allowed_for: In the order of {column}, residuals {lag} rows apart are linked (correlation {correlation:share}), though neighbours are not. The standard errors allow for that.
  ignored: In the order of {column}, each residual is linked to the one before it (correlation {correlation:share}). The declared standard errors do not allow for that fully, and should be about {factor} times as large. Use ones that do.
  later: In the order of {column}, residuals {lag} rows apart are linked (correlation {correlation:share}), though neighbours are not. The standard errors should be about {factor} times as large. Use ones that allow for it, and look for a cycle of that length.
  file_order: In the order of the file, each residual is linked to the one before it (correlation {correlation:share}), though no column tells the time. If neighbouring rows are close in time or place, the conclusion about {name} does not hold. Name the column that orders or groups the rows.
  periods: What the rows of one {column} have in common carries over to the next (correlation {correlation:share}). The standard errors do not allow for that, and with it the conclusion about {name} does not hold. Give each period its own level, or analyse the periods’ averages as one series.
  wandering: In the order of {column}, the series wanders without returning to its trend line, and its changes show no steady drift. Such a series often seems to trend by chance. Do not carry the trend forward.

collinearity:
  one_term: The model has a single term, so nothing can overlap with it.
  none: The predictors can be told apart. Their overlap widens no interval by more than a factor of {factor}.
  built_in: "Terms built from the same variable always overlap: {names}. Their coefficients mean little one by one, so read the comparisons that combine them."
  harmless: "These predictors overlap strongly with others: {names}. Their intervals are up to {factor} times as wide for it, but each still excludes zero, so nothing needs doing."
  masking: "These predictors overlap too strongly with others to be told apart: {names}. Their intervals are up to {factor} times as wide for it, so a large p-value does not show that one is unimportant. Judge them together, or collect data in which they vary separately."

outlier:
  found:
    one: Row {row} lies far from the pattern of the rest. Without it, the estimate for {name} would be {after} instead of {before}, and the unexplained variation {share:percent} smaller. Check how it was recorded.
    other: "{count} rows lie far from the pattern of the rest. Without the farthest, row {row}, the estimate for {name} would be {after} instead of {before}, and the unexplained variation {share:percent} smaller. Check how they were recorded."
  slight:
    one: Row {row} lies unusually far from the fit. It changes the answer little, but its record is worth checking.
    other: "{count} rows lie unusually far from the fit, row {row} the farthest. They change the answer little, but their records are worth checking."
influential_row:
  none: No row dominates the fit or lies unusually far from it. The largest Cook’s distance is {distance}.
  decides:
    one: Row {rows} lies so far from the others in its predictors that it decides the coefficient of {name} almost alone. If that row is wrong, so is the coefficient. Check it, and collect more data near it.
    other: "{count} rows, including {rows}, lie so far from the others in their predictors that each decides part of the fit almost alone, such as the coefficient of {name}. Check them, and collect more data near them."
  heavy:
    one: Row {rows} has so much weight that the fit passes almost through it, and the coefficient of {name} rests mostly on it. Check that its weight reflects its precision.
    other: "{count} rows, including {rows}, have so much weight that the fit passes almost through each, and coefficients such as that of {name} rest mostly on them. Check that their weights reflect their precision."
  rare_level:
    one: Row {rows} is nearly all the evidence for its level, so the coefficient of {name} rests on that one row. Collect more rows at that level, or merge it with a similar one.
    other: "{count} rows, including {rows}, are each nearly all the evidence for their level, so coefficients such as that of {name} rest on one row. Collect more rows at those levels, or merge similar ones."
  pulls:
    one: "Row {row} pulls the fit strongly: without it, the estimate for {name} would be {after} instead of {before}. Check how it was recorded, and whether the model suits cases like it."
    other: "{count} rows pull the fit strongly. Without the strongest, row {row}, the estimate for {name} would be {after} instead of {before}. Check how they were recorded, and whether the model suits cases like them."
  few_rows: "With only {count} rows, each one counts heavily: without row {row}, the estimate for {name} would be {after} instead of {before}. More rows would steady the estimate."
  far: "No row dominates the fit: the largest Cook’s distance is {distance}. Row {row} lies {t} standard errors from it, which is far, but not enough to make it an outlier."
  sole: Row {rows} alone decides the coefficient of {name}, because all the other rows have the same predictor value. If that row is wrong, so is the coefficient. Collect data at other values.
  noisy: Row {row} lies where the scatter is widest, and counts heavily. Without it, the estimate for {name} would be {after} instead of {before}. The standard errors allow for that.
  elsewhere: Row {row} pulls on the fit, but hardly on the answer. Without it, the estimate for {name} would be {after} instead of {before}. Its record is worth checking.
fragile_conclusion:
  errors: The conclusion about {name} depends on the kind of standard errors. Under {estimator} errors, which assume less, {p_before:p} becomes {p_after:p}. Go by those.
  effective_rows: The estimate for {name} rests mostly on a few rows, so its standard error is itself uncertain. Allowing for that, {p_before:p} becomes {p_after:p}. Treat the conclusion as provisional, and collect more rows like those few.
  rows:
    one: The conclusion about {name} rests on one row. Without row {rows}, the estimate moves from {before} ({p_before:p}) to {after} ({p_after:p}). Check that row, and treat the conclusion as provisional.
    other: The conclusion about {name} rests on a few rows. Without the {count} most influential, the estimate moves from {before} ({p_before:p}) to {after} ({p_after:p}). Check those rows, and treat the conclusion as provisional.

clustered_rows:
  none: "Rows that share a value of these columns are no more alike than other rows, to any degree that matters: {columns}."
  declared: The standard errors allow for any likeness among rows with the same {columns}.
  allowed_for: Rows with the same {column} resemble each other (correlation {correlation:share}), so the evidence is nearer to {count} groups than to separate rows. The standard errors are clustered by {column} to allow for that.
  precaution: Rows with the same {column} may resemble each other (correlation {correlation:share}), and ignoring that could make the intervals much too narrow. The standard errors are clustered by {column} ({count} groups) as a precaution.
  within_effect: The model gives each {column} its own level, but the residuals still run together within them. The standard errors are clustered by {column} ({count} groups) to allow for that.
  slight: Rows with the same {column} resemble each other. Allowing for that would widen the answer’s interval little or not at all, so nothing needs doing.
  ignored: Rows with the same {column} resemble each other, so the evidence is nearer to {count} groups than to separate rows. The declared standard errors ignore that, and should be about {factor} times as large. Cluster them by {column}.

between_groups: "The link with {name} rests on differences from one {column} to another, which can have other causes. Comparing only rows with the same {column}, the estimate is {after} instead of {before} ({p:p}). If the question is what happens when {name} changes, go by that one."

shared_trend:
  trend: Both the response and {name} drift over {column}, and that is all the link between them rests on. With a trend in the model, the estimate is {after} instead of {before} ({p:p}). Allow for the trend, and read that result instead.
  possible_trend: "{name} moves almost in step with {column}, so its link with the response cannot be told from the passing of time. With a trend in the model, the estimate is {after} instead of {before} ({p:p}). Look for data in which it varies apart from the trend."
  wandering: Both the response and {name} wander over {column} without returning to a stable relation, and unrelated series of that kind often look linked. Their changes from one period to the next do not confirm the link (estimate {after} instead of {before}, {p:p}). Analyse those changes instead.

structural_break:
  moves:
    rises: At {column} {when}, the response rises by about {size} at a stroke, which the model does not know. With that step in the model, the estimate for {name} is {after} instead of {before}. Find out what happened then, and allow for it.
    falls: At {column} {when}, the response falls by about {size} at a stroke, which the model does not know. With that step in the model, the estimate for {name} is {after} instead of {before}. Find out what happened then, and allow for it.
  stays:
    rises: At {column} {when}, the response rises by about {size} at a stroke. That hardly moves the answer, but predictions would be off. Find out what happened then.
    falls: At {column} {when}, the response falls by about {size} at a stroke. That hardly moves the answer, but predictions would be off. Find out what happened then.
  recent:
    rises: The last {count} rows, from {column} {when}, lie about {size} above the earlier pattern, so the model may no longer describe the present. Find out what changed.
    falls: The last {count} rows, from {column} {when}, lie about {size} below the earlier pattern, so the model may no longer describe the present. Find out what changed.

seasonality:
  yearly: The residuals follow the time of year in {column}, which accounts for {share:percent} of the unexplained variation. Estimates are less precise than they could be, and predictions are off in the same seasons every year. Add the season to the model.
  weekly: The residuals follow the day of the week in {column}, which accounts for {share:percent} of the unexplained variation. Estimates are less precise than they could be, and predictions are off on the same days every week. Add the weekday to the model.
  slight: The residuals follow the calendar in {column}, which accounts for {share:percent} of the unexplained variation. Allowing for it hardly moves the answer.

outlier_group:
  moves: "{count} rows stand apart from the rest together, so each hides the others from the usual checks: {rows}. Without them, the estimate for {name} is {after} instead of {before}. Find out what they have in common, and whether the model is meant for them."
  flips: "{count} rows stand apart from the rest together, and they decide the conclusion: {rows}. Without them, the estimate for {name} is {after} instead of {before}. Find out what they have in common, and whether the model is meant for them."

duplicate_rows: "{count} of {total} rows ({share:percent}) are exact copies of other rows, far more than chance would give. A copy adds no evidence, so the intervals should be at least {factor} times as wide. Check whether an export was appended twice or a join repeated rows."

no_overlap: "The groups of {name} share no range of {column}: it runs from {first_low} to {first_high} for {first}, and from {second_low} to {second_high} for {second}. A comparison at equal {column} describes rows that the data do not have. Collect comparable rows, or compare the groups as they are."

bounded_response:
  floor: "{share:percent} of the responses lie exactly at {limit}, a floor. A straight line runs on through it, so its slopes understate the relation among the other rows. Model whether a row is above the floor apart from how far, or use a censored regression."
  cap: "{share:percent} of the responses lie exactly at {limit}, a cap. A straight line runs on through it, so its slopes understate the relation among the other rows. Get the uncapped values, or use a censored regression."
  slight: "{share:percent} of the responses lie exactly at the limit of {limit}. Averages are still averages, but they mix those rows with the rest."
  below:
    one: A prediction of {value} is below {limit}, which the response never is. The straight line does not hold that far out, so do not use that prediction.
    other: "{count} predictions lie outside what the response can be; the worst is {value}, below {limit}. The straight line does not hold that far out, so do not use them."
  above:
    one: A prediction of {value} is above {limit}, which the response never is. The straight line does not hold that far out, so do not use that prediction.
    other: "{count} predictions lie outside what the response can be; the worst is {value}, above {limit}. The straight line does not hold that far out, so do not use them."

coded_category: "{column} is fitted as an amount, but its {count} values look like codes: a separate level for each explains {share:percent} of the unexplained variation. A slope along codes means nothing. Treat it as a category."

missing_rows:
  comparison: "The comparison with {models} cost the main model {count} of {total} rows ({share:percent}), which lack {columns}. Every model is fitted to the same rows, so the answer rests on the rest. To use them all, run it without that comparison too."
  few:
    one: One of {total} rows was left out for a missing value in {columns}. Fill it in if the value can be found.
    other: "{count} of {total} rows ({share:percent}) were left out for missing values in {columns}. That matters only if they differ from the rest, so check why the values are missing."
  many:
    one: One of {total} rows ({share:percent}) was left out for a missing value in {columns}, so the results describe the complete rows only. Fill it in if the value can be found.
    other: "{count} of {total} rows ({share:percent}) were left out for missing values in {columns}. The results may not hold for rows like them. Find out why the values are missing."
where_undecided:
  one: One row was left out because the row filter needs {column}, which is missing there. Fill it in if the row belongs in the analysis.
  other: "{count} rows were left out because the row filter needs {column}, which is missing there. Fill it in if they belong in the analysis."
zero_weight:
  one: One row was left out because its weight, from {column}, is zero. Check that this is intended.
  other: "{count} rows were left out because their weight, from {column}, is zero. Check that this is intended."
unmatched_label: The row filter mentions “{label}”, but no row has that label in {column}, so it may keep the wrong rows. Check the spelling.
date_as_days: "{column} holds dates, which the model counts in days since {origin}. Read its coefficient as a change per day."
order_gaps:
  one: The order in {column} has a gap after row {row}. The rows on either side are treated as neighbours, so check that nothing is missing there.
  other: The order in {column} has {count} gaps, the first after row {row}. The rows on either side of a gap are treated as neighbours, so check that nothing is missing there.
unused_levels:
  one: The level {levels} of {column} has no rows in this fit, so it gets no coefficient. Read the other levels against {reference}.
  other: The levels {levels} of {column} have no rows in this fit, so they get no coefficient. Read the other levels against {reference}.
pre_trend: "The periods before {reference} already differ from it by more than chance would give ({p:p}). What follows may continue that movement, so do not credit it to the event alone; look for a comparison group that moved alike beforehand."
aliased:
  absorbed:
    one: "{names} follows exactly from the fixed effects and the other terms, so it has no coefficient of its own. It is still allowed for."
    other: "{names} follow exactly from the fixed effects and the other terms, so they have no coefficients of their own. They are still allowed for."
  one_level: "{column} is {level} in every row used, so it gets no coefficient. To compare its levels, include rows with other values."
  empty:
    one: "{names} is zero in every row used, so it has no coefficient. To estimate it, collect rows in which it occurs."
    other: "{names} are zero in every row used, so they have no coefficient. To estimate them, collect rows in which they occur."
  redundant:
    one: "{names} can be calculated exactly from {others}, so it was dropped and their coefficients include its share. Check that the formula does not name the same thing twice."
    other: "{names} can be calculated exactly from {others}, so they were dropped and the remaining coefficients include their share. Check that the formula does not name the same thing twice."
perfect_fit: "The fit is perfect: the model reproduces every row exactly, so there are no tests or intervals. Check whether the response was calculated from the predictors."
no_intercept: The model has no intercept, so R² is measured from zero and is usually much higher for it. Do not compare it with the R² of a model that has an intercept.
binary_response: The response is yes or no, so a fitted value is a probability, though it can stray below 0 or above 1. Read differences in percentage points; prediction intervals do not apply.
few_clusters: "{column} has only {count} clusters, too few to measure the uncertainty well, so the intervals may be too narrow. Treat a borderline result as unclear, or collect more clusters."
single_cluster: "Each of these lies within a single cluster of {column}, so its clustered standard error is far too small: {names}. Do not rely on the intervals or p-values of comparisons that involve them."
undefined_errors: Too few rows or clusters bear on {names} to give a standard error, so there is no test or interval. Collect more, or merge rare levels.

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
