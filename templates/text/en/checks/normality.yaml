trust:
  topics:
    normality:
      title: Normality
      why: Normal errors matter for tests when rows are few, and always for prediction intervals. With many rows, the coefficients’ intervals hold well without them.

checks:
  shapiro_wilk:
    title: The Shapiro–Wilk test
    question: Do the sorted residuals line up with what a normal sample would give?
    formula: W = {(Σ a_i e_{(i)})^2 // Σ (e − ē)^2}
    arithmetic: ordered_square / ss
    legend: Each sorted residual is multiplied by a constant a that depends on its rank and on n.
    meaning: A perfect match gives 1. If the errors were normal, {chance} of samples would give a W of {statistic:share} or less.
  jarque_bera:
    title: The Jarque–Bera test
    question: Are the residuals lopsided, or are their tails too heavy or too light?
    formula: JB = {n // 6} (S^2 + K^2 / 4)
    arithmetic: n / 6 * (skewness**2 + excess_kurtosis**2 / 4)
    legend: S is the skewness (lopsidedness) and K the excess kurtosis (weight of the tails). Both are 0 for a normal curve.
    meaning: If the errors were normal, {chance} of samples would give a JB of {statistic} or more, by a large-sample approximation.

findings:
  non_normal:
    none: The residuals are consistent with a normal distribution.
    weak: The residuals may not be quite normal, but the evidence is too weak to act on.
    slight: The residuals are not quite normal (skewness {skewness}, excess kurtosis {kurtosis}). The departure is too small to matter for the coefficients’ intervals.
    outliers: The residuals fail the normality test mainly because of one or two outliers, not because of their overall shape. Check how those rows were recorded.
    few_rows: The residuals are far from normal (skewness {skewness}, excess kurtosis {kurtosis}), and {count} rows are too few to make up for it. Treat the intervals and p-values as approximate.
    predictions: The residuals are far from normal (skewness {skewness}, excess kurtosis {kurtosis}). With {count} rows the coefficients’ intervals still hold, but treat the intervals for single rows as rough.
    many_rows: The residuals are far from normal (skewness {skewness}, excess kurtosis {kurtosis}). With {count} rows the coefficients’ intervals still hold, but those for single rows may not.
    far_from_borderline: The residuals are far from normal (skewness {skewness}, excess kurtosis {kurtosis}), so with {count} rows the p-values are approximate. The answer is too far from the threshold for that to change it.

concerns:
  non_normal:
    problem: The values are lopsided or include extreme ones, so the margins of error are approximate.
    next: Check the most extreme values, and treat the ranges as approximate.
    of_past_cases:
      problem: Some past cases came out unusually high or low, so the likely range is only approximate.
      next: Quote the range too, and leave some extra room where a miss would be costly.

common:
  findings:
    non_normal: non-normal errors

plots:
  quantiles:
    title:
      fine: "Normal Q-Q plot: the residuals are close to normal"
      inconclusive: "Normal Q-Q plot: too few rows to judge normality"
      not_assessed: "Normal Q-Q plot: normality cannot be judged from these rows"
      flagged: "Normal Q-Q plot: the residuals are not normal"
      heavy_tails: "Normal Q-Q plot: the residuals have heavier tails than normal"
      skewed_up: "Normal Q-Q plot: the residuals are skewed, with a long upper tail"
      skewed_down: "Normal Q-Q plot: the residuals are skewed, with a long lower tail"
      non_normal:
        slight: "Normal Q-Q plot: the residuals are not quite normal"
        outliers: "Normal Q-Q plot: one or two outliers leave the line"
    axis: Theoretical normal quantile
    look: >-
      The residuals, sorted, against the values that a normal distribution would give. If it fits, they follow the line,
      which runs through their quartiles, and most stay in its {confidence:percent} band. A bow means skew; an S shape
      means heavy or light tails.
    outside: Amber points lie outside the band.
    outside_by_chance: Amber points lie outside the band, as some will by chance.
  key:
    normal: Normal
