# The four steps of each check, under its name in results.json. The report needs nothing else to teach one.
#   formula     in the notation of document/formulas.py; what stands before " = " is the statistic’s symbol
#   arithmetic  the statistic in the names of the check’s stored parts; leave it out if it takes every row
#   meaning     may use {statistic}, the parts, {p:p}, and {chance}: the p-value as a share of samples
#   overruled   is added where a small p-value raised no finding
# `formula` and `arithmetic` are the same in every language.
weighted: For these checks, each residual is first multiplied by the square root of its row’s weight.

reset:
  title: Ramsey’s RESET test
  name: The RESET test
  question: Would letting the fit bend improve it by more than chance?
  formula: F = {(SSE − SSE_1) / q // SSE_1 / df_1}
  arithmetic: (ss_gain / df) / (ss_left / df_left)
  legend: The square and cube of the fitted values are added as q extra terms. That lowers SSE to SSE₁, on df₁ degrees of freedom.
  meaning: If the shape were right, {chance} of samples would give an F of {statistic} or more. Uneven spread and related errors also raise F, so the verdict rests on a robust test and on the size of the bend.

lack_of_fit:
  title: The lack-of-fit test
  name: The lack-of-fit test
  question: Does the model miss by more than repeated rows differ among themselves?
  formula: F = {(SSE − SS_pure) / (m − k) // SS_pure / (n − m)}
  arithmetic: (ss_gain / df) / (ss_left / df_left)
  legend: The rows fall into m groups with equal predictors. The pure error is the sum of squares within those groups, which no change of shape could remove.
  meaning: If the shape were right, {chance} of samples would give an F of {statistic} or more. The number of repeats is {df_left:exact}; with few, F varies widely.
  overruled: A warning would take a large misfit, p below 0.001 and at least five independent repeats.

breusch_pagan:
  title: The Breusch–Pagan test
  name: The Breusch–Pagan test
  question: Can the size of a residual be predicted from the predictors?
  formula: BP = n × R^2_aux
  arithmetic: n * r_squared
  legend: This R² comes from regressing the squared residuals on the predictors. BP is compared with a χ² distribution.
  meaning: The predictors account for {r_squared:percent} of the variation in the squared residuals. If the spread were even, {chance} of samples would give a BP of {statistic} or more.

shapiro_wilk:
  title: The Shapiro–Wilk test
  name: The Shapiro–Wilk test
  question: Do the sorted residuals line up with what a normal sample would give?
  formula: W = {(Σ a_i e_{(i)})^2 // Σ (e − ē)^2}
  arithmetic: ordered_square / ss
  legend: Each sorted residual is multiplied by a constant a that depends on its rank and on n.
  meaning: A perfect match gives 1. If the errors were normal, {chance} of samples would give a W of {statistic:share} or less.

jarque_bera:
  title: The Jarque–Bera test
  name: The Jarque–Bera test
  question: Are the residuals lopsided, or are their tails too heavy or too light?
  formula: JB = {n // 6} (S^2 + K^2 / 4)
  arithmetic: n / 6 * (skewness**2 + excess_kurtosis**2 / 4)
  legend: S is the skewness (lopsidedness) and K the excess kurtosis (weight of the tails). Both are 0 for a normal curve.
  meaning: If the errors were normal, {chance} of samples would give a JB of {statistic} or more. That figure is rough unless the rows are many.

durbin_watson:
  title: The Durbin–Watson statistic
  name: The Durbin–Watson statistic
  question: Does each residual resemble the one before it?
  formula: d = {Σ (e_t − e_{t−1})^2 // Σ e^2}
  arithmetic: ss_differences / ss
  legend: t counts the rows in time order.
  meaning: Here d is {statistic}. Independent errors give about 2; towards 0, neighbours resemble each other, and towards 4 they alternate.

breusch_godfrey:
  title: The Breusch–Godfrey test
  name: The Breusch–Godfrey test
  question: Can a residual be predicted from the one before it?
  formula: BG = n × R^2_aux
  arithmetic: n * r_squared
  legend: This R² comes from regressing each residual on the one before it and on the predictors. BG is compared with a χ² distribution.
  meaning: Neighbouring residuals have a correlation of {autocorrelation:share}. If the errors were independent, {chance} of samples would give a BG of {statistic} or more.

inflation:
  title: Variance inflation
  question: How much wider is a term’s interval because it overlaps with the other terms?
  legend: This R² comes from predicting one term from the others. GVIF extends the variance inflation factor (VIF) to a term with df coefficients, and f is the factor by which its interval widens. Variables in powers and interactions are centred first.
  meaning: The overlap is greatest for {term}, whose interval is {factor} times as wide as it would be with unrelated predictors.
  caption: Overlap between terms, the largest first

influence:
  title: Cook’s distance and the studentised residual
  question: How far would the fit move if one row were left out, and how surprising is that row?
  legend: e is the row’s residual and h its leverage, which runs from 0 to 1 and says how unusual its predictors are. D is Cook’s distance. The studentised residual t uses the residual standard error of the fit without that row.
  here: Row {row} has the largest distance.
  unmeasured: "Row {row} has no Cook’s distance: it is so influential that the fit passes through it whatever its value."
  meaning: Row {row} has a Cook’s distance of {distance}, where 1 or more is large, and a leverage of {leverage:share} against an average of {mean}.
  studentized: It lies {size} standard errors from what the other rows predict for it.
  advice: An influential row is a reason to check its record, not to delete it.
  caption: The most influential rows
  undefined: A dash marks a value that is undefined, as when the fit must pass through the row, or the other rows fit exactly.

not_assessed:
  perfect_fit: "{test} was not run, because the fit is exact and leaves no residuals."
  too_few_rows: "{test} was not run, because there are too few rows."
  too_many_rows: "{test} was not run, because there are too many rows for it."
  no_predictors: "{test} was not run, because the model has no predictor."
  no_declared_order: "{test} was not run, because the rows have no known time order."
  tied_order: "{test} was not run, because some rows share a place in the time order."
  no_replicates: "{test} was not run, because no two rows have the same predictor values."
  identical_replicates: "{test} was not run, because rows with the same predictor values also have the same response."
  saturated_model: "{test} was not run, because the model leaves no other shape to try."
  exact_bend: "{test} was not run, because a curve fits these rows exactly and leaves no scatter to test against."
  equal_residuals: "{test} was not run, because all the residuals are the same size."
  leverage_one: "{test} was not run, because the fit must pass through one row (its leverage is 1). Other robust errors overlook such a row, and can be far too small for a coefficient that rests on it."
  too_many_coefficients: "{test} was not run, because the model has too many coefficients."
  coarse_response: "{test} was not run, because too many rows share a value of the response."
  coefficient_lost: "{test} is impossible, because a coefficient rests entirely on them: it would not survive their loss."
