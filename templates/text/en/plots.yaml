# Axis titles, keys, alt texts and captions. A caption is several of these sentences in a row.
# Every text may use {confidence}.
fitted_axis: "Fitted {response}"
observed_axis: "Observed {response}"
residual_axis: "Residual of {response}"
weighted_residual_axis: Weighted residual, √weight × residual
standardized_axis: Standardised residual
density_axis: Probability density
weighted: Means and sums are weighted here.
shaded: Where rows are too many to draw, darker grey means more of them.
ringed:
  one: A ring marks the row found to be influential or outlying, with its name or number.
  other: Rings mark the rows found to be influential or outlying, with their names or numbers.
off_scale: The statistic is too far out to fit on the axis.
font_note: >-
  The fonts of this report lack some characters of its text. The plots and the PDF show each of those by its
  Unicode number, such as {code}.

key:
  fit: Fit
  confidence: "{confidence:percent} confidence band"
  prediction: "{confidence:percent} prediction band"
  centre: Point of means
  mean: Mean
  zero: Zero
  total: Total
  explained: Explained
  residual: Residual
  bell: Assumed normal scatter
  clear: Excludes zero
  unclear: Includes zero
  t_tail: "Beyond ±{critical}"
  f_tail: "Beyond {critical}"
  cook: "Cook’s distance {distance}"
  limit: Limit set by a criterion

effect:
  alt: "Plot of the predicted {response} against {predictor}."
  bands: >-
    The fit of {response} against {predictor}. The band around the line shows its uncertainty; if the model holds, about
    {confidence:percent} of new rows will fall between the dashed lines.
  band: "The fit of {response} against {predictor}. The band around the line shows its uncertainty."
  partial: "Predicted {response} along {predictor}, with its {confidence:percent} confidence band."
  groups: >-
    Predicted {response} along {predictor}, with {confidence:percent} confidence bands. Where the lines are not
    parallel, the predicted change differs between them.
  levels: "Predicted {response} by {predictor}, with {confidence:percent} confidence intervals."
  exact: "Predicted {response} against {predictor}. There is no uncertainty to draw."
  held: "Held fixed: {settings}."
  cut: "The plot shows {count} of the {total} levels of {name}."
  held_many: "The other {count} predictors are held fixed."
  rises: "From left to right the prediction rises from {low} to {high}."
  falls: "From left to right the prediction falls from {high} to {low}."
  between: "The predictions lie between {low} and {high}."
  flat: "The prediction is {value} throughout."
  median: These are typical values, not arithmetic means.
  centre: The line passes through the point of the two means.

split:
  alt: "Plot of {response} with the fit, and each marked row’s deviation split into two parts."
  mean: >-
    A row’s total deviation from the mean of {baseline} is the explained part, from the mean to the fit, plus the
    residual, from the fit to the row. The shorter the residuals are relative to the totals, the better the fit.
  zero: >-
    With no intercept, deviations are measured from zero. A row’s total is the explained part, from zero to the fit,
    plus the residual, from the fit to the row.
  some:
    one: The bars show one row as an example.
    other: "The bars show {count} rows as examples."
  share: "In sums of squares over all rows, the explained part is {share:percent} of the total."

bells:
  alt: "Plot of {response} with normal curves standing sideways along the fit."
  look: "The classical tests assume that, at every point along the fit, {response} scatters in a normal curve centred on it."
  equal: "All the curves have the same standard deviation, estimated here as {sigma}."
  weighted: The weights set each curve’s spread, which is narrower where the weight is larger.

observed_fitted:
  alt: "Scatter plot of observed against fitted {response}, with the line on which they are equal."
  look: The closer the rows lie to the line, the better the model matches what was observed.
  shows: "Their vertical distances from it have a root mean square of {rmse}."

