# Absorbed fixed effects, and event studies.
levels: "{name} ({count} levels)"
lesson:
  title: Fixed effects
  question: What remains once each group has its own starting level?
  legend: α is the sum of a row’s fixed effects, one for each grouping. q is the number of slopes, and a the number of effects that can be told apart. SSW is what the slopes explain beyond the effects.
  here: The model has a fixed effect for each level of {effects}. They use up {cost} degrees of freedom, and are removed from the response and from every predictor before the slopes are fitted.
  meaning: The slopes rest only on how rows differ within the same {names}. Whatever is constant within one level, measured or not, cannot bias them; whatever changes within it still can.
  within: The predictors account for {within:percent} of the variation that the effects leave. The whole model’s R² of {whole:percent} includes the effects.
  clustered: Effects that lie within a cluster are not counted in the k of the clustered standard error.

periods:
  caption: Each period against {reference}
  reference: reference
  note: Each interval holds for its own period, with no allowance for looking at them all.
before:
  title: The periods before the reference
  question: Was there already a difference before {reference}?
  legend: b holds the q earlier differences, and V their variances and covariances.
  meaning: F is {f} on {q} and {df} degrees of freedom ({p:p}).
  beyond: The earlier periods differ by more than chance would give, so what follows may only continue their movement.
  within: The data do not rule out that the earlier differences are all zero. That is what one hopes to see, though a slow drift could go unnoticed.
