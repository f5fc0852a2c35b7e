trust:
  topics:
    equal_variance:
      title: Equal variance
      why: Uneven scatter does not bias the estimates, but it can make classical standard errors and prediction intervals too narrow or too wide.

checks:
  breusch_pagan:
    title: The Breusch–Pagan test
    question: Can the size of a residual be predicted from the predictors?
    formula: BP = n × R^2_aux
    arithmetic: n * r_squared
    legend: This R² comes from regressing the squared residuals on the predictors. BP is compared with a χ² distribution.
    meaning: The predictors account for {r_squared:percent} of the variation in the squared residuals. If the spread were even, {chance} of samples would give a BP of {statistic} or more.

findings:
  unequal_variance:
    none: The spread shows no clear change. Robust standard errors of the slopes are within {change:percent} of the classical ones.
    weak: The Breusch–Pagan test hints at uneven spread, but too weakly to act on. Robust standard errors of the slopes are within {change:percent} of the classical ones.
    errors_differ: The spread shows no clear pattern, yet robust standard errors of the slopes differ from the classical ones by up to {change:percent}. That happens when a coefficient rests on few rows. Check that the conclusion holds under both kinds.
    slight: The spread is slightly uneven. Robust standard errors of the slopes are within {change:percent} of the classical ones, and no conclusion changes.
    slight_flips: The spread is slightly uneven. Robust standard errors of the slopes are within {change:percent} of the classical ones, yet that moves a p-value across the threshold. Treat that result as borderline.
    sized:
      holds: The scatter is {ratio} times as wide in the noisiest third of the rows as in the quietest. No conclusion changes, but the slopes’ standard errors are off by up to {change:percent}. Use robust standard errors.
      flips: The scatter is {ratio} times as wide in the noisiest third of the rows as in the quietest. The slopes’ standard errors are off by up to {change:percent}, enough to change a conclusion. Use robust standard errors.
      allowed_for: The scatter is {ratio} times as wide in the noisiest third of the rows as in the quietest. This report’s standard errors allow for that.
      predictions: The scatter is {ratio} times as wide in the noisiest third of the rows as in the quietest, so intervals for single rows are too narrow in some places and too wide in others. Use weights that count the noisier rows less.
      forecast: The scatter is {ratio} times as wide in the noisiest third of the rows as in the quietest, so intervals for single rows are too narrow in some places and too wide in others. If it grows with the level, forecast the logarithm.
    vast:
      holds: The scatter is over {ratio} times as wide in the noisiest third of the rows as in the quietest. No conclusion changes, but the slopes’ standard errors are off by up to {change:percent}. Use robust standard errors.
      flips: The scatter is over {ratio} times as wide in the noisiest third of the rows as in the quietest. The slopes’ standard errors are off by up to {change:percent}, enough to change a conclusion. Use robust standard errors.
      allowed_for: The scatter is over {ratio} times as wide in the noisiest third of the rows as in the quietest. This report’s standard errors allow for that.
      predictions: The scatter is over {ratio} times as wide in the noisiest third of the rows as in the quietest, so intervals for single rows cannot be relied on. Use weights that count the noisier rows less.
      forecast: The scatter is over {ratio} times as wide in the noisiest third of the rows as in the quietest, so intervals for single rows cannot be relied on. If it grows with the level, forecast the logarithm.

concerns:
  unequal_variance:
    problem: Some rows scatter far more than others, so some margins of error are too narrow.
    next: Have the analysis rerun with a method that allows for uneven scatter.
    for_predictions:
      problem: Some kinds of case are harder to predict than others, and the ranges do not allow for that.
      next: Quote the range along with the expected figure, and treat its ends as approximate.
    sized:
      predictions:
        problem: Misses are about {rise} times as large for high predictions as for low ones, so allow extra room around the higher figures.
      problem: Misses are about {fall} times as large for low predictions as for high ones, so allow extra room around the lower figures.
    all_high:
      rising:
        problem: Higher predictions, as here, miss by about {rise} times as much as lower ones, so the likely range may be too narrow.
      falling:
        problem: Misses are about {fall} times as large for low predictions. Here the prediction is high, so the range is on the cautious side.
    all_low:
      rising:
        problem: Misses are about {rise} times as large for high predictions. Here the prediction is low, so the range is on the cautious side.
      falling:
        problem: Lower predictions, as here, miss by about {fall} times as much as higher ones, so the likely range may be too narrow.

common:
  findings:
    unequal_variance: unequal variance

plots:
  scale_location:
    title:
      fine: The spread shows no clear change
      inconclusive: It is not clear whether the spread changes
      not_assessed: These data cannot show whether the spread changes
      flagged: The spread is uneven
      unequal_variance:
        slight: The spread is slightly uneven
        slight_flips: The spread is slightly uneven
    axis: √|standardised residual|
    look: The residuals should be about as large everywhere.
    smoother: The line is their local average. If no level line would fit inside its {confidence:percent} band, the spread changes with the fitted value.
