# How much the model explains.
no_predictors: "The model has no predictor, so it explains none of the variation in {response}. It is itself the baseline that other models are measured against: always guess the mean."
perfect: Every residual is zero, so there is no error left to measure.

r_squared:
  title: R² and the sums of squares
  question: How much better does the model do than the flat line at the mean, the best guess without it?
  legend: SST is the total variation, SSR the part that the regression explains, and SSE the part left in the residuals. Some books write TSS = ESS + RSS. R², the coefficient of determination, measures goodness of fit from 0 to 1.
  single: The predictor {predictor} accounts for {r_squared:percent} of the variation in {response}, compared with always guessing the mean of {mean}.
  several: Together the predictors account for {r_squared:percent} of the variation in {response}, compared with always guessing the mean of {mean}.
  weighted: The model accounts for {r_squared:percent} of the weighted variation in {response}, compared with always guessing the weighted mean of {mean}.
  absorbed: The predictors and the fixed effects together account for {r_squared:percent} of the variation in {response}, compared with always guessing the mean of {mean}.
  uncentred: The model accounts for {r_squared:percent} of the squared distance of {response} from zero. This uncentred R² tends to be high whatever the fit, and cannot be compared with the R² of a model that has an intercept.
  caution: A high R² does not show that the model is right, nor a low one that it is useless.
  nearly_all: The model accounts for all but a vanishing share of the variation in {response}.
  as_correlation: "Being a square, it sounds small: an R² of 0.25 is r = 0.5, and 0.09 is r = 0.3."
  as_multiple: "It is the squared correlation r of observed and fitted values, so it sounds small: an R² of 0.25 is r = 0.5."
  split: The two parts add up to the total because the normal equations leave the residuals unrelated to the fitted values. The smallest SSE is thus the largest R², and near 1 the rows lie close to the fit.
  about_zero: "Without an intercept the split about the mean need not add up, so the sums are taken about zero: the flat line to beat is y = 0."

adjusted:
  title: Adjusted R²
  question: How good is the fit after allowing for the number of predictors?
  legend: n is the number of rows. Our k counts every coefficient, with any intercept; some books count only the predictors, and write n − k − 1.
  meaning: "R² cannot fall when a predictor is added: a coefficient of zero would keep the old SSE, and least squares picks another only if it does better. So even a useless predictor tends to raise R². The adjustment charges for each, and matters less the more rows there are."
  negative: A value below zero means that the predictors explain less than unrelated ones would on average.

error:
  title: The size of the errors
  question: By how much does the model typically miss?
  legend: MSE, the mean squared error, estimates σ², and s is the residual standard error. They divide by n − k, since fitting k coefficients makes the residuals a little too small. RMSE, the root mean squared error, divides by n.
  meaning: A row typically lies about {sigma} from its prediction (RMSE {rmse}).
  weighted: With weights, s = {s} is the typical miss of a row whose weight is 1. The RMSE ignores the weights and is {rmse}.
  scale: Both are on the scale of {response}.
  relative: CV(RMSE) puts the typical miss at {share:percent} of the plain average of {response}.
  not_a_method: Least squares is the way to find the fit; MSE and RMSE measure its misses afterwards.
  factor: In {outcome} itself, a typical miss is a factor of about {factor} either way.
  standardised: A residual divided by its own standard error, which is about s, is called standardised; some 95% of those should lie within ±2.

measures:
  title: Measures for comparing models
  question: Which of several models of the same response fits best for its size?
  legend: L is the likelihood, which says how probable the data are under the model. AIC and BIC charge for each coefficient and for σ, and BIC charges more once there are eight rows.
  meaning: Lower is better, but only beside another model of the same response on the same rows.
hand:
  caption: The sums of squares by hand
  note: The three totals are SST, SSR and SSE.
