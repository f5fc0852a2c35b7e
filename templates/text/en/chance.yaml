# Tests and intervals. The kinds of standard errors are in estimators.yaml.
intro: Even unrelated variables show some slope in a sample. A p-value says how often chance would give a result at least this strong if the null hypothesis, of no relation, were true. Below α = {alpha}, a result is called statistically significant, which need not mean large enough to matter.
perfect: Tests weigh a result against the scatter about the fit. This fit is exact and leaves no scatter, so t, F and p are undefined.
untested: That rests on fewer than two degrees of freedom, too few to measure the uncertainty. So the test could not be made, and says nothing either way.
wandering: The model follows time, and slow swings of the errors can pass for a trend. So W adds the drift that they would give at the highest carry-over that fits about as well as the best, which is {highest_correlation:share}. At 1 the series is a random walk. V is divided by the square of the factor by which W raises the variance, down to 1.

subject:
  coefficient: From here on, b is the coefficient of {name}, {estimate}.
  combination: From here on, b is the difference in {response} for “{name}”, {estimate}.
  mean: From here on, b is the mean of {response}, {estimate}.

f:
  title: The F test
  question: Could the model as a whole be chance? The null hypothesis is that every slope is zero.
  legend: q is the number of slopes. MSR is the explained variation per slope, and MSE the unexplained variation per remaining degree of freedom. Under the null hypothesis they are equal on average.
  meaning: The p-value is the area beyond {f} under the F curve with {q} and {df} degrees of freedom ({p:p}).
  beyond: "F exceeds the critical value of {critical}: evidence that some slope is not zero, but no proof that the model is right."
  within: F does not exceed the critical value of {critical}, so the data are consistent with every slope being zero.
  same_as_t: With a single slope, F is the square of its t, and the two tests give the same p-value.
  undefined: "The F test of the whole model cannot be computed: with {errors}, the data hold too little information to test all the coefficients at once."

wald:
  title: The F test
  question: Could the model as a whole be chance? The null hypothesis is that every slope is zero.
  legend: "The classical F is the explained variation per slope (MSR, for q slopes) over the unexplained variation per remaining degree of freedom (MSE). It holds for classical errors only, so this report uses the Wald form: b holds the slopes, and V their covariances under {errors}."

anova:
  fixed_effects: Fixed effects
  within: Slopes, beyond them (SSW)
  caption: Analysis of variance (ANOVA)
  regression: Regression (SSR)
  residual: Residual (SSE)
  total: Total (SST)

two_way:
  formula: "SE(b) = c √M,\u2003M = {G // G − 1} × {n − 1 // n − k} (Σ U_1^2 + Σ U_2^2 − Σ U_12^2),\u2003u = [w]d e"
  meaning: It allows rows to be alike in either grouping ({cluster}). The sums by each are added, and those by both at once taken off so that nothing counts twice. G is the smaller number of clusters, {clusters}.

degrees:
  absorbed: Degrees of freedom (df) count independent pieces of information. The total has n − 1, because the mean uses up one. The fixed effects and the slopes use up one each, and the residuals keep the rest.
  line: Degrees of freedom (df) count independent pieces of information. The total has n − 1, because the mean uses up one. The regression has 1, for its slope. The residuals keep n − 2, because the intercept and the slope were both estimated from these rows.
  general: Degrees of freedom (df) count independent pieces of information. The total has n − 1, because the mean uses up one. The regression has one for each slope. The residuals keep n − k, because k coefficients were estimated from these rows.
  no_intercept: Degrees of freedom (df) count independent pieces of information. With no intercept no mean is estimated, so the total has all n. The regression has one for each coefficient, and the residuals keep the rest.

error:
  title: The standard error
  question: How much would the slope vary from one sample to the next?
  legend: "The slope is a sum of the independent y values, each times a multiplier, so their variances add, each times that multiplier squared. If the model is right, b₁ is unbiased: over many samples it is normal about the true β₁. s² = MSE stands in for the unknown σ²."
  meaning: Over repeated samples, the estimate would typically lie this far from its true value.
  classical: This classical standard error assumes independent errors of equal spread, so the report replaces it with the next one.
  smaller: More rows, more widely spread x and less scatter all bring it closer.

