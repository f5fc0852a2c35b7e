# The plots' titles, captions, axes and keys. A title says what the plot shows in this run, and a caption
# what to look for. Every text may use {confidence}, and {outcome}: the response without its transform.
fitted_axis: "Fitted {response}"
residual_axis: "Residual of {response}"
ratio_residual_axis: "Residual: {outcome} relative to its fitted value"
weighted_residual_axis: Weighted residual, √weight × residual
standardized_axis: Standardised residual
density_axis: Probability density
log_scale: "{label}, log scale"
points_unit: percentage points
fragile: "{finding}, but the evidence is fragile"
weighted: Means and sums are weighted here.
shaded: Darker grey means more rows.
ringed:
  one: The ringed row is influential or outlying.
  other: Ringed rows are influential or outlying.
unmeasured: A row that the fit must pass through has no standardised residual, and is not shown.
off_scale: The statistic is too far out to fit on the axis.

key:
  fit: Fit
  prediction: "{confidence:percent} of rows"
  centre: Point of means
  mean: Mean
  geometric_mean: Geometric mean
  zero: Zero
  total: Total deviation
  explained: Explained
  residual: Residual
  magnified: "Residual, drawn ×{factor}"
  bell: Assumed normal scatter
  smoother: Local average
  band: "{confidence:percent} band"
  envelope: "Spread of {confidence:percent} of rows"
  normal: Normal
  t_tail: "Beyond ±{critical}"
  f_tail: "Beyond {critical}"
  cook: "Cook’s distance {distance}"
  limit: "Limit {value}"
  quantitation_limit: Quantitation limit
  expected: Expected
  expected_range: "{confidence:percent} range"
  actual: Actual
  outside: Actual, out of range
  as_expected: As expected

effect:
  title:
    plain: "Predictions of {outcome} by {predictor}"
    unreliable: "The fit along {predictor} cannot be relied on"
    single_row: "The fit along {predictor} rests on a single row"
    unclear: "There is no clear link between {outcome} and {predictor}"
    depends: "The link between {outcome} and {predictor} depends on {moderator}"
    rises:
      one: "{outcome} rises with {predictor}, from {start} to {end}"
      other: "{outcome} rise with {predictor}, from {start} to {end}"
    falls:
      one: "{outcome} falls with {predictor}, from {start} to {end}"
      other: "{outcome} fall with {predictor}, from {start} to {end}"
    rises_adjusted:
      one: "{outcome} rises with {predictor}, after adjustment"
      other: "{outcome} rise with {predictor}, after adjustment"
    falls_adjusted:
      one: "{outcome} falls with {predictor}, after adjustment"
      other: "{outcome} fall with {predictor}, after adjustment"
    rises_on_average:
      one: "On average, {outcome} rises with {predictor}"
      other: "On average, {outcome} rise with {predictor}"
    falls_on_average:
      one: "On average, {outcome} falls with {predictor}"
      other: "On average, {outcome} fall with {predictor}"
    peak: "The fitted curve rises with {predictor}, then falls"
    trough: "The fitted curve falls with {predictor}, then rises"
    higher:
      one: "{outcome} is higher for {higher} than for {lower}"
      other: "{outcome} are higher for {higher} than for {lower}"
    clearest_pair: "The clearest difference is that of {higher} over {lower}"
  rows: Dots are the data.
  adjusted_rows: Dots are the data, adjusted for the other predictors.
  band:
    one: The band is the line’s margin of error, if the model is right.
    other: The bands are the lines’ margins of error, if the model is right. Look at whether they run parallel.
  bars: "Bars are {confidence:percent} intervals of the predictions."
  held: "Held fixed: {settings}."
  held_many: "The other {count} predictors are held fixed."
  cut: "Shown: {count} of the {total} levels of {name}."
  median: The predictions are typical values, not arithmetic means.

other_effects:
  title:
    widest: "Among these predictors, the prediction varies most with {name}"
    only: "Across {name}, the prediction runs from {start} to {end}"
  look:
    one: "The other predictors are held fixed. Bands and bars are {confidence:percent} confidence intervals."
    other: >-
      Each panel varies one predictor and holds the rest fixed. All share one scale of {outcome}, so compare their rises and
      falls. Bands and bars are {confidence:percent} confidence intervals.
  cut: Only the first predictors of the formula are shown.

