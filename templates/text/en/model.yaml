# The fitted model. A lesson has a title, a question, a legend for its formulas, and sentences on what it means.
what: "Regression describes how the average of one variable differs with the values of others, in an equation that can also predict. It measures association, not cause. Once the equation is found, three questions follow: how much it explains (R²), whether that could be chance (F), and whether one coefficient could be zero (t)."
hand_table: The slope by hand

hand:
  total: Total
  deviations: The last two totals are Sxy and Sxx.
  weighted: Each product and square is multiplied by the row’s weight.

method:
  ordinary: The model “{formula}” was fitted to {n} rows by ordinary least squares.
  sampled: The model “{formula}” was fitted to {n} rows by weighted least squares, with the sampling weights {weights}, so that each row counts for the part of the population that it stands for.
  weighted: The model “{formula}” was fitted to {n} rows by weighted least squares, with weights {weights}, so that a row with more weight counts for more.

coefficients:
  caption: Coefficients
  all: All {k} coefficients
  level: "{variable}: {level}"
  against: "{variable}: {level} vs. {reference}"
  slope: A slope is the difference in {response} that goes with one unit more of its predictor.
  levels: A level is compared with its reference level.
  held_fixed: The other predictors are held fixed.
  exact: The fit is exact, so there are no standard errors, intervals or tests.
  conditional: Where a predictor also appears in a power or an interaction, its own coefficient holds only at zero (or at the reference level), and should not be read alone.
  cut: It shows {shown} of the {k} coefficients; the appendix has them all.

reading:
  more:
    one: One more such result is in results.json.
    other: Another {count} such results are in results.json.

differences:
  caption: Differences in {outcome}, averaged over the rows
  note: Each row’s own difference is worked out with its other values as they are, and these are averaged.
  percent: A percentage compares geometric means.
  unadjusted: Without the other predictors, the difference for “{name}” would be {amount} ({confidence} interval {interval}).
  points: Differences are in percentage points.
  unit: Differences are in {unit}.

statement:
  title: The model, its errors and its residuals
  question: How do we take the data to have come about, and how far is a row from the fit?
  legend: y is the response (or dependent, or endogenous variable) and x a predictor (or explanatory, independent or exogenous variable). The coefficients β are fixed but unknown parameters, and b their estimates; machine learning calls the intercept the bias and the slopes weights. ŷ is the fitted value.
  meaning: The error ε is a row’s distance from the true relation in the population, and is never seen. The residual e, its distance from the fit to this sample, stands in for it. The errors are taken to be independent, normal and of equal variance σ², which is why the residuals are checked.
  weighted: With weights, a row’s error variance is σ² divided by its weight w.
  robust: This report’s {errors} need only some of these assumptions.
  extension: With x², x³ and so on as further predictors, the same method fits a curve (a polynomial).
  here:
    line: "The response is {response} and the predictor is {predictor}. For one row:"
    mean: "The response is {response}, and the only coefficient is its mean. For one row:"
    several: "The response is {response}. For one row, with each b from the coefficient table, skipping any x of 0:"
  logarithm: On a log scale, equal steps are equal percent changes, and an average converts back to a geometric mean, which very large values pull less than the ordinary one.
  levels: A level of a category is an x that is 1 or 0; the reference level has none.
  interaction: An interaction is a product of two x, which lets the slope of one depend on the other.

line:
  title: Least squares
  question: Which line makes the vertical misses e, squared and added up, smallest?
  legend: "Σ adds over the rows, and a bar marks a mean. SSE is a bowl in b₀ and b₁, so it is smallest where both derivatives are zero: these are the normal equations. This plainest form of the method is called ordinary least squares (OLS)."
  covariance: "The model also gives Cov(x, y) = β₁ Var(x) + Cov(x, ε). We take x to be unrelated to the error, so the last term is zero. Cov and Var are Sxy and Sxx over n − 1:"
  meaning: The slope is how much x and y vary together, relative to how much x varies alone. The first normal equation makes the residuals sum to zero, so the line passes through the point of means (x̄ = {x_mean}, ȳ = {y_mean}). That fixes the intercept, the height at x = 0, even if no row lies there.
  weighted: The slope is how much x and y vary together, relative to how much x varies alone; it is unbiased if x is unrelated to the error. The first normal equation makes the weighted residuals sum to zero, so the line passes through the point of weighted means (x̄ = {x_mean}, ȳ = {y_mean}).

general:
  title: Least squares
  question: Which coefficients make the misses e, squared and added up, smallest?
  legend: "Σ adds over the rows, and X is the table of x values. SSE is a bowl in the coefficients, so it is smallest where every derivative is zero: these are the normal equations. Without weights, the method is called ordinary least squares (OLS)."
  here:
    one: X has {n} rows and {count} column, so there is one equation to solve.
    other: X has {n} rows and {count} columns, so there are {count} equations to solve together.
  weights: W has the weights on its diagonal.
  meaning: The solution is the coefficient table; any other values would give a larger SSE.
  through_means: The intercept’s equation makes the residuals cancel, so the fit passes through the point where y and every x are at their means.
  polynomial: "A polynomial is fitted like a straight line: each power of x is simply another column of X."
  mean: With no predictor, that solution is the mean.
  unrelated: Each x is taken to be unrelated to the error. With a single x and an intercept, that gives Cov(x, y) = β₁ Var(x), so the slope is Cov(x, y) / Var(x).
  no_intercept: Without an intercept, the residuals need not sum to zero, nor the fit pass through the means.

correlation:
  title: Correlation and regression
  question: How is R² related to the correlation r, and does it matter which variable is the response?
  legend: r runs from −1 (a falling line) through 0 (no straight-line relation) to 1 (a rising line). Syy is SST. The last formula is the slope of x on y.
  meaning: "Correlation is the same either way round. Regression is not: predicting {response} from {predictor} gives a slope of {slope}, and the reverse gives {reverse}, which is its reciprocal only if every point lies on the line."

answer:
  title: From the coefficients to the answer
  question: How do the coefficients give the number on the first page?
  legend: Δ is the difference between two predictions. Each coefficient b counts a times, where a is how far its x differs between the two, on average over the rows.
  here: "Here Δ is “{comparison}”. The coefficients b are, in order: {names}."
  meaning: In {response}, the difference is {difference}.
  averaged: No single coefficient gives it, because the difference varies from row to row, and this is its average.
  percent: A difference in logarithms is a ratio, so in {outcome} itself it is {percent}.
  differences: It is one change minus another, so whatever the two groups have in common cancels.
  groups: "The adjusted means of the four groups give the same. In order, they are: {groups}."
  one_percent: The multiplier a comes from the logarithm of 1.01, which is how much a 1% higher value adds to its own logarithm.
  per_step: For the rounder step of the first page (“{comparison}”), it is {amount}.
