# What each statistic’s value means in this run. Its lesson says how it is worked out.
clearest_pairs: The table shows the {shown} clearest of {total} pairs; results.json has them all.
conditional: Differences at particular values
left_out: "To keep the PDF short, these are only in the HTML report: {names}."

names:
  n: Rows, n
  r_squared: R²
  within: Within R²
  adjusted: Adjusted R²
  s: Residual SE, s
  f: F
  joint: Joint F
  error: Standard error
  interval: "{confidence} interval"
  t: t

fit:
  caption: The fit as a whole
  n:
    one: Estimating one coefficient leaves {df} degrees of freedom to measure the scatter.
    other: Estimating {count} coefficients leaves {df} degrees of freedom to measure the scatter.
  within: The predictors account for {within:percent} of the variation that the fixed effects leave.
  adjusted: This much remains after allowing for what chance would explain.
  f:
    beyond: The model explains more than chance would ({p:p}; df {q} and {df}).
    within: Chance alone could explain as much as the model does ({p:p}; df {q} and {df}).
    untested: With {df} degrees of freedom for the scatter, the model cannot be tested against chance.

answer:
  caption: How certain is “{name}”?
  error: The estimated difference in {response}, {estimate}, would vary by about this much between samples.
  interval: True differences in this range are compatible with the data.
  simultaneous: True differences in this range are compatible with the data, allowing for the many pairs compared.
  t:
    beyond: If the true difference were zero, {chance} of samples would give a t this far from zero ({p:p}).
    within: The data do not rule out zero, under which {chance} of samples would give a t this far out ({p:p}).
    untested: There are too few degrees of freedom to test the difference against zero.
  joint:
    beyond: Taken as a whole, {name} is related to {response} beyond chance ({p:p}; df {q} and {df}).
    within: Taken as a whole, the link with {name} could be chance ({p:p}; df {q} and {df}).
    untested: With {df} degrees of freedom, {name} cannot be tested as a whole.