difference:
  title:
    unreliable: This comparison cannot be relied on
    within: The difference meets the criterion’s limit
    not_within: The difference is not shown to meet the criterion’s limit
    unclear: The likely range includes zero
    picked: Picked from several, this difference could be chance
    above: The whole likely range lies above zero
    below: The whole likely range lies below zero
    both_ways: The difference is clear with or without adjustment
    only_adjusted: The difference is clear only after adjustment
    only_unadjusted: After adjustment, the likely range includes zero
    reversed: Adjustment reverses the difference
  look: "Dots are estimates; bars are {confidence:percent} intervals."
  axis: "Difference in {outcome}: {comparison}"
  pairs_axis: "Difference in {outcome}"
  levels: "{level} against {reference}"
  estimate: Estimate
  overall: Overall
  adjusted: Adjusted
  unadjusted: Before adjustment

pairs:
  title:
    all: Every pair differs clearly
    none: No pair differs clearly
    some:
      one: "One of {total} pairs differs clearly"
      other: "{count} of {total} pairs differ clearly"
  look: A bar that misses zero is a clear difference, allowing for all comparisons.

gap:
  title:
    steady: "The difference shows no clear change with {moderator}"
    varies: "The difference changes with {moderator}"
    limit_in_doubt:
      above: "Within the limit on average, but uncertain above {value}"
      below: "Within the limit on average, but uncertain below {value}"
    reverses:
      above: "The difference is reversed above {value}"
      below: "The difference is reversed below {value}"
  look: The band is the likely range at each value.
  average: "{size} on average"

paths:
  title:
    unclear: The two groups’ paths do not clearly differ
    above: "The path of {group} ends above the parallel one"
    below: "The path of {group} ends below the parallel one"
  look: "The dashed line repeats the change in {group}. The gap at its end is the answer."
  parallel: If parallel

ranked:
  title:
    clear: "The clearest link with {outcome} is that of {name}"
    unclear: No predictor stands out clearly from chance
  look: Further from zero is stronger.
  grey: Grey ones could be zero.
  cut: "Shown: the clearest {count} of {total}."
  standardized_axis: Standardised slope
  errors_axis: Slope, in standard errors

samples:
  title:
    inside:
      one: The sample lies in the range that can be quantified
      other: "All {count} samples lie in the range that can be quantified"
    outside:
      one: The sample lies outside the range that can be quantified
      other: "All {count} samples lie outside the range that can be quantified"
    some:
      one: "One of {total} samples lies outside the range that can be quantified"
      other: "{count} of {total} samples lie outside the range that can be quantified"
  look: Dots are standards. Diamonds are samples, hollow if out of range.

calibration:
  title:
    exact: Every standard reads back exactly
    largest: "The largest read-back error is {error}%, at a nominal {nominal}"
  axis: "Nominal {name}"
  error_axis: Error when read back from the line
  look: Errors should be small and on both sides of zero, at the low end too.
  cut: "Only the {count} largest errors are drawn."

predicted:
  title:
    plain: "Actual against expected values"
    forecast: "Expected values run from {start} to {end}"
    inside: Every actual value lies in its expected range
    above:
      one: "One of {total} actual values lies above its expected range"
      other: "{count} of {total} actual values lie above their expected range"
    below:
      one: "One of {total} actual values lies below its expected range"
      other: "{count} of {total} actual values lie below their expected range"
    outside: "{count} of {total} actual values lie outside their expected range"
    high:
      one: "One of {total} actual values lies above what was expected"
      other: "{count} of {total} actual values lie above what was expected"
    low:
      one: "One of {total} actual values lies below what was expected"
      other: "{count} of {total} actual values lie below what was expected"
    coverage: "{share:percent} of actual values lie in their expected range"
  look: If nothing has changed, they scatter about the squares, inside the bars.
  look_forecast: Each bar is the range in which that value is likely to fall.
  look_scattered: If nothing has changed, dots lie evenly about the line.

split:
  title:
    mean: "Fitted vs. mean: the fit explains {share:percent} of the variation about the mean"
    zero: "Fitted vs. zero: the fit explains {share:percent} of the sum of squares about zero"
  mean: >-
    On the left every row is guessed by the mean, and on the right by the fit. Squared and added up, the misses come to
    SST and SSE. What the fit saves is SSR, the blue part of the bar.
  zero: >-
    With no intercept, every row is guessed by zero on the left, and by the fit on the right. Squared and added up, the
    misses come to SST and SSE. What the fit saves is SSR, the blue part of the bar.
  from_mean: Misses from the mean
  from_zero: Misses from zero
  from_fit: Misses from the fit
  total: "Total: SST = {sum}"
  some:
    one: The miss of one row is drawn as an example.
    other: "The misses of {count} rows are drawn as examples."
  magnified: "The residuals would be too short to see, so they are drawn {factor} times as long."

