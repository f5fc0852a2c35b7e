# Section 5.
intro: Even unrelated variables show some slope in a sample. A p-value says how often chance would give a result at least this strong if there were no relation at all. Below α = {alpha}, the result is called statistically significant. That says nothing of whether it is large enough to matter. The tests here use {errors}.
perfect: Tests weigh a result against the scatter about the fit. This fit is exact and leaves no scatter, so t, F and p are undefined.

f:
  title: The F test
  question: Could the model as a whole be chance? The null hypothesis is that every coefficient, apart from any intercept, is zero.
  legend: q is the number of coefficients tested. MSR is the explained variation per coefficient, and MSE the unexplained variation per remaining degree of freedom. Under the null hypothesis they are equal on average.
  meaning: F is {f} on {q} and {df} degrees of freedom. If every slope were truly zero, {chance} of samples would give an F at least this large ({p:p}).
  beyond: This F exceeds the critical value of {critical}, which is evidence that at least one slope is not zero. It is no proof that the model is the right one.
  within: This F does not exceed the critical value of {critical}, so the data do not rule out that every slope is zero.
  same_as_t: With a single slope, F is the square of its t, and the two tests give the same p-value.
  undefined: "The F test of the whole model cannot be computed: with {errors}, the data hold too little information to test all the coefficients at once."

wald:
  title: The F test
  question: Could the model as a whole be chance? The null hypothesis is that every coefficient, apart from any intercept, is zero.
  legend: "This is the Wald form: b holds the q coefficients tested, and V their covariance matrix under {errors}. The textbook ratio MSR / MSE holds for classical errors only."
  by_machine: Here V has {q} rows and columns. Inverting it is no job for a calculator, so only the result is given.

anova:
  caption: Analysis of variance (ANOVA)
  regression: Regression (SSR)
  residual: Residual (SSE)
  total: Total (SST)
  robust: The table has no F column, because the ratio of its mean squares is the test statistic only under classical standard errors.
  idea: The classical F test is an analysis of variance. Think of the rows at each set of predictor values as a group, in which y follows a normal curve about the fit. MSR measures the variation between those groups, and MSE the variation within them, provided that the model has the right shape. A large F says that the groups differ by more than their own scatter explains.

degrees:
  line: Degrees of freedom (df) count independent pieces of information. The total has n − 1 = {df_total}, because the mean uses up one. The regression has 1, for its one slope. The residuals keep n − 2 = {df_resid}, because the intercept and the slope were both estimated from these rows.
  general: Degrees of freedom (df) count independent pieces of information. The total has n − 1 = {df_total}, because the mean uses up one. The regression has {df_model}, one for each coefficient but the intercept. The residuals keep n − k = {df_resid}, because k = {k} coefficients were estimated from these rows.
  no_intercept: Degrees of freedom (df) count independent pieces of information. With no intercept no mean is estimated, so the total has all n = {df_total}. The regression has {df_model}, one for each coefficient, and the residuals keep the other {df_resid}.

error:
  title: The standard error
  question: How much would the slope vary from one sample to the next?
  legend: "If the model is right, the estimate b₁ is unbiased: over many samples it is normal about the true slope β₁. Its variance needs the unknown σ², so s² = MSE stands in. More rows, more widely spread x and less scatter all make the standard error smaller."
  meaning: Over repeated samples, the estimated coefficient of {name} would typically be about {error} from its true value.

general_error:
  title: The standard error
  question: How much would a coefficient vary from one sample to the next?
  legend: "If the model is right, the estimate b is unbiased: over many samples it is normal about the true β. s² = MSE stands in for the unknown σ². The factor c is this coefficient’s diagonal entry in the inverse of {matrix}; for a straight line’s slope it is 1 / Sxx."

robust:
  title: The standard error
  question: How much would a coefficient vary from one sample to the next?
  legend: "If the model is right, the estimate b is unbiased: over many samples it centres on the true β. The textbook standard error assumes one spread for all rows; this “sandwich” form uses each row’s own residual e. The factor d is the part of the row’s x that the other terms cannot predict: for a straight line, x − x̄. {source}"
  HC0: M adds over the rows.
  HC1: M adds over the rows, and is scaled up because residuals run a little small.
  HC2: A row’s leverage h shrinks its residual, and the divisor makes up for that.
  HC3: A row’s leverage h shrinks its residual, and the divisor makes up for that.
  cluster: U is the sum of u within one of the G clusters, so rows of a cluster may err together.
  HAC: Here t counts the rows in time order and j the lags from 1 to L, so neighbouring rows may err together.

t:
  title: The t test
  question: Could the true coefficient of {name} be zero?
  legend: The parameter in question is β. H₀ is the null hypothesis and H₁ the alternative. The statistic t counts how many standard errors the estimate b lies from zero, and is compared with a t distribution on df degrees of freedom.
  clusters: There are G = {clusters} clusters, so df = {df}.
  meaning: For {name}, t is {t} with df = {df}. If the true coefficient were zero, {chance} of samples would give a t at least this far from zero ({p:p}).
  beyond: This t lies beyond the critical values of ±{critical}, so the data speak against a true coefficient of zero.
  within: This t lies between the critical values of ±{critical}, so the data do not rule out zero. That does not show that the coefficient is zero.
  exact: If the errors are normal, independent and spread as the model assumes, this test is exact however few the rows.
  approximate: With {errors} the test is approximate, and improves with more data.

interval:
  title: The confidence interval
  question: Which values of the true coefficient are compatible with the data?
  legend: The multiplier is the critical value of t for {confidence} confidence.
  meaning: For the coefficient of {name}, values from {interval} are compatible with the data. Intervals made this way contain the true value in {confidence} of samples.

terms:
  title: Term by term
  intro: Each line tests one term as a whole, such as all the levels of a category, given the other terms except those that contain it (a type II test).
  caption: Tests of the terms

hypotheses:
  title: Stated hypotheses
  lead: "Hypothesis {hypothesis}:"
  question: Could the coefficient of {name} be {value}?
  estimate: It is estimated at {estimate} ({confidence} confidence interval {interval}).
  difference: Its left side minus its right side is estimated at {estimate} ({confidence} confidence interval {interval}).
  rejected: The data speak against the hypothesis (F = {f} on {q} and {df} degrees of freedom; {p:p}).
  kept: The data do not rule out the hypothesis (F = {f} on {q} and {df} degrees of freedom; {p:p}).
  undefined: This hypothesis cannot be tested with this fit.
  ratio:
    falls: "A coefficient below 1 means that {outcome} does not keep pace with {variable}: where {variable} is higher, {outcome} tends to be smaller relative to it."
    rises: "A coefficient above 1 means that {outcome} outpaces {variable}: where {variable} is higher, {outcome} tends to be larger relative to it."
    unclear: A coefficient of 1 would mean that {outcome} is proportional to {variable}.
  no: The data say no.
  perhaps: The data do not rule it out.
  test: The test gives F = {f} on {q} and {df} degrees of freedom ({p:p}).
