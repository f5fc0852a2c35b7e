# What page 1 says of a finding, by its code: the `problem` in plain words, and the `next` step.
# A text `_in_detail`, or one under a variant of the finding, is preferred where the finding has its placeholders.
any:
  problem: "The checks found a problem: {finding}."
  next: Read the finding in the full report before you act.
curvature:
  problem: The data follow a curve that the model misses.
  next: Have the analysis rerun with a model that allows for the curve.
  problem_in_detail: The link with {name} is curved, but the model is straight.
pre_trend:
  problem: The groups were already moving apart before the change.
  next: Look for a comparison group that moved alike beforehand.
lack_of_fit:
  problem: The model misses part of the pattern, since rows that are alike are off in the same way.
  next: Have a model of another shape tried.
unequal_variance:
  problem: Some rows scatter far more than others, so some margins of error are too narrow.
  next: Have the analysis rerun with a method that allows for uneven scatter.
non_normal:
  problem: The misses are lopsided or extreme, so the margins of error are approximate.
  next: Allow a wider margin than the one given.
serial_correlation:
  problem: Each period’s miss carries over to the next, so the margins of error may be wrong.
  next: Have the analysis rerun with a method for data over time.
  persistent:
    problem: The data drift over time in long runs, so an apparent link may be an illusion.
    next: Have the analysis rerun on the changes from one period to the next.
  file_order:
    problem: Neighbouring rows are alike, so they may hold too little evidence for this result.
    next: Find out how the rows are ordered, and have that allowed for.
  wandering:
    problem: The series wanders, so its trend may be chance.
    next: Do not carry the trend forward.
collinearity:
  problem: Some predictors move together too closely to be told apart.
  next: Judge the overlapping predictors together, not one by one.
  problem_in_detail: "These overlap too much with other predictors to be told apart: {names}."
outlier:
  problem:
    one: "{counted} lies far from the pattern of the rest."
    other: "{counted} lie far from the pattern of the rest."
  next:
    one: Check how the outlying row was recorded. The full report names it.
    other: Check how the outlying rows were recorded. The full report names the farthest.
  next_in_detail: Check how row {row} was recorded.
outlier_group:
  problem: A group of unusual rows pulls the result away from the rest.
  next: Find out what those rows have in common, and whether they belong here.
influential_row:
  problem: The result leans heavily on very few rows.
  next: Check how those rows were recorded, and collect more like them.
  next_in_detail: Check how row {row} was recorded, and whether it belongs here.
  sole:
    problem: One row alone decides the slope.
    next: Collect data at other values of {name}.
  rare_level:
    problem: Some groups by {name} rest on a single row.
    next: Draw no conclusion about those groups without more data.
fragile_conclusion:
  problem: Some conclusions change under another reasonable treatment of the data.
  next: Confirm those conclusions on more data.
  problem_in_detail: The conclusion about {name} is not firm.
unused_levels:
  problem: The group chosen for comparison has no rows here, so another takes its place.
  next: Check that the group now used for comparison suits the question.
missing_rows:
  problem: "{count} of {total} rows lack a value and were left out; they may differ from the rest."
  next: Find out why the values are missing.
  comparison:
    problem: "Comparing with other models cost {count} of {total} rows, which lack a value that only those models need."
    next: Run it without the comparison too, to use those rows.
aliased:
  problem: Part of the model could not be estimated from these data.
  next: Check that the model asks what you meant it to.
perfect_fit:
  problem: A perfect fit usually means that {outcome} was calculated from the predictors.
  next: Check how {outcome} was obtained.
few_clusters:
  problem: The rows come from only a few groups, so the margins of error may be too narrow.
  next: Allow a wider margin, or collect data from more groups.
single_cluster:
  problem: A comparison rests on one group alone, so its margin of error is far too narrow.
  next: Collect data from more groups on both sides of the comparison.
undefined_errors:
  problem: Some results rest on too few rows to have a margin of error.
  next: Draw no conclusion from those results without more data.