bells:
  title:
    equal: "The model takes the scatter to be the same everywhere, with a standard deviation of {sigma}"
    weighted: The model takes the scatter to be narrower where the weight is larger
  look: >-
    The classical tests assume that, at every point along the fit, {response} scatters in a normal curve centred on
    it. Look at whether the rows spread about as widely as the curves.
  magnified: "To be visible, the curves are drawn {factor} times as wide as they are."

coefficients:
  title:
    all: Every coefficient’s interval excludes zero
    none: Every coefficient’s interval includes zero
    some:
      one: "One of the {total} coefficients’ intervals excludes zero"
      other: "{count} of the {total} coefficients’ intervals exclude zero"
  look: "Estimates and {confidence:percent} confidence intervals, the clearest first. A hollow dot’s interval includes zero."
  errors: >-
    Each is divided by its own standard error, so that different units can share one axis. Further from zero means
    clearer evidence, not a larger difference.
  errors_axis: Coefficient (in its own standard errors)
  standardized: Numbers are per standard deviation and categories against their reference level, so further from zero means a larger difference.
  standardized_axis: Standardised coefficient (standard deviations of the response)
  at_means: With a power or an interaction, a predictor’s own coefficient here holds at the means, not at zero, so even its sign can differ from that in the coefficient table.
  cut: "Only the clearest {count} are shown."

t:
  title:
    beyond: "t = {statistic} lies beyond the critical values ±{critical}"
    within: "t = {statistic} lies between the critical values ±{critical}"
  axis: "t (degrees of freedom: {df})"
  look: >-
    The values of t that chance would give if the true value were zero. Only {alpha:percent} of them fall
    in the shaded tails.

f:
  title:
    beyond: "F = {statistic} lies beyond the critical value {critical}"
    within: "F = {statistic} falls short of the critical value {critical}"
  axis: "F (degrees of freedom: {df_model} and {df})"
  look: The values of F that chance would give if every slope were zero. Only {alpha:percent} of them fall in the shaded tail.

# These titles follow the check's verdict: its status if nothing was found; else the finding's code and
# variant, its code and `any`, or `flagged`.
residuals:
  title:
    fine: "Residuals: no clear bend"
    fine_but_uneven: "Residuals: no clear bend, but their spread is uneven"
    fine_but_rows:
      one: "Residuals: no clear bend, but one row stands out"
      other: "Residuals: no clear bend, but some rows stand out"
    inconclusive: "Residuals: too few rows to rule out a bend"
    not_assessed: "Residuals: these data could not show a bend"
    flagged: "Residuals: they hold a pattern that the model misses"
    curvature:
      slight: "Residuals: a slight bend, too small to matter"
      minor: "Residuals: a mild curve"
      in_control: "Residuals: the model misses a curve in {name}"
      along: "Residuals: the model misses a curve in {name}"
      any: "Residuals: the model misses a curve"
    bounded_response:
      any: "Residuals: they are cut off where the response meets a limit"
    outlier_group:
      any: "Residuals: a group of rows stands apart"
    lack_of_fit:
      any: "Residuals: the model is off at some values"
  look: A residual is how far a row lies above or below the fit. Residuals should scatter evenly about zero, with no curve or funnel.
  look_yes_no: With a yes or no response the residuals always form two stripes, so look only at their average.
  smoother: The local average strays from zero by chance, so take a bend seriously only where its band leaves the zero line.
  envelope: The dashed lines follow the spread, and widen where it grows.
  off_scale:
    one: The triangle marks a row far off the scale, which the lines leave out.
    other: Triangles mark rows far off the scale, which the lines leave out.

scale_location:
  title:
    fine: The spread shows no clear change
    inconclusive: It is not clear whether the spread changes
    not_assessed: These data cannot show whether the spread changes
    flagged: The spread is uneven
    unequal_variance:
      slight: The spread is slightly uneven
      slight_flips: The spread is slightly uneven
      errors_differ: The spread shows no clear pattern
  axis: √|standardised residual|
  look: The residuals should be about as large everywhere.
  smoother: The line is their local average. If no level line would fit inside its {confidence:percent} band, the spread changes with the fitted value.

