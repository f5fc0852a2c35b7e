# The headline and the sentences under it. A clause starts in lower case, and gets a capital where it leads.
subject:
  one: "{name} is"
  other: "{name} are"
# The same where two groups are compared, of which Korean says that it is their mean.
mean_subject:
  one: "{name} is"
  other: "{name} are"

# Of a report whose config gives none.
title:
  link: {one: "How {outcome} varies with {variable}", other: "How {outcome} vary with {variable}"}
  levels: {one: "How {outcome} differs by {variable}", other: "How {outcome} differ by {variable}"}
  trend: The trend in {outcome}
  drivers: Which factors are linked to {outcome}?
  predict: Predicting {outcome}
  forecast: Forecast of {outcome}
  calibration: Calibration of {outcome} against {variable}
  average: The average of {outcome}

quoted: “{text}”
other_column: “{text}”
qualified:
  on_average: On average, {statement}
  adjusted: After adjustment, {statement}
  overall: Overall, {statement}
but_not_beside: But among rows that are alike in {column}, no clear link is left.
resized:
  headline: "{statement}, but that figure is not firm"
  alternative: "{analysis}, the figure is about {amount} instead."
doubled:
  higher: A doubling of {variable} thus goes with a rise in {outcome} of about {amount}.
  lower: A doubling of {variable} thus goes with a fall in {outcome} of about {amount}.

outcome:
  rate: the rate of {name}
  quoted_rate: the “{name}” rate
  share: the share of cases in which {name} is “{event}”
  that: the share of {cases} that {name}
  being: the share of {cases} {name}
  counted: the {name}
  root: the square root of {name}

group:
  arm: the {name} group
  numbered: "{variable} {level}"
  flag: "{variable} = {level}"
flag_control: "{name}"
comparable_group: comparable {group}

# The step of a number, as it follows "each extra".
one: "{unit}"

period:
  hour: {one: an hour, other: "every {number} hours"}
  day: {one: a day, other: "every {number} days"}
  week: {one: a week, other: "every {number} weeks"}
  month: {one: a month, other: "every {number} months"}
  year: {one: a year, other: "every {number} years"}

per:
  hour: {one: per hour, other: "per {number} hours"}
  day: {one: per day, other: "per {number} days"}
  week: {one: per week, other: "per {number} weeks"}
  month: {one: per month, other: "per {number} months"}
  year: {one: per year, other: "per {number} years"}

verb:
  higher: "{level} {verb} about {amount} more than {others}"
  lower: "{level} {verb} about {amount} less than {others}"
level:
  higher: "{subject} about {amount} higher for {level} than for {reference}"
  lower: "{subject} about {amount} lower for {level} than for {reference}"
comparable:
  higher: "{subject} about {amount} higher for {level} than for comparable {reference}"
  lower: "{subject} about {amount} lower for {level} than for comparable {reference}"
having:
  higher: "{subject} about {amount} higher with {flag} than without"
  lower: "{subject} about {amount} lower with {flag} than without"
being:
  higher: "{subject} about {amount} higher in the “{flag}” group than in the rest"
  lower: "{subject} about {amount} lower in the “{flag}” group than in the rest"
being_comparable:
  higher: "{subject} about {amount} higher in the “{flag}” group than in otherwise similar cases"
  lower: "{subject} about {amount} lower in the “{flag}” group than in otherwise similar cases"
groups:
  higher: "{subject} about {amount} higher in the {level} group than in the {reference} group"
  lower: "{subject} about {amount} lower in the {level} group than in the {reference} group"
in_year:
  higher: "{subject} about {amount} higher in {level} than in {reference}"
  lower: "{subject} about {amount} lower in {level} than in {reference}"
coded:
  higher: "{subject} about {amount} higher where {variable} is {level} than where it is {reference}"
  lower: "{subject} about {amount} lower where {variable} is {level} than where it is {reference}"
