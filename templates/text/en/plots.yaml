# The plots' titles, captions, axes and keys. A title says what the plot shows in this run, and a caption
# what to look for. Every text may use {confidence}, and {outcome}: the response without its transform.
# The titles of a check's plot, in its own file, follow its verdict: the status if nothing was found; else the
# finding's code and variant, its code and `any`, or `flagged`.
fitted_axis: "Fitted {response}"
residual_axis: "Residual of {response}"
ratio_residual_axis: "Residual: {outcome} relative to its fitted value"
weighted_residual_axis: Weighted residual, √weight × residual
standardized_axis: Standardised residual
density_axis: Probability density
log_scale: "{label}, log scale"
points_unit: percentage points
fragile: "{finding}, but that is not firm"
untested: There is too little information to test this estimate
weighted: Means and sums are weighted here.
shaded: Stronger shading means more rows.
ringed:
  one: The ringed row stands out from the rest.
  other: Ringed rows stand out from the rest.
triangles:
  one: The triangle marks a row far off the scale.
  other: Triangles mark rows far off the scale.
unmeasured: A row that the fit must pass through has no standardised residual, and is not shown.
off_scale: The statistic is too far out to fit on the axis.

key:
  fit: Model
  average: Running average of the data
  prediction: "Range for {confidence:percent} of rows"
  centre: Point of means
  mean: Mean
  geometric_mean: Geometric mean
  zero: Zero
  total: Total deviation
  explained: Explained
  residual: Residual
  magnified: "Residual, drawn ×{factor}"
  bell: Within a group (MSE)
  smoother: Local average
  band: "{confidence:percent} band"
  t_tail: "Beyond ±{critical}"
  limit: "Limit {value}"
  between: Between groups (MSR)

effect:
  title:
    plain: "Predictions of {outcome} by {predictor}"
    unreliable: "The fit along {predictor} cannot be relied on"
    single_row: "The fit along {predictor} rests on a single row"
    unclear: "There is no clear link between {outcome} and {predictor}"
    may_be_chance: The pattern could be chance
    depends: "The link between {outcome} and {predictor} depends on {moderator}"
    rises_adjusted:
      one: After adjustment, {outcome} tends to rise with {predictor}
      other: After adjustment, {outcome} tend to rise with {predictor}
    falls_adjusted:
      one: After adjustment, {outcome} tends to fall with rising {predictor}
      other: After adjustment, {outcome} tend to fall with rising {predictor}
    rises_on_average:
      one: "{outcome} tends to rise with {predictor}"
      other: "{outcome} tend to rise with {predictor}"
    falls_on_average:
      one: "{outcome} tends to fall with rising {predictor}"
      other: "{outcome} tend to fall with rising {predictor}"
    peak: "The fitted curve rises with {predictor}, then falls"
    trough: "The fitted curve falls with {predictor}, then rises"
    bends: The model’s line does not follow the data closely
    may_bend: The running average bends away from the line
    two_groups: The two groups differ in {outcome}
    rose_over_time: "{outcome} rose over time"
    fell_over_time: "{outcome} fell over time"
    ends: The average is highest for {highest}, and lowest for {lowest}
  adjusted_axis: "{label}, adjusted"
  looks_bent: The model is a straight line, which this log scale bends.
  rows: Each dot is a row of the data.
  adjusted_rows: Each dot is a row of the data, adjusted for the other predictors.
  band:
    one: The band is the line’s margin of error.
    other: The bands are the lines’ margins of error, if the model is right.
  bars: "Each blue mark is a group’s average, with its {confidence:percent} interval."
  bars_typical: "Each blue mark is a group’s typical value, with its {confidence:percent} interval."
  bars_of_several: "Each large mark is a group’s fitted value, with its {confidence:percent} interval."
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
    within: The difference is inside the criterion’s limit
    not_within: The likely range is not within the limit
    across_limit: Part of the likely range misses the limit
    over_limit: The whole likely range is higher than the limit allows
    under_limit: The whole likely range is lower than the limit allows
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
  slope_axis: "Change in {outcome} {each}"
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
      one: "1 of {total} pairs differs clearly"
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
    above: "The figure for {group} ends higher than if it had changed like the other"
    below: "The figure for {group} ends lower than if it had changed like the other"
  look: "The dashed line repeats the change in {group}. The gap at its end is the answer."
  parallel: If parallel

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
  transformed: "The sums are those of {response}."
  from_mean: Misses from the mean
  from_zero: Misses from zero
  from_fit: Misses from the fit
  total: "Total: SST = {sum}"
  some:
    one: The miss of one row is drawn as an example.
    other: "The misses of {count} rows are drawn as examples."
  magnified: "The residuals would be too short to see, so they are drawn {factor} times as long."

bells:
  title: "Seen from the side, F is an analysis of variance: MSR is {ratio} times MSE"
  look: Take the rows at each point along the fit as a group, in which {response} scatters in a normal curve. From the side, the classical F test compares the variation between the groups (MSR) with that within them (MSE). With no slope, all the curves would stand at one height.
  magnified: "To be visible, the curves are drawn {factor} times as wide as they are."
  weighted: A curve is narrower where the weight is larger.
  front: From the front
  side: From the side

coefficients:
  title:
    all: Every coefficient’s interval excludes zero
    none: Every coefficient’s interval includes zero
    some:
      one: "One of the {total} coefficients’ intervals excludes zero"
      other: "{count} of the {total} coefficients’ intervals exclude zero"
  look: "Estimates and {confidence:percent} confidence intervals, the clearest first."
  hollow: A hollow dot’s interval includes zero.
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