general_error:
  title: The standard error
  question: How much would the estimate vary from one sample to the next?
  legend: "If the model is right, b is unbiased: over many samples it is normal about the true β. s² = MSE stands in for the unknown σ². The factor c comes from the inverse of {matrix}; for a straight line’s slope it is 1 / Sxx."

robust:
  meaning: This is {ratio} times the classical standard error.

t:
  title: The t test
  question: Could the true value be zero?
  legend: H₀ is the null hypothesis and H₁ the alternative. As in the one-sample t test, (x̄ − μ) / (s / √n), t counts how many standard errors the estimate lies from the value tested. It follows the t curve, not the normal one, because s is itself estimated.
  meaning: The p-value is the area beyond ±{t} under the t curve with {df} degrees of freedom ({p:p}).
  beyond: This t lies beyond the critical values of ±{critical}, so the data speak against zero.
  within: "This t lies within the critical values of ±{critical}: the data are consistent with zero, but do not prove it."
  exact: With normal errors the test is exact, however few the rows.
  approximate: With robust standard errors the test is approximate, and improves with more data.
  limits: Even a very small p-value shows neither that the relation is a straight line nor that it is one of cause.
  limits_randomised: "Even a very small p-value does not show that a relation is a straight line. Nor does it show a cause: here only the random assignment can."

interval:
  title: The confidence interval
  question: With which true values are the data consistent?
  legend: The multiplier is the critical value of the test above.
  meaning: The interval holds every value that the test would not reject.
  percent: In {outcome} itself, that is {interval} for “{name}”.
  coverage: Intervals made this way contain the true value in {confidence} of samples.

joint:
  title: The joint test
  question: Is {name} related to {response} at all, taking all its coefficients together?
  legend: b holds the q differences or coefficients that describe {name}, and V their covariances. Testing them at once avoids the extra false alarms of testing each in turn.
  meaning: The p-value is the area beyond {f} under the F curve with {q} and {df} degrees of freedom ({p:p}).
  beyond: That is evidence of a relation.
  within: So the data are consistent with no relation, but do not prove it.

pairs:
  title: Comparing the levels in pairs
  question: Which levels of {name} differ, once we allow for looking at many pairs?
  legend: b is the difference between two levels. The more pairs there are (m), the larger the largest t that chance alone gives, so the critical value is raised.
  meaning: The clearest pair has t = {t}, against a critical value of {critical} ({p:p} after adjustment).
  beyond: That pair differs by more than chance would explain.
  within: So the data are consistent with zero even for that pair.
  tukey: Tukey’s method takes q from the studentised range, so that all the intervals hold together in {confidence} of samples.
  bonferroni: Bonferroni’s method divides α by the number of comparisons, so that all the intervals hold together in at least {confidence} of samples.
  caption: Differences in {outcome} between the levels of {name}
  note: The intervals and p-values are adjusted for comparing many pairs.

terms:
  untested: not testable
  intro: Each line tests all of a term’s coefficients at once, given the other terms except those that contain it (a type II test). The other terms’ tests are given above.
  caption: Tests of whole terms

hypotheses:
  title: Stated hypotheses
  lead: "Hypothesis {hypothesis}:"
  question: Could the coefficient of {name} be {value}?
  estimate: It is estimated at {estimate} ({confidence} confidence interval {interval}).
  difference: The difference {name} is estimated at {estimate} ({confidence} confidence interval {interval}).
  rejected: The data speak against the hypothesis (F = {f} on {q} and {df} degrees of freedom; {p:p}).
  kept: The data are consistent with the hypothesis (F = {f} on {q} and {df} degrees of freedom; {p:p}).
  undefined: This hypothesis cannot be tested with this fit.
  ratio:
    falls: "A coefficient below 1 means that {outcome} does not keep pace with {variable}: where {variable} is higher, {outcome} tends to be smaller relative to it."
    rises: "A coefficient above 1 means that {outcome} outpaces {variable}: where {variable} is higher, {outcome} tends to be larger relative to it."
    unclear: A coefficient of 1 would mean that {outcome} is proportional to {variable}.
  sum: Could the coefficients of {names} add up to {value}?
  all_zero: Could the coefficients of {names} all be zero?
  all_equal: Could the coefficients of {names} be equal?