step:
  higher: "{subject} about {amount} higher for each extra {step} of {variable}"
  lower: "{subject} about {amount} lower for each extra {step} of {variable}"
rise:
  higher: "{subject} about {amount} higher for each increase of {step} in {variable}"
  lower: "{subject} about {amount} lower for each increase of {step} in {variable}"
increase:
  higher: "{subject} about {amount} higher for each {step}-unit increase in {variable}"
  lower: "{subject} about {amount} lower for each {step}-unit increase in {variable}"
count:
  higher: "{subject} about {amount} higher for each extra {step}"
  lower: "{subject} about {amount} lower for each extra {step}"
scale_step:
  higher: "{subject} about {amount} higher for each step up the scale of {variable}"
  lower: "{subject} about {amount} lower for each step up the scale of {variable}"
one_percent:
  higher: "{subject} about {amount} higher for each 1% increase in {variable}"
  lower: "{subject} about {amount} lower for each 1% increase in {variable}"
trend:
  higher: "{outcome} rose by about {amount} {period}"
  lower: "{outcome} fell by about {amount} {period}"
double:
  higher: "{outcome} rose by about {amount} for {level}, relative to {reference} ({after} against {before})"
  lower: "{outcome} fell by about {amount} for {level}, relative to {reference} ({after} against {before})"
interaction:
  clear: the link between {outcome} and {variable} varies with {others}
  size: The difference is estimated at {amount} ({comparisons}).
  unclear: There is no clear sign that it varies with {others}.
term:
  clear: "{subject} linked to {variable}, with a coefficient of about {amount}"
curve: "{outcome} varies with {variable} along a curve, not a straight line"
shaped_curve:
  one: "{outcome} varies with {variable} along a curve: {bend}"
  other: "{outcome} vary with {variable} along a curve: {bend}"

times: "{statement} (about {times} times as high)"
placed: "{statement}, {place}"
place:
  averaged: on average
  between: between {low} and {high}
  above: above {value}
  below: below {value}

unclear:
  pair: no clear difference in {outcome} between {level} and {reference}
  levels: no clear difference in {outcome} by {variable}
  link: no clear link between {variable} and {outcome}
  trend: no clear trend in {outcome}
  double: no clear sign that {outcome} changed differently for {level} than for {reference}
  interaction: no clear sign that the link between {outcome} and {variable} varies with {others}
  adjusted: After adjustment, there is {statement}
  any: no single predictor is clearly linked to {outcome}
best_estimate: "Best estimate: {statement}."
straight_line: "A straight line gives only a rough average: {statement}."
no_one_slope: No single slope describes that, since the rise and the fall partly cancel out.
untested: there are too few independent cases to test the link between {variable} and {outcome}
fragile: "Not firm: {statement}"
unreliable: No reliable answer. {problem}

# Where another analysis, whose opening words are in survival.yaml, gives another conclusion.
reversal:
  rows: the estimate of {link} hinges on {rows}
  reverses: "{analysis}, {link} reverses"
  removes: "{analysis}, {link} is no longer clear"
  reveals: "{analysis}, {link} becomes clear"
  jump:
    rises: "{outcome} stepped up around {when}, with no clear trend apart from that"
    falls: "{outcome} stepped down around {when}, with no clear trend apart from that"
  by_column: "{link} reverses if {column} is allowed for"
  with_all_rows: With all the rows, {statement}.
  at_face_value: At face value, {statement}.
  higher: "{analysis}, {subject} about {amount} higher instead"
  lower: "{analysis}, {subject} about {amount} lower instead"
  restated: "{analysis}, {statement}"
  same: "{analysis}, the estimate is the same"
  as_given: "In a plain comparison the range is too wide to tell: {range}."
  with_range: "{estimate} (likely between {low} and {high})."
  without_range: "{estimate}."
  chart:
    rows:
      one: This fit depends on a single row
      other: This fit depends on {count} rows
    jump: A straight line misses the step around {when}
    face_value: As modelled
    reverses: The two analyses point in opposite directions
    removes: The link is clear only at face value
    reveals: The link is clear only in the closer comparison
    sharpens: The estimate stays, and its range narrows
  unclear: "{estimate}, with a likely range that includes zero."