quantiles:
  title:
    fine: "Normal Q-Q plot: the residuals are close to normal"
    inconclusive: "Normal Q-Q plot: too few rows to judge normality"
    not_assessed: "Normal Q-Q plot: normality cannot be judged from these rows"
    flagged: "Normal Q-Q plot: the residuals are not normal"
    heavy_tails: "Normal Q-Q plot: the residuals have heavier tails than normal"
    skewed_up: "Normal Q-Q plot: the residuals are skewed, with a long upper tail"
    skewed_down: "Normal Q-Q plot: the residuals are skewed, with a long lower tail"
    non_normal:
      slight: "Normal Q-Q plot: the residuals are not quite normal"
      outliers: "Normal Q-Q plot: one or two outliers leave the line"
  axis: Theoretical normal quantile
  look: >-
    The residuals, sorted, against the values that a normal distribution would give. If it fits, they follow the line,
    which runs through their quartiles, and most stay in its {confidence:percent} band. A bow means skew; an S shape
    means heavy or light tails.
  outside: Amber points lie outside the band.
  outside_by_chance: Amber points lie outside the band, as some will by chance.

leverage:
  title:
    fine: No row dominates the fit
    inconclusive: With so few rows, each one counts heavily
    not_assessed: The pull of single rows cannot be judged
    flagged: Some of the fit rests on very few rows
    outlier:
      any: At least one row lies far from the rest
    outlier_group:
      any: A group of rows lies far from the rest
    influential_row:
      few_rows: With so few rows, each one counts heavily
      elsewhere: One row pulls on the fit, but hardly on the answer
      noisy: One row counts heavily, where the scatter is widest
  axis: Leverage (unusual predictors)
  look: Rows far to the right and far from zero pull hardest on the fit. Cook’s distance measures that pull.
  undefined: For at least one row that distance is undefined, because the fit passes through it whatever its value.

in_order:
  title:
    fine: In time order, the residuals show no clear pattern
    inconclusive: Too few rows to tell whether neighbouring residuals are related
    not_assessed: The residuals in time order could not be tested for a pattern
    serial_correlation:
      slight: Neighbouring residuals are slightly related
      later_slight: Residuals some rows apart are slightly related
      precaution: Neighbouring residuals may be related
      wandering: The residuals drift in long runs
      later: The residuals repeat in a cycle
      later_allowed_for: The residuals repeat in a cycle
      any: Neighbouring residuals are related
    structural_break: The residuals step to a new level
    seasonality: The residuals follow a calendar pattern
  axis: "In order of {order}"
  look: Independent residuals jump about zero at random. Long runs on one side, waves or a steady zigzag mean that neighbours are related.

event_study:
  title:
    plain: Each period against {reference}
    earlier: The difference was already moving before {reference}
    later: No clear difference before {reference}, and a clear one after
    neither: No clear difference before {reference}, and none that is certain after
  look: "Dots are differences from {reference}; bars are {confidence:percent} intervals. Grey ones should lie near zero."

lags:
  title:
    plain: The difference at each delay, and in total
    unclear: The delays add up to no clear difference
    at_once: Most of the difference shows at once
    builds: The difference builds up over time
    fades: Part of the difference fades with time
  look: "{comparison}. Bars and band are {confidence:percent} intervals."
  axis: Delay ({unit})
  own: At this delay
  total: Running total

new_rows:
  title:
    plain: New rows against what the earlier model expected
    lasting_above: New rows have been running above what the model expected
    lasting_below: New rows have been running below what the model expected
    single_inside: The new row lies in its expected range
    single_above: The new row lies above its expected range
    single_below: The new row lies below its expected range
    inside: All {total} new rows lie in their expected range
    above:
      one: One of {total} new rows lies above its expected range
      other: "{count} of {total} new rows lie above their expected range"
    below:
      one: One of {total} new rows lies below its expected range
      other: "{count} of {total} new rows lie below their expected range"
    outside: "{count} of {total} new rows lie outside their expected range"
  key:
    earlier: Earlier
    new: New
    outside: New, out of range
  axis: Row
  miss_axis: "{label}: actual less expected"
  look: If nothing has changed, new rows fall inside the bars, on either side of what was expected.
  look_plain: If nothing has changed, new rows average what was expected.

history:
  title:
    answer: The estimated difference in {question}, run by run
    fit: R² was {first:share} in the first run and {last:share} in the latest
  key:
    fine: No warning
    warned: Warning
    failed: Failed
    config: Config changed
    software: Software changed
  axis: Difference
  look: >-
    The bars or the band give each estimate’s confidence interval. Runs share most of their rows, so the estimate should move
    little. Dashed lines mark changes of config, dotted ones of software. A run with a serious finding has no estimate.
  look_fit: A fall means that the model explains less of the variation than it did.
