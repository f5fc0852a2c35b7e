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
each: "{amount} for {name}"

cause:
  randomized: Since {variable} was assigned at random, a clear difference can be put down to it.
  observed: These are links in the data, which do not show that {variable} is their cause.

columns:
  difference: Difference
  percent: In percent
  verdict: Verdict
  checks: Checks
lost: "{rows}\n({count} missing)"
p_value: "{p:p}"
warned: {one: "Warning: {names}", other: "Warnings: {names}"}
verdict:
  unanswered: No answer
  clear: Clear
  clear_alone: May be chance
  unclear: Not clear
  fragile: Not firm
  unreliable: Not reliable
  untested: Cannot be tested
  varies: Varies

note:
  comparison: "Compared: {comparison}."
  means:
    over_size: Each group’s mean stands above its size.
    against_first: A difference is from the group listed first, unless its row names a pair.
    observed: The means are as observed, so the adjusted difference need not equal the gap between them.
    adjusted: The means are adjusted, as the difference is.
  typical: For {names} the means are typical values, which lie below plain averages.
  percent: A percentage is of the mean that is compared against.
  range: In brackets is the likely range ({confidence} interval) of that number on its own.
  pairs: The ranges allow for comparing several levels.
  holm: The verdicts and p-values also allow for testing several outcomes (Holm’s method).

bar: "{name}: {comparison}"
chart:
  title:
    none: No comparison is clear
    some: {one: "One of {total} comparisons is clear", other: "{count} of {total} comparisons are clear"}
    all: {one: The comparison is clear, other: Every comparison is clear}
  against: Difference from {reference}
  of: "{comparison}."
  own_axes: Each outcome has an axis of its own.
  look: The dot is the estimate, and the bar its likely range. A full blue dot marks a clear result.
  look_closely: The dot is the estimate, and the bar its likely range. A full blue dot marks a clear result; a bar can miss zero and still not be one, as the table shows.
  cut: The chart shows {shown} of {total}.

expected:
  actual: Actual mean
  expected: Expected mean
  gap: Gap
  note: The gap is how far the new rows ran above or below what the model expected.
  axis: Gap to what was expected
  title: "{highest} ran highest against what was expected, and {lowest} lowest"
  look: A full blue dot marks a gap that is larger than chance would explain.

forecast:
  total:
    of_groups: the forecast total of {outcome} {span} is highest in {highest}, at about {high}, and lowest in {lowest}, at about {low}
    of_outcomes: The forecast totals {span} are about {each}
    column: Forecast total
  average:
    of_groups: the forecast average of {outcome} {span} is highest in {highest}, at about {high}, and lowest in {lowest}, at about {low}
    of_outcomes: The forecast averages {span} are about {each}
    column: Forecast average
  own_periods: for the coming periods
  growth: The change runs from {low} ({lowest}) to {high} ({highest}).
  uncertain: Plan for anywhere in each likely range. Each report gives its periods one by one.
  periods: Periods
  against: Change
  change:
    year_before: "{percent} on a year before"
    just_before: "{percent} on the latest periods"
  miss: Past miss, per period
  note: In brackets is the likely range ({confidence} interval). The past miss is the average of forecasts made from earlier points in the history, and is in bold where a simple guess did better.
  axis: Forecast
  title: The forecast is highest in {highest}, and lowest in {lowest}
  look: The dot is the forecast, and the bar its likely range. A dot is hollow where a simple guess has done better.

misses:
  of_groups: predictions of {outcome} miss by between {low} ({lowest}) and {high} ({highest}) on average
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
  none: No predictor clearly matters most
  close: Another predictor is too close behind to tell them apart {where}.
  unled: None clearly leads {where}.
  first: Matters most
  share: Share
  difference: Difference
  second: Next
  note: A share is the part of the variation that goes with that predictor. It is a link in the data, and does not show a cause.
  axis: Share of the predictor that matters most
  title: The largest share is that of {highest}
  look: A hollow dot marks a predictor whose own link is not clear.