withheld:
  link: This analysis should not be used to judge the link between {variable} and {outcome}.
  any: The figures that this analysis gives for {outcome} should not be used.

unanswered:
  single_row: "No answer: the comparison by {variable} would rest on a single row"
  not_separable: "No answer: these data cannot tell {variable} apart from the other predictors"
  any: No single number sums up what goes with {outcome}

average:
  mean: "{subject} about {amount} on average"
  typical: "{subject} typically about {amount}"

range:
  one_way: Likely between {low} and {high} ({confidence} interval).
  both_ways: The likely range, {low} to {high} ({confidence} interval), includes zero.
  exact: The model fits every row exactly, so there is no margin of error.
  untested: Its {confidence} interval, {low} to {high}, is itself only a rough guide.
  undefined: No margin of error can be given.

means:
  average: The averages are {level} ({group}) and {reference} ({other}).
  typical: The typical values are {level} ({group}) and {reference} ({other}).
  shares: The rates are {level} ({group}) and {reference} ({other}).
  having: {level: with, reference: without}
  being: {level: "{flag}", reference: the rest}
is_double: This compares how much each group changed.
widest_of_all: No other pair is further apart.
ends:
  one: "{outcome} differs by {variable}, and is highest for {highest} and lowest for {lowest}"
  other: "{outcome} differ by {variable}, and are highest for {highest} and lowest for {lowest}"
differs:
  one: "{outcome} differs by {variable}"
  other: "{outcome} differ by {variable}"
clearest_pair: "The best-established gap: {statement}."
best_established: Of all the differences between groups, this one is the best established.
closest_pair: Of all the groups, these two come closest to a clear difference.

turn:
  peak: The fitted curve peaks where {subject} about {value}.
  trough: The fitted curve is lowest where {subject} about {value}.

adjusted:
  named: Adjusted for {names}.
  many: Adjusted for {count} other predictors.
unadjusted:
  same: It is the same without that adjustment.
  none: Without that adjustment there is almost no difference.
  same_way: Without that adjustment the figure is {amount}.
  clear: Without that adjustment there is a clear difference, of {amount}.
  unclear: Without that adjustment the estimate ({amount}) is too uncertain to be clear.
  other_way: Without that adjustment the difference is {amount} in the opposite direction.

picked:
  strongest: This is the strongest link among {count} predictors.
  by_chance: But among {count} predictors, a link this strong can turn up by chance.

proportion:
  falls: The higher the {variable}, the smaller the {outcome} as a share of it.
  rises: The higher the {variable}, the larger the {outcome} as a share of it.
  kept: the data are consistent with {outcome} being proportional to {variable}.
claim:
  has_value: a coefficient of {value} for {names}
  sum: coefficients for {names} that add up to {value}
  all_zero: coefficients of zero for {names}
  all_equal: equal coefficients for {names}
stated:
  rejected: The data speak against {claim}.
  kept: The data are consistent with {claim}.
hypothesis:
  rejected: The data speak against stated hypothesis {number}.
  kept: The data are consistent with stated hypothesis {number}.
  untested: Stated hypothesis {number} could not be tested.
undecided: No firm answer on {link}
may_be_chance: the apparent link between {variable} and {outcome} could be chance
may_be_swing: "{statement} on average, but that could be a long swing and not a lasting trend"
both_drift: Both move slowly over time, and such series often look linked when they are not.
few_groups: The rows fall into {count} groups by {column}, so they hold less evidence than their number suggests.
borderline: the evidence on {link} is borderline
link:
  between: the link between {variable} and {outcome}
  trend: the trend in {outcome}
