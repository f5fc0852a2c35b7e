# What the analysis does not show.
only_covariation: A regression shows only the second. The rest must come from how the data were gathered, ideally by a randomised experiment.

cause:
  lead: Association is not causation.
  text: "The fit alone does not show that changing a predictor would change {outcome}. A claim of cause needs three things: the cause comes first, the two vary together, and nothing else explains the pattern better."

confounder:
  lead: Something unmeasured could lie behind the answer.
  needed: To explain it away, that would have to account for {share} of the variation that the model leaves in both {focus} and {outcome}, or for more of one (the robustness value).
  for_interval: With {share}, the data would no longer rule out zero.
  stronger: It would have to be about {times} times as strong as {benchmark}, the measured predictor with the strongest ties to both.
  alike: It would have to be about as strong as {benchmark}, the measured predictor with the strongest ties to both.
  weaker: It could be weaker than {benchmark}, the measured predictor with the strongest ties to both.

extrapolation:
  lead: The fit says nothing beyond the data.
  text: Outside the observed ranges, and for combinations that never occurred, the relation may be quite different, and no interval allows for that.

sample:
  lead: The results describe rows like these.
  text: Intervals allow for chance in sampling. They do not allow for a sample that was chosen unevenly, for faulty measurement, or for a model picked after trying many.

standards:
  lead: The line is only as good as its standards.
  text: Intervals allow for noise in the readings. They do not allow for wrongly prepared standards, for drift in the instrument, or for samples that respond differently from the standards.
