# What the analysis does not show.
only_covariation: A regression shows only whether the variables move together. The rest must come from how the data were gathered, ideally by a randomised experiment. Something left out of the model may drive both sides, or cause and outcome may be the other way round.
ranges: The data cover {ranges}.
range: "{variable} from {low} to {high}"

cause:
  lead: Association is not causation.
  text: This report does not show that changing a predictor would change {outcome}. A claim of cause needs time order, covariation and no better explanation.

needs:
  order: The supposed cause must come before its outcome.
  covariation: The two must vary together.
  no_rival: There must be no better explanation of the pattern.

significance:
  lead: A significant t proves neither cause nor linearity.
  text: A curved relation can give a highly significant straight line. Judge the shape by the checks of section 6, not by the p-value.

extrapolation:
  lead: The fit says nothing beyond the data.
  text: Outside the values observed, and for combinations that never occurred, the relation may be quite different, and no interval allows for that. Predicting there is extrapolation.

sample:
  lead: The results describe rows like these.
  text: Intervals allow for chance in sampling. They do not allow for a sample that was chosen unevenly, for faulty measurement, or for a model picked after trying many.
