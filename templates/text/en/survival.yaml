# Section 7.
intro: A sound conclusion should not hang on the kind of standard errors, or on a handful of rows. This section varies both. The report’s results remain those from all rows and {errors}.
perfect: The fit is exact, so there is no uncertainty to estimate in another way.
steady: In the variations that could be tried, no slope’s p-value crosses α = {alpha}, so no slope gains or loses significance. The numbers themselves move as shown below.
fragile: "The conclusion is fragile for {names}: the p-value crosses α = {alpha} or the sign reverses, and the estimate or its standard error moves substantially."
drifting: The p-value drifts across α = {alpha} for {names}. That alone raises no warning, since a p-value near the threshold crosses it easily, and a less robust method does not overrule a more robust one.
estimator: The {name} variant
refit: The fit without the most influential rows
declared: "{name} (declared)"
dagger: "† marks a conclusion at α that differs from the report’s own."
errors_caption: Standard errors of each kind, with p-values in brackets
errors_note: The estimates are the same in every column. HC errors allow for uneven spread.
allows:
  cluster: Clustered errors also allow for rows of a cluster that err together.
  HAC: HAC errors also allow for neighbours in time that err together.
rows_title: Without the most influential rows

effects:
  intro: The summary’s results at the means combine several coefficients, so they were put through the same variations.
  steady: None of their p-values crosses α = {alpha}.
  drifting: A p-value drifts across α = {alpha} for {names}, which alone raises no warning.
  fragile: The result is fragile for {names}.

rows_intro:
  one: The model was fitted again without row {rows}, which has the largest Cook’s distance. This is a test of the conclusion, not advice to delete it.
  other: "The model was fitted again without the {count} rows with the largest Cook’s distance: {rows}. This is a test of the conclusion, not advice to delete them."
rows_caption: Coefficients with and without the most influential rows
intercept: The intercept’s p-value crosses α (†), but no conclusion rests on the intercept.
shape: None of these variations mends the wrong shape that section 6 found.
