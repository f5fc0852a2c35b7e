# Section 4.
no_predictors: "The model has no predictor, so it explains none of the variation in {response}. It is itself the baseline that other models are measured against: always guess the mean."
perfect: Every residual is zero, so there is no error left to measure.

sums:
  title: Sums of squares
  question: Without any predictor, the best guess for every row would be the mean. How much better than that flat baseline does the model do?
  legend: SST is the total sum of squares, SSR the part that the regression explains, and SSE the error sum that it leaves. Some books write TSS = ESS + RSS for the same three.
  meaning: Always guessing the mean leaves a total variation (SST) of {sst}. The model explains {ssr} of it (SSR) and leaves {sse} unexplained (SSE).
  why: "The two parts add up to the total because least squares makes the residuals orthogonal to the fitted values: multiplied row by row, they sum to zero."
  why_weighted: "The two parts add up to the total because least squares makes the residuals orthogonal to the fitted values: multiplied row by row, and by the weights, they sum to zero."

uncentred_sums:
  title: Sums of squares
  question: How much better does the model do than always guessing zero?
  legend: SST is the total sum of squares, SSR the part that the regression explains, and SSE the error sum that it leaves. Some books write TSS = ESS + RSS for the same three.
  meaning: Without an intercept the usual split about the mean need not add up, so the sums are taken about zero. Of a total (SST) of {sst}, the model explains {ssr} (SSR) and leaves {sse} (SSE).

r_squared:
  title: R², the share explained
  question: What share of the total does the model account for?
  legend: R² is called the coefficient of determination. It runs from 0 to 1.
  single: The predictor {predictor} accounts for {r_squared:percent} of the variation in {response}, compared with always guessing the mean of {mean}.
  several: Together the predictors account for {r_squared:percent} of the variation in {response}, compared with always guessing the mean of {mean}.
  weighted: The model accounts for {r_squared:percent} of the weighted variation in {response}, compared with always guessing the weighted mean of {mean}.
  uncentred: The model accounts for {r_squared:percent} of the squared distance of {response} from zero. This uncentred R² tends to be high whatever the fit, and cannot be compared with the R² of a model that has an intercept.
  caution: "A high R² says only that the points lie close to the fit relative to the spread of y; it does not say that the model is right. Nor is a model with a low R² useless: a real association can be measured well amid much scatter."

adjusted:
  title: Adjusted R²
  question: R² never falls when a predictor is added, even a useless one. How good is the fit after allowing for that?
  legend: n is the number of rows, and k the number of coefficients, counting any intercept.
  meaning: After a penalty for each coefficient, the R² of {r_squared} becomes {adjusted}. The gap grows with more predictors and shrinks with more rows, and the adjusted figure is the fairer one for comparing models of different sizes.
  negative: A value below zero means that the predictors explain less than unrelated ones would on average.

error:
  title: The size of the errors
  question: By how much does the model typically miss?
  legend: MSE, the mean squared error, estimates the error variance σ², and s is the residual standard error. They divide by n − k, since fitting k coefficients to n rows makes the residuals a little too small. RMSE, the root mean squared error, divides by n instead.
  meaning: A row typically lies about {sigma} from its prediction (the residual standard error). The root mean squared error (RMSE) is {rmse}.
  weighted: With weights, s = {s} is the typical miss of a row whose weight is 1. The RMSE ignores the weights and is {rmse}.
  scale: Both are on the scale of {response}.
  relative: "CV(RMSE) is the typical miss as a share of the plain average of {response}: {miss} / {mean} = {share:percent}. Despite its name, it allows for the coefficients fitted, and so uses a larger miss than the RMSE."
  not_a_method: "Least squares and MSE are easily confused: the first is a way to fit a model, while MSE and RMSE measure its error once it is fitted."
  factor: In {outcome} itself, a typical miss is a factor of about {factor} either way.

measures:
  caption: Measures for comparing models
  note: These mean something only beside another model of the same response on the same rows.
  log_likelihood:
    name: Log-likelihood
    use: How probable the data are under the model. Higher is better.
  aic:
    name: AIC
    use: −2 × log-likelihood, plus 2 for each coefficient and for σ. Lower is better.
  bic:
    name: BIC
    use: As AIC, but with a penalty of ln n for each. Lower is better.
  press:
    name: PRESS
    use: SSE when each row is predicted from the others. Lower is better.
