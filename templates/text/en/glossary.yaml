# The report sorts these by term.
anova:
  term: Analysis of variance (ANOVA)
  text: A split of the variation into explained and unexplained parts, which the F test compares.

coefficient:
  term: Coefficient
  text: "A parameter of the model: the number that multiplies a term. Also called a slope or a weight."

confidence_interval:
  term: Confidence interval
  text: The range of true values with which the data are consistent, at a stated level of confidence.

critical_value:
  term: Critical value
  text: The size that a test statistic must exceed for its p-value to fall below α.

degrees_of_freedom:
  term: Degrees of freedom
  text: The number of independent pieces of information left after estimating something from the data.

error:
  term: Error term (ε)
  text: A row’s distance from the true relation in the population. It cannot be observed.

fitted:
  term: Fitted value (ŷ)
  text: What the model predicts for a row that it was fitted to.

geometric_mean:
  term: Geometric mean
  text: The average taken on a log scale and converted back. Very large values pull it less than they pull the ordinary mean.

interaction:
  term: Interaction
  text: A term that lets the slope of one predictor depend on another.

intercept:
  term: Intercept
  text: The prediction where all the other terms are zero. Also called the constant, or in machine learning the bias.

least_squares:
  term: Least squares
  text: The way of fitting that makes the sum of the squared residuals as small as it can be.

leverage:
  term: Leverage
  text: How unusual a row’s predictor values are, and so how hard the row can pull on the fit.

logarithm:
  term: Logarithm (log)
  text: A scale on which equal steps are equal percent changes. Plain log is the natural logarithm, and exp undoes it.

null_hypothesis:
  term: Null hypothesis
  text: The claim that a test tries to reject, usually that a coefficient is zero.

p_value:
  term: p-value
  text: The chance of a result at least this strong if the null hypothesis were true. It is not the chance that the hypothesis is true.

parameter:
  term: Parameter
  text: A fixed but unknown number that describes the population, such as β or σ. A sample gives an estimate of it.

prediction_interval:
  term: Prediction interval
  text: The range in which one new row is expected to fall, at a stated level of confidence.

predictor:
  term: Predictor (x)
  text: A variable used to predict the response. Also called an explanatory, independent or exogenous variable.

r_squared:
  term: R²
  text: "The share of the variation in the response that the model accounts for: a measure of goodness of fit."

reference:
  term: Reference level
  text: The level of a category that the other levels are compared with.

residual:
  term: Residual (e)
  text: "A row’s observed value minus its fitted value: the sample’s stand-in for the error."

response:
  term: Response (y)
  text: The variable that the model explains. Also called the dependent or endogenous variable, or the outcome.

robust:
  term: Robust standard error
  text: A standard error that stays valid when the spread is uneven, or rows are related in groups or in time.

standard_error:
  term: Standard error
  text: How much an estimate would typically vary from one sample to the next.

classical_error:
  term: Classical standard error
  text: A standard error that assumes independent errors of equal spread.

standardised_residual:
  term: Standardised residual
  text: A residual divided by its standard error. About 95% should lie between −2 and 2.