extrapolation:
  problem:
    one: "1 of {total} predictions lies beyond the data, where the pattern may not hold."
    other: "{count} of {total} predictions lie beyond the data, where the pattern may not hold."
  next:
    one: Treat the prediction beyond the data as a rough guess.
    other: Treat the predictions beyond the data as rough guesses.
unpredicted_rows:
  problem: Some rows to predict lack a value, and have no prediction.
  next: Fill in the missing values if those predictions are needed.
poor_coverage:
  problem: The new rows do not behave like those that the model was built on.
  next: Find out what has changed since the model’s own period.
drift:
  lasting:
    above:
      problem: Over the last {runs} runs, new rows have tended to lie above the model.
    below:
      problem: Over the last {runs} runs, new rows have tended to lie below the model.
  standing:
    problem: The latest rows departed from the model, and none has been checked since.
  problem: The rows added since last time depart from the earlier model.
  next: Find out what has changed, and whether the model should allow for it.
calibration_error:
  problem: Some standards read back far from their known values.
  next: Recalibrate before reporting results near those standards.
  problem_in_detail: The standard at {nominal:exact} reads back {error:percent} off.
unknown_out_of_range:
  problem: Some samples lie outside the range that can be measured.
  next: Dilute or concentrate the samples out of range, and measure them again.
uncertain_slope:
  problem: The line is too uncertain to read samples from.
  next: Measure more standards, over a wider range.
clustered_rows:
  problem: Rows that belong together are alike, so they hold less evidence than their number suggests.
  next: Check that the analysis groups the rows as they were collected.
  problem_in_detail: Rows with the same {column} are alike, so they hold less evidence than their number suggests.
between_groups:
  problem: The link appears between groups of rows, but not within them.
  next: Have the analysis rerun comparing each group only with itself.
  problem_in_detail: The link appears from one {column} to another, but not within the same one.
shared_trend:
  problem: The series drift over time, which can make unrelated things look linked.
  next: Have the analysis rerun on the changes from one period to the next.
  trend:
    problem: "{outcome} and {name} both drift over time, and that alone makes them look linked."
    next: Have the analysis rerun with the trend allowed for.
  possible_trend:
    problem: The link with {name} cannot be told from the passing of time.
    next: Look for data in which {name} varies apart from the trend.
structural_break:
  recent:
    problem: The last {counted} depart from the earlier pattern.
    next: Find out what changed at {when}.
  problem_in_detail: The level shifts at a stroke at {when}, which the model ignores.
  next_in_detail: Find out what happened at {when}, and have it allowed for.
  problem: The pattern shifts partway through, so one model does not suit the whole period.
  next: Find out what happened at the shift, and analyse the two periods apart.
seasonality:
  problem: There is a seasonal pattern that the model leaves out.
  next: Have the analysis rerun with the season in the model.
duplicate_rows:
  problem: Many rows are exact copies, which makes the result look surer than it is.
  next: Find out why rows are repeated, and rerun with each counted once.
no_overlap:
  problem: The groups are too unlike each other to be compared fairly.
  next: Collect data on cases that are comparable across the groups.
  problem_in_detail: The groups share no range of {column}, so they cannot be compared fairly.
bounded_response:
  problem: Values of {outcome} run into a floor or ceiling, which a straight line ignores.
  next: Ask for a method that allows for the floor or ceiling.
  below:
    problem: Some predictions are lower than {outcome} can be.
    next: Do not use the predictions that are out of range.
  above:
    problem: Some predictions are higher than {outcome} can be.
    next: Do not use the predictions that are out of range.
coded_category:
  problem: A column that seems to hold codes was treated as an amount.
  next: Have the analysis rerun with that column as categories.
  problem_in_detail: "{column} seems to hold codes, but was treated as an amount."
partly_labelled:
  problem: Only some values of a column have labels, so it was read as numbers.
  next: Check whether that column holds amounts or codes.
marker_kept:
  problem: A label that can mean “missing” was read as a real value.
  next: Check whether that label stands for a missing value.
unlabelled_total:
  problem: A row that adds up the others was taken for a total and left out.
  next: Check that the row left out is a total.
named_like_total:
  problem: A row that is named like a total was kept as data.
  next: Check whether that row is a total.
