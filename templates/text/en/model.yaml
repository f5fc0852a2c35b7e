# Section 3. A lesson has a title, a question, a legend for its formulas, and sentences on what it means.
aliased:
  one: "{names} was dropped, because the terms before it already carry the same information or no row has it."
  other: "These were dropped, because the terms before them already carry the same information or no row has them: {names}."
hand_table: Every row, for working by hand

method:
  ordinary: The model “{formula}” was fitted to {n} rows by ordinary least squares.
  weighted: The model “{formula}” was fitted to {n} rows by weighted least squares, with weights {weights}. A row with more weight is taken to be more precise, and counts for more.

coefficients:
  caption: Coefficients
  all: All {k} coefficients
  note: The table uses {errors}; section 5 explains its columns.
  exact: The fit is exact, so there are no standard errors, intervals or tests.
  conditional: Where a predictor also appears in a power or an interaction, its own coefficient holds only at zero (or at the reference level), and should not be read alone.
  cut: It shows {shown} of the {k} coefficients; the appendix of the full report has them all.

reading:
  title: What the coefficients say
  conditional: "Where a predictor enters as a curve or in an interaction, no single coefficient gives its slope: the slope depends on where you stand. These sentences therefore combine the coefficients at stated values."
  more:
    one: One more such result is in results.json.
    other: Another {count} such results are in results.json.

standardized:
  title: On a common scale
  intro: Coefficients in different units cannot be compared by size. Here the model is fitted again with the numeric variables measured in standard deviations from their means, and with any products and powers formed afterwards.
  caption: Standardised coefficients
  at_means: With a power or an interaction, a predictor’s own coefficient here holds at the means, not at zero, so even its sign can differ from that in the coefficient table.

statement:
  title: The model
  question: What do we assume about how the data came about?
  legend: "y is the response (or dependent variable), and an x is a predictor (or explanatory, or independent variable). The coefficients β are the model’s parameters: machine learning calls the intercept the bias, and the others weights. ε is the error term."
  meaning: Each row’s y is a systematic part plus an error that holds whatever the model leaves out. The errors are taken to be independent and normal, with mean 0 and variance σ². The β are fixed but unknown; the coefficient table gives their estimates, written b, and another sample would give somewhat different ones.
  weighted: With weights, a row’s error variance is σ² divided by its weight w.
  robust: This report’s {errors} need only some of these assumptions.
  here:
    line: The response is {response}, and the predictor is {predictor}.
    polynomial: The response is {response}, and there are {k} coefficients to estimate.
    multiple: The response is {response}, and there are {k} coefficients to estimate. Each x is one line of the coefficient table; a level of a category is an x that is 1 or 0.
    mean: The response is {response}, and the only coefficient is its mean.

line:
  title: Least squares
  question: Which line fits best? Least squares picks the one whose vertical misses, squared and added up, are smallest.
  legend: The first two lines are the normal equations, which say that no small change in either coefficient lowers the sum of the squared misses. Solving them gives the slope b₁ and the intercept b₀. Σ adds over the rows, and a bar marks a mean.
  covariance: Dividing Sxy and Sxx by n − 1 gives the covariance and the variance, and the same slope.
  meaning: The slope is how much x and y vary together, relative to how much x varies alone. The intercept then makes the line pass through the point of means, where x is {x_mean} and y is {y_mean}.
  weighted: The slope is how much x and y vary together, relative to how much x varies alone. The intercept then makes the line pass through the point of weighted means, where x is {x_mean} and y is {y_mean}.

general:
  title: Least squares
  question: Which coefficients fit best? Least squares picks those whose misses, squared and added up, are smallest.
  legend: Σ adds over the rows, and ŷ is a row’s fitted value. The second line holds the normal equations, which say that no small change in any coefficient lowers SSE. X is the table of x values, with a column for each coefficient in b.
  here:
    one: X has {n} rows and {count} column, so there is one equation to solve.
    other: X has {n} rows and {count} columns, so there are {count} equations to solve together.
  weights: W has the weights on its diagonal.
  meaning: The solution is the column of estimates in the coefficient table. Any other values would give a larger SSE on these rows.
  polynomial: "A polynomial is fitted like any linear model: each power of x is simply another column of X."
  origin_line: The line is forced through the origin, so it need not pass through the point of means.
  mean: With no predictor, that solution is the mean.

residual:
  title: Residuals and errors
  question: How far is one row from what the model predicts for it?
  legend: The residual e is the observed value y less the fitted value ŷ.
  here: Take one row, and then the sum over all rows.
  above: This row lies {amount} above the fit.
  below: This row lies {amount} below the fit.
  on: This row lies exactly on the fit.
  meaning: A residual is measured from the model fitted to this sample. The error ε is measured from the true relation in the population and is never seen, so residuals stand in for it.
  sum: Because the model has an intercept, the residuals above and below cancel, and sum to zero.
  weighted_sum: Because the model has an intercept, the residuals sum to zero once each is multiplied by its weight.
  no_intercept: Without an intercept, the residuals need not sum to zero.

correlation:
  title: Correlation and regression
  question: Does it matter which variable is the response?
  legend: After the correlation r come the slope of y on x and the slope of x on y. Syy is the sum of the squared deviations of y from its mean.
  meaning: "Correlation is symmetric: r is {r:share} either way round. Regression is not: predicting {response} from {predictor} gives a slope of {slope}, while the reverse gives {reverse}. The two slopes multiply to r², so one is the reciprocal of the other only if every point lies on the line."
