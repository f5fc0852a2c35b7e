# The equation, and differences at stated values. {outcome} is a text under that key, and {inference} one under `inference`.
# With `higher` and `lower`, {amount} and the interval are sizes; with `unclear` they carry their signs.
equation: Predicted {response} = {terms}
fixed_effects: fixed effects

units:
  one: "{number} unit"
  other: "{number} units"

one_unit_of: 1 unit ({unit})
at: "Where {point}:"
assumed: Here the formula holds {response} constant as {variable} changes. That is an assumption, not a result.

outcome:
  average: average {name}
  typical: typical {name}

inference:
  test: "{confidence} confidence interval {interval}; {p:p}"
  interval: "{confidence} confidence interval {interval}"
  exact: an exact fit, so there is no interval
  undefined: no interval can be given

step:
  higher: Each increase of {step} in {variable} is associated with a rise of {amount} in {outcome} ({inference}).
  lower: Each increase of {step} in {variable} is associated with a fall of {amount} in {outcome} ({inference}).
  unclear: Each increase of {step} in {variable} is associated with an estimated change of {amount} in {outcome} ({inference}); the data do not rule out zero.
  untested: Each increase of {step} in {variable} is associated with an estimated change of {amount} in {outcome} ({inference}); there is too little information to test it.
  none: In the fitted model, {outcome} does not change with {variable}.

later:
  higher: Each advance of {step} in {variable} is associated with a rise of {amount} in {outcome} ({inference}).
  lower: Each advance of {step} in {variable} is associated with a fall of {amount} in {outcome} ({inference}).
  unclear: Each advance of {step} in {variable} is associated with an estimated change of {amount} in {outcome} ({inference}); the data do not rule out zero.
  untested: Each advance of {step} in {variable} is associated with an estimated change of {amount} in {outcome} ({inference}); there is too little information to test it.
  none: In the fitted model, {outcome} does not change with {variable}.

one_percent:
  higher: A 1% higher {variable} is associated with a rise of {amount} in {outcome} ({inference}).
  lower: A 1% higher {variable} is associated with a fall of {amount} in {outcome} ({inference}).
  unclear: A 1% higher {variable} is associated with an estimated change of {amount} in {outcome} ({inference}); the data do not rule out zero.
  untested: A 1% higher {variable} is associated with an estimated change of {amount} in {outcome} ({inference}); there is too little information to test it.
  none: In the fitted model, {outcome} does not change with {variable}.

local:
  higher: Near this point, each increase of {step} in {variable} is associated with a rise of {amount} in {outcome} ({inference}).
  lower: Near this point, each increase of {step} in {variable} is associated with a fall of {amount} in {outcome} ({inference}).
  unclear: Near this point, each increase of {step} in {variable} is associated with an estimated change of {amount} in {outcome} ({inference}); the data do not rule out zero.
  untested: Near this point, each increase of {step} in {variable} is associated with an estimated change of {amount} in {outcome} ({inference}); there is too little information to test it.
  none: Near this point, the fitted curve of {outcome} against {variable} is flat.

level:
  higher: For {level}, {outcome} is {amount} higher than for {reference} ({inference}).
  lower: For {level}, {outcome} is {amount} lower than for {reference} ({inference}).
  unclear: For {level}, {outcome} differs by {amount} from that for {reference} ({inference}); the data do not rule out zero.
  untested: For {level}, {outcome} differs by {amount} from that for {reference} ({inference}); there is too little information to test it.
  none: In the fitted model, {outcome} is the same for {level} as for {reference}.

position:
  mean: "{stated} (its mean)"
  low: "{stated} (a low value)"
  high: "{stated} (a high value)"

segment:
  below: "{variable} ≤ {high}"
  above: "{variable} ≥ {low}"
  between: "{low} ≤ {variable} ≤ {high}"

turning:
  peak: "The fitted curve peaks where {variable} is about {value}: it rises as far as that point, and then falls."
  trough: "The fitted curve bottoms out where {variable} is about {value}: it falls as far as that point, and then rises."

unreadable:
  complex_form: No one number describes the relation between {response} and {variable} in this model; the plots show the fitted relation.
  not_separable: The association of {variable} with {response} cannot be separated from that of the other predictors in these data.
  empty_cells: Some comparisons for {variable} cannot be made, because no row has the combination of levels that they need.

intercept:
  inside: The intercept, {amount}, is the average of {response} where all the other terms are zero ({inference}).
  inside_line: The intercept, {amount}, is the average of {response} where {predictor} is zero ({inference}).
  at_reference: The intercept, {amount}, is the average of {response} where each category is at its reference level and any other term is zero ({inference}).
  outside: The intercept, {estimate}, is the prediction where all the other terms are zero. That point lies outside the data, so the intercept only sets the height of the fit and is not interpreted.
  outside_line: The intercept, {estimate}, is the prediction where {predictor} is zero. That lies outside the data, so the intercept only sets the height of the line and is not interpreted.
  alone: The average of {response} is {amount} ({inference}).
  absorbed: The fixed effects take the place of the intercept, and are not listed.
  absent: The formula asks for no intercept, so the model predicts zero wherever all of its terms are zero.

same_slopes: The slopes may be equal ({p:p}).
periods:
  hour: 1 hour
  day: 1 day
  week: 1 week
  month: 1 month
  year: 1 year
