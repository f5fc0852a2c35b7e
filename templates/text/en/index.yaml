# What the indexes of groups and of outcomes share. A clause starts in lower case.
working: The working
flag:
  group: the “{flag}” group
  rest: the rest

clause:
  level:
    higher: {one: "{names} is higher for {level} than for {reference}", other: "{names} are higher for {level} than for {reference}"}
    lower: {one: "{names} is lower for {level} than for {reference}", other: "{names} are lower for {level} than for {reference}"}
  step:
    higher: {one: "{names} is higher where {variable} is higher", other: "{names} are higher where {variable} is higher"}
    lower: {one: "{names} is lower where {variable} is higher", other: "{names} are lower where {variable} is higher"}
  trend:
    higher: "{names} rose over time"
    lower: "{names} fell over time"
measure: Difference in {outcome} {each}
each: "{amount} for {name}"
sizes:
  each: about {each}
  ends: about {high} for {highest}, the highest, and {low} for {lowest}, the lowest

cause:
  randomized: Assignment was random, so a clear difference can be read as an effect.
  with_loss: Assignment was random, but in one group {share:percent} of the values for {name} are missing. If those cases differ from the rest, the effect could be larger or smaller.
  observed: These are links in the data, and do not show cause and effect.

columns:
  difference: Difference
  percent: Relative change
  size: Number
  verdict: Verdict
  checks: Checks
lost: "{rows}\n({count} missing)"
warned: {one: "Warning: {names}", other: "Warnings: {names}"}
verdict:
  unanswered: No answer
  clear: Clear
  with_warning: Clear, with a warning
  clear_alone: Borderline
  unclear: Not clear
  fragile: Not firm
  unreliable: Not reliable
  untested: Cannot be tested
  varies: Varies

note:
  comparison: "Compared: {comparison}."
  means:
    against_first: Differences are from {reference}.
    adjusted: The means are adjusted, as the differences are.
  typical: For {names} the figures are typical values, which lie below plain averages.
  range: In brackets is the likely range ({confidence} interval).
  holm: The verdicts and p-values allow for testing several outcomes at once (Holm’s method).
  stricter: Borderline means that the range excludes zero, but that among several results this could be chance.
  rounded: Rounded figures may not add up exactly.

bar: "{name}: {comparison}"
chart:
  title:
    only: A difference could be estimated only {where}
    none: None of the differences is clear
    some: {one: "1 of {total} comparisons is clear", other: "{count} of {total} comparisons are clear"}
    all:
      one: The comparison is clear
      other: Every comparison is clear
  against: Difference from {reference}
  of: "{comparison}."
  own_axes: Each outcome has an axis of its own.
  look: The dot is the estimate, and the bar its likely range.
  solid: A full blue dot marks a clear result.
  relative: "{comparison}: relative change"
  cut: The chart shows {shown} of {total}.

expected:
  rows: Compared
  poor_yardstick: But the model for {name} is less accurate than required, so it is a poor yardstick.
  in_line: For {names}, the gap is small enough to be chance.
  actual: Actual mean
  expected: Expected mean
  gap: Gap
  note: The gap is how far the new rows ran above or below what the model expected.
  axis: Actual against expected
  title: The gap runs from {low} ({lowest}) to {high} ({highest})
  look: A full blue dot marks a gap that is larger than chance would explain.

forecast:
  rise: {one: "{outcome} {span} is forecast to be up on a year before {where}", other: "{outcome} {span} are forecast to be up on a year before {where}"}
  fall: {one: "{outcome} {span} is forecast to be down on a year before {where}", other: "{outcome} {span} are forecast to be down on a year before {where}"}
  own_periods: for the coming periods
  growth: "{against}, the change runs from {low} ({lowest}) to {high} ({highest})."
  fans:
    title: The figures so far, and the forecasts
    look: Each chart has a scale of its own.
  periods: Periods
  against:
    year_before: Against a year before
    just_before: Against the latest periods
    latest: Latest figure
  miss: Average miss
  range: Likely range
  note: The likely range is the {confidence} interval.
  misses: The average miss is that of {period}, in tests on past data.
  axis: Forecast
  title: The forecast is highest in {highest}, and lowest in {lowest}
  look: The dot is the forecast, and the bar its likely range.
  figure:
    total: {one: "{outcome} {span} is forecast to total", other: "{outcome} {span} are forecast to total"}
    average: {one: "{outcome} {span} is forecast to average", other: "{outcome} {span} are forecast to average"}
    last: {one: "{outcome} {span} is forecast to be", other: "{outcome} {span} are forecast to be"}
  of_groups: "{figure} {sizes}"
  what:
    total: forecast totals
    average: forecast averages
    last: forecasts
  of_outcomes: The {what} {span} are about {each}
  column:
    total: Forecast total
    average: Forecast average
    last: Forecast

misses:
  of_groups: the average miss in predicting {outcome} is {sizes}
  of_outcomes: On average, predictions miss by {each}
  unseen: That was measured on rows that the model had not seen.
  beaten: For {names}, a simple guess does better than the model.
  miss: Average miss
  guess: Miss of a simple guess
  coverage: Inside their range
  note: A simple guess, such as the mean or the last value, needs no model. About {confidence} of the rows should lie inside their predicted range.
  axis: Average miss
  title: Predictions miss most in {highest}, and least in {lowest}
  look: Shorter is better. A hollow dot marks a model that a simple guess beats.

drivers:
  leads: {one: "{name} matters most {where}", other: "{name} matter most {where}"}
  none: No factor clearly matters most
  among: {one: "{name} is among the leading factors {where}", other: "{name} are among the leading factors {where}"}
  differ: No one factor matters most throughout
  unled: No factor clearly leads {where}.
  note: A share is the part of the variation that goes with that factor. It is a link in the data, and does not show a cause.
  title: The factors with the largest shares
  look: A hollow dot marks a factor whose own link is not clear.
arm:
  whole: "{mean}\n({rows})"
  with_lost: "{mean}\n({rows},\n{count} missing)"
predicted:
  of_groups: "{subject} expected to be {sizes}"
  of_outcomes: The predictions are about {each}
  case: "Details: {point}."
  estimate: Expected
  miss: Average miss
  note: In brackets is the likely range ({confidence} interval). The average miss was measured on cases that the model had not seen.
  axis: Expected
  title: The prediction is highest for {highest}, and lowest for {lowest}
  look: The dot is the prediction, and the bar its likely range.
what_if:
  of_groups: "{name}: the {kind} in {outcome} is {sizes}"
  rows: Applies to
  total: Total change
  mean: Average change
  verdict: Verdict
  note: In brackets is the likely range ({confidence} interval).
  axis: Change
  title: The change is highest for {highest}, and lowest for {lowest}
  look: The dot is the estimate, and the bar its likely range. A full blue dot marks a clear result.
