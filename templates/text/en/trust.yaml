# The assumptions. The verdicts themselves are in findings.yaml.
intro: The textbook intervals and tests assume that the model has the right shape, and that its errors are equally spread, normal and independent. No data meet that exactly, so each verdict weighs how large a departure is and whether it changes anything, not its p-value alone.
caption: The checks at a glance
other_findings: Other findings

topics:
  linearity:
    title: Linearity
    asks: Does the model have the right shape?
    why: If the true relation bends where the model does not, predictions are too high in some ranges and too low in others, and a single slope misleads.
  equal_variance:
    title: Equal variance
    asks: Is the scatter about the same everywhere?
    why: Uneven scatter does not bias the estimates, but it can make classical standard errors and prediction intervals too narrow or too wide.
  normality:
    title: Normality
    asks: Do the errors follow a bell curve?
    why: Normal errors matter for tests when rows are few, and always for prediction intervals. With many rows, the coefficients’ intervals hold well without them.
  independence:
    title: Independence
    asks: Are the rows’ errors unrelated to each other?
    why: Rows with related errors carry less information than their number suggests, so classical intervals usually come out too narrow.
  collinearity:
    title: Collinearity
    asks: Can the predictors be told apart?
    why: When predictors move together, the data cannot say which of them the response follows. Their intervals widen, though predictions may stay good.
  influence:
    title: Influential rows
    asks: Do a few rows decide the result?
    why: Because each miss is squared, one row that is unusual in its predictors and far from the rest can pull the whole fit towards itself.
other_factors:
  one: The other factor is {factors}.
  other: The other factors are {factors}.
factor: "{factor} for {term}"