coefficients:
  alt: "Plot of the estimates and confidence intervals of {names}."
  own: The dot is the estimate, and its bar is the {confidence:percent} confidence interval.
  own_axis: Coefficient
  unit_axis: "Coefficient ({unit} per {per})"
  errors: >-
    Estimates and {confidence:percent} confidence intervals, each divided by its own standard error so that different
    units can share one axis. Further from zero means clearer evidence, not a larger difference.
  errors_axis: Coefficient (in its own standard errors)
  standardized: "Estimates and {confidence:percent} confidence intervals, on one scale: numeric predictors per standard deviation, and categories against their reference level. Further from zero means a larger difference."
  standardized_axis: Standardised coefficient (standard deviations of the response)
  at_means: With a power or an interaction, a predictor’s own coefficient here holds at the means, not at zero, so even its sign can differ from that in the coefficient table.
  one_clear: The interval excludes zero.
  one_unclear: The interval includes zero, so the data do not rule that value out.
  all_clear: "Every interval excludes zero."
  none_clear: "Every interval includes zero."
  some_clear:
    one: "One of the {total} intervals excludes zero."
    other: "Of the {total} intervals, {count} exclude zero."
  cut: "The plot shows the {count} that are furthest from zero for their width."

t:
  alt: "The t distribution, with the statistic {statistic} and the critical values ±{critical} marked."
  axis: "t (degrees of freedom: {df})"
  look: >-
    The values of t that chance would give if the coefficient of {name} were zero. Only {alpha:percent} of them fall
    in the shaded tails.
  beyond: "Here t = {statistic}, beyond the critical values ±{critical}."
  within: "Here t = {statistic}, between the critical values ±{critical}, so the data do not rule out zero."

f:
  alt: "The F distribution, with the statistic {statistic} and the critical value {critical} marked."
  axis: "F (degrees of freedom: {df_model} and {df})"
  look: The values of F that chance would give if every slope were zero. Only {alpha:percent} of them fall in the shaded tail.
  beyond: "Here F = {statistic}, beyond the critical value {critical}."
  within: "Here F = {statistic}, short of the critical value {critical}, so chance is not ruled out."

verdict:
  fine: "The check of {check} raises no warning."
  inconclusive: The check of {check} is inconclusive.
  note: "The check of {check} ends in a note, but no warning."
  warning: "The check of {check} raises a warning."
  serious: "The check of {check} finds a serious problem."
  not_assessed: "No verdict on {check} could be reached."

residuals:
  alt: Scatter plot of the residuals against the fitted values.
  look: Residuals should scatter evenly about zero. A clear bend means that the model misses a curve.
  check: linearity

scale_location:
  alt: Scatter plot of the size of the residuals against the fitted values.
  axis: Size of residual, √|standardised residual|
  look: The residuals should be about as large everywhere. A rising or falling trend means uneven spread.
  check: equal variance

smoother: The amber line follows their local average.

quantiles:
  alt: Normal quantile plot of the standardised residuals.
  axis: Value expected of normal errors
  look: >-
    With normal errors the points follow the line, and most stay in the {confidence:percent} band. A bow means skew;
    an S shape means heavy or light tails.
  check: normality

leverage:
  alt: Scatter plot of the standardised residuals against leverage.
  axis: Leverage (how unusual a row’s predictors are)
  look: Rows far to the right and far from zero pull hardest on the fit. Cook’s distance measures that pull.
  largest: "The largest distance is {distance}."
  undefined: For at least one row that distance is undefined, because the fit passes through it whatever its value.
  check: influential rows

in_order:
  alt: Plot of the residuals in time order.
  axis: "In order of {order}"
  look: Independent residuals jump about zero at random. Long runs on one side, waves or a steady zigzag mean that neighbours are related.
  check: independence

calibration:
  alt: Plot of each standard’s percent error against its nominal value.
  axis: "Nominal {name}"
  log_axis: "Nominal {name}, on a log scale"
  error_axis: Error when read back from the line (%)
  look: Each standard is read back from its own signal. The errors should be small and on both sides of zero, at the low end too.
  shows: "The largest is {error}%, at a nominal value of {nominal}."
  cut: "Only the {count} largest errors are drawn."
unmeasured: A row that the fit must pass through has no standardised residual, and is not shown.
judged:
  axis: "{level} against {reference}: difference in {outcome}"
