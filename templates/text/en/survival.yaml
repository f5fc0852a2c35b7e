# The other analyses. A scenario is named in estimators.yaml if it is a kind of standard errors, and else here:
# `name` heads its line in the table, and `phrase` opens a sentence on page 1.
perfect: The fit is exact, so there is no uncertainty to estimate in another way.
caption: The answer under other analyses, as a test of the conclusion and no advice to delete rows
subject: Each line is the difference in {outcome} for “{comparison}”. The report uses {errors}.
reported: As reported
errors: "{label} errors ({allows})"
estimator: The {name} variant

errors_phrase: With {label} errors

scenarios:
  of_means:
    name: Comparing means instead of typical values
    phrase: Comparing means
  robust_fit:
    name: Robust fit (MM), which gives outlying rows little or no weight
    phrase: With less weight on outlying rows
    untried: The robust fit
  effective_rows:
    name: Degrees of freedom from the few rows that carry the estimate
    phrase: Counting only the rows that carry the estimate
  without_influential_rows:
    name:
      one: Without the most influential row
      other: Without the {count} most influential rows
    phrase:
      one: Without the most influential row
      other: Without the {count} most influential rows
    untried: The fit without the most influential rows
  without_outliers:
    name: Without the {count} rows that stand apart
    phrase: Without the {count} rows that stand apart
  without_ended:
    name: Without the rows after a treatment has ended
    phrase: Without the rows after a treatment has ended
  within_groups:
    name: Within each {column}
    phrase: Among rows with the same {column}
  with_trend:
    name: With a trend over {column}
    phrase: Allowing for a trend over time
  in_changes:
    name: In changes from one {column} to the next
    phrase: In changes from one period to the next
  with_step:
    name: With a step over {column}
    phrase: Allowing for a one-off jump
  with_seasons:
    name: With the seasons of {column}
    phrase: Allowing for the season
  with_curve:
    name: With a curve in {column}
    phrase: Allowing for a curve in {column}
  as_levels:
    name: With {column} as categories
    phrase: With {column} as categories
  with_column:
    name: Allowing for {column}
    phrase: Allowing for {column}
  with_log_column:
    name: Allowing for the logarithm of {column}
    phrase: Allowing for {column} on a log scale

on_fewer_rows: "{analysis}, in the {count} rows that have it"
not_shown:
  columns: "Each of these unused columns was also tried as a control: {names}."
  curves: "A curve was also tried in each of these: {names}."

rows_intro:
  one: The most influential row, by Cook’s distance, is row {rows}.
  other: The most influential rows, by Cook’s distance, are {rows}.

conclusion:
  other_question: Another, to another question
  clear: Excludes zero
  unclear: Includes zero
  untested: Could not be tested
  holds: Same
  flips: Borderline
  overturns: Overturned
  depends: Another, if it came first
  not_called_for: Another, but does not count

answer:
  means_differ: The result is about typical values, and does not carry over to means.
  holds: The conclusion is the same under every analysis that could be tried.
  not_overturned: These analyses do not overturn the conclusion.
  other_fault: None of these analyses overturns the conclusion, but none mends the fault that the checks found either.
  flips: Some of these analyses conclude otherwise, but none overturns the answer. A result near the threshold crosses it at any touch, and an analysis is not called for where the data give no reason to prefer it.
  depends: The conclusion depends on whether {column} belongs in the model, which the data cannot tell.
  overturns: Another reasonable analysis overturns the conclusion, so treat the answer as provisional.

fragile: "Among the coefficients, the conclusion is fragile for {names}: the p-value crosses α = {alpha} or the sign reverses, and the estimate or its standard error moves substantially."
drifting: Among the coefficients, the p-value drifts across α = {alpha} for {names}, without a large change.
shape: None of these analyses mends the model’s wrong shape.
