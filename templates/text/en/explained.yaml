# How much the model explains.
no_predictors: "The model has no predictor, so it explains none of the variation in {response}. It is itself the baseline that other models are measured against: always guess the mean."
perfect: Every residual is zero, so there is no error left to measure.

sums:
  title: Sums of squares
  question: Without any predictor, the best guess for every row would be the mean. How much better than that flat baseline does the model do?
  legend: SST is the total sum of squares, SSR the part that the regression explains, and SSE the error sum that it leaves. Some books write TSS = ESS + RSS for the same three.
  meaning: Always guessing the mean leaves a total variation of {sst}. The model explains {ssr} of it and leaves {sse}.
  why: "The parts add up because the normal equations make the residuals unrelated to the fitted values: multiplied row by row, they sum to zero."
  why_weighted: "The parts add up because the normal equations make the residuals unrelated to the fitted values: multiplied row by row, and by the weights, they sum to zero."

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
  absorbed: The predictors and the fixed effects together account for {r_squared:percent} of the variation in {response}, compared with always guessing the mean of {mean}.
  uncentred: The model accounts for {r_squared:percent} of the squared distance of {response} from zero. This uncentred R² tends to be high whatever the fit, and cannot be compared with the R² of a model that has an intercept.
  caution: "A high R² does not show that the model is right, and a low one does not make it useless: an association can be measured well amid much scatter."
  nearly_all: The model accounts for all but a vanishing share of the variation in {response}.
  as_correlation: "R² is the square of the correlation r, so it can sound smaller than it is: an R² of 0.25 is r = 0.5, and 0.09 is r = 0.3."
  as_multiple: "R² is the square of the correlation r between observed and fitted values, so it can sound smaller than it is: an R² of 0.25 is r = 0.5."

adjusted:
  title: Adjusted R²
  question: R² never falls when a predictor is added, even a useless one. How good is the fit after allowing for that?
  legend: n is the number of rows, and k the number of coefficients, counting any intercept.
  meaning: After a penalty for each coefficient, the R² of {r_squared} becomes {adjusted}. The gap grows with more predictors and shrinks with more rows. Use the adjusted figure to compare models of different sizes.
  negative: A value below zero means that the predictors explain less than unrelated ones would on average.

error:
  title: The size of the errors
  question: By how much does the model typically miss?
  legend: MSE, the mean squared error, estimates the error variance σ², and s is the residual standard error. They divide by n − k, since fitting k coefficients to n rows makes the residuals a little too small. RMSE, the root mean squared error, divides by n instead.
  meaning: A row typically lies about {sigma} from its prediction (RMSE {rmse}).
  weighted: With weights, s = {s} is the typical miss of a row whose weight is 1. The RMSE ignores the weights and is {rmse}.
  scale: Both are on the scale of {response}.
  relative: CV(RMSE) puts the typical miss at {share:percent} of the plain average of {response}.
  not_a_method: Least squares is the way the model was fitted; MSE and RMSE measure its error afterwards.
  factor: In {outcome} itself, a typical miss is a factor of about {factor} either way.

measures:
  title: Measures for comparing models
  question: Which of several models of the same response fits best for its size?
  legend: L is the likelihood, which says how probable the data are under the model. AIC and BIC charge for each coefficient and for σ, and BIC charges more once there are eight rows.
  meaning: AIC is {aic} and BIC is {bic}. Lower is better, but they mean something only beside those of another model on the same rows.
  press: The same goes for PRESS, the SSE when each row is predicted from the others, which is {press}.
hand:
  caption: The sums of squares by hand
  note: The three totals are SST, SSR and SSE.
