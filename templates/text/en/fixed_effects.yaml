# Absorbed fixed effects, and event studies.
levels: "{name} ({count} levels)"
lesson:
  title: Fixed effects
  question: What remains once each group has its own starting level?
  legend: α is the sum of a row’s fixed effects, one for each grouping. q is the number of slopes, and a the number of effects that can be told apart. SSW is what the slopes explain beyond the effects.
  here: The model has a fixed effect for each level of {effects}. They use up {cost} degrees of freedom, and are removed from the response and from every predictor before the slopes are fitted.
  meaning: The slopes rest only on how rows differ within the same {names}. Whatever is constant within one level, measured or not, cannot bias them; whatever changes within it still can.
  within: R² counts what the effects explain, and the within R² does not.
  clustered: Effects that lie within a cluster are not counted in the k of the clustered standard error.
