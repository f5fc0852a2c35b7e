# The fitted model. A lesson has a title, a question, a legend for its formulas, and sentences on what it means.
what: Regression describes how the average of one variable, the response, changes with one or more others, the predictors. It sums that up in an equation, which says how large each association is and lets you predict the response.
hand_table: The slope by hand

hand:
  total: Total
  deviations: The two totals are Sxy and Sxx.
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
  conditional: "Under a curve or an interaction, a difference depends on where it is measured:"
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
  title: The model
  question: What do we assume about how the data came about?
  legend: "y is the response (or dependent variable), and an x is a predictor (or explanatory, or independent variable). The coefficients β are the model’s parameters: machine learning calls the intercept the bias, and the others weights. ε is the error term."
  meaning: Each y is a systematic part plus an error, which holds whatever the model leaves out. The errors are taken to be independent and normal, with mean 0 and variance σ². The β are fixed but unknown; their estimates, written b, would differ a little in another sample.
  weighted: With weights, a row’s error variance is σ² divided by its weight w.
  robust: This report’s {errors} need only some of these assumptions.
  extension: With x², x³ and so on as further predictors, the same method fits a curve (a polynomial).
  here:
    line: The response is {response}, and the predictor is {predictor}.
    polynomial: The response is {response}, and there are {k} coefficients to estimate.
    multiple: The response is {response}, and there are {k} coefficients to estimate. Each x is one line of the coefficient table; a level of a category is an x that is 1 or 0.
    mean: The response is {response}, and the only coefficient is its mean.

line:
  title: Least squares
  question: Which line makes the vertical misses e, squared and added up, smallest?
  legend: Σ adds over the rows, and a bar marks a mean. As a function of b₀ and b₁, SSE is a bowl, so it is smallest where both its derivatives are zero. That gives the two normal equations, and solving them gives the last line.
  covariance: Dividing Sxy and Sxx by n − 1 gives the covariance and the variance, and the same slope.
  meaning: The slope is how much x and y vary together, relative to how much x varies alone. The first normal equation says that the misses sum to zero. Divided by n it reads ȳ = b₀ + b₁x̄, so the line passes through the point of means, where x is {x_mean} and y is {y_mean}.
  weighted: The slope is how much x and y vary together, relative to how much x varies alone. The first normal equation says that the weighted misses sum to zero. Divided by Σw it reads ȳ = b₀ + b₁x̄, so the line passes through the point of weighted means, where x is {x_mean} and y is {y_mean}.

general:
  title: Least squares
  question: Which coefficients make the misses e, squared and added up, smallest?
  legend: Σ adds over the rows, and ŷ is a row’s fitted value. As a function of the coefficients, SSE is a bowl, so it is smallest where its derivative for each one is zero. That gives the normal equations. X is the table of x values, with a column for each coefficient in b.
  here:
    one: X has {n} rows and {count} column, so there is one equation to solve.
    other: X has {n} rows and {count} columns, so there are {count} equations to solve together.
  weights: W has the weights on its diagonal.
  meaning: The solution is the column of estimates in the coefficient table; any other values would give a larger SSE.
  through_means: The intercept’s x is 1 in every row, so its equation says that the misses cancel. The fitted values therefore have the same mean as y, and the fit passes through the point where y and every x are at their means.
  polynomial: "A polynomial is fitted like a straight line: each power of x is simply another column of X."
  origin_line: The line is forced through the origin, so it need not pass through the point of means.
  mean: With no predictor, that solution is the mean.

residual:
  title: Residuals and errors
  question: How far is one row from what the model predicts for it?
  legend: The residual e is the observed value y minus the fitted value ŷ.
  here: Take one row, and then the sum over all rows.
  above: This row lies {amount} above the fit.
  below: This row lies {amount} below the fit.
  on: This row lies exactly on the fit.
  meaning: A residual is measured from the model fitted to this sample. The error ε is measured from the true relation in the population and is never seen, so residuals stand in for it.
  no_intercept: Without an intercept, the residuals need not sum to zero.

correlation:
  title: Correlation and regression
  question: Does it matter which variable is the response?
  legend: The correlation r runs from −1 (a falling line) through 0 (no straight-line relation) to 1 (a rising line). After it comes the slope of x on y. Syy is the sum of the squared deviations of y from its mean.
  meaning: "Correlation is symmetric: r is {r:share} either way round. Regression is not: predicting {response} from {predictor} gives a slope of {slope}, and the reverse gives {reverse}. The two multiply to r², so one is the reciprocal of the other only if every point lies on the line."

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
lessons: How the fit is calculated
