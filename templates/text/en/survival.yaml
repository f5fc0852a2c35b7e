# The sensitivity checks. A scenario is named in estimators.yaml if it is a kind of standard errors, and else here.
intro: A sound conclusion should not depend on the kind of standard errors, or on a handful of rows. Here the answer is worked out again under each. That tests the conclusion; it is no advice to delete rows.
perfect: The fit is exact, so there is no uncertainty to estimate in another way.
caption: The answer under other treatments of the same data
subject: Each line is the difference in {outcome} for “{comparison}”. The report uses {errors}.
reported: As reported
errors: "{label} errors ({allows})"
estimator: The {name} variant

scenarios:
  robust_fit:
    name: Robust fit (MM), which gives outlying rows little or no weight
    untried: The robust fit
  effective_rows:
    name: Degrees of freedom from the few rows that carry the estimate
    untried: The count of the rows that carry the estimate
  without_influential_rows:
    name:
      one: Without the most influential row
      other: Without the {count} most influential rows
    untried: The fit without the most influential rows

rows_intro:
  one: The most influential row, by Cook’s distance, is row {rows}.
  other: The most influential rows, by Cook’s distance, are {rows}.

conclusion:
  clear: Excludes zero
  unclear: Includes zero
  untested: Could not be tested
  holds: Same
  flips: Borderline
  overturns: Overturned

answer:
  holds: The conclusion is the same under every treatment that could be tried.
  not_overturned: These treatments do not overturn the conclusion.
  other_fault: None of these treatments overturns the conclusion, but none mends the fault that the checks found either.
  flips: The interval crosses zero under some treatments. That alone does not overturn the answer, since a result near the threshold crosses it easily, and a method that assumes more does not overrule one that assumes less.
  overturns: A reasonable other treatment overturns the conclusion, so treat the answer as provisional.

fragile: "Among the coefficients, the conclusion is fragile for {names}: the p-value crosses α = {alpha} or the sign reverses, and the estimate or its standard error moves substantially."
drifting: Among the coefficients, the p-value drifts across α = {alpha} for {names}, without a large change.
shape: None of these treatments mends the model’s wrong shape.
