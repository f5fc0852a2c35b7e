# Page 1, which is also the start of report.md. The headline is in answer.yaml, and findings in concerns.yaml.
rows:
  one: one row
  other: "{count} rows"
verdict_lead: "Criteria: {verdict} ·"

rely:
  title: Can I rely on it?
  yes: It held up, as far as it could be checked.
  but_failed: The analysis held up, as far as it could be checked, so take the “Not met” seriously.
  in_direction: Its direction held up, but not its size.
  with_one_reservation: With one reservation.
  with_reservations: With reservations.
  unclear: It leaves the question open. The data neither show a link nor rule one out.
  unclear_which: It leaves open which of the factors matters.
  rough_guide: Only as a rough guide.
  untested: No. The estimate rests on too few independent cases.
  roughly: Only roughly. With so few rows, the checks could miss a real fault.
  few_rows_and_doubts: Only with care. There are few rows, and a check raised a warning.
  misses_pattern: Only as a rough average. The model misses part of the pattern.
  not_yet: Only with care. The model is not as good as was required.
  drifting: The change is more than chance would explain. The old pattern may no longer hold.
  explained_otherwise: Not as it stands. Something else may explain it.
  with_caution: As a description of these data, but not yet as an explanation.
  as_description: As a description of these data, yes.
  narrowly: It held up, but only narrowly.
  no_better: No. A simple guess did better in tests.
  not_firmly: Not without more evidence.
  reversed: Not at face value. The answer depends on what is allowed for.
  paired: Only if those rows belong together, as pairs or repeated measures do.
  shape_only: For the shape of the link, but not for a slope.
  decided_by_rows: Not yet. Unusual rows decide the result.
  exact: Only if an exact fit was to be expected.
  no: No. The problem has to be resolved first.
  nothing: Not for this question, which stays open. The rest of the model was fitted.
  accepted: "{problem} Accepted: {reason}."
accepted:
  warning: Accepted warning
  serious: Accepted serious finding
  reason: "Reason: {reason}."
unlisted_findings:
  one: One more is in the full report.
  other: Another {count} are in the full report.
more_findings:
  one: One more warning is in the full report.
  other: Another {count} warnings are in the full report.

# What another analysis gives. Its opening words, `analysis`, are in survival.yaml.
difference:
  plain: the estimate
  named: the estimate for {variable}
fragile:
  rows:
    one: "{rows} decides the answer."
    other: "{rows} decide the answer."
  estimate: "{analysis}, {difference} is {after} instead of {before}, {outcome}."
  range: "{analysis}, the likely range is {after} instead of {before}, {outcome}."
  reverses: so the link runs the other way
  removes: and the link is no longer clear
  reveals: and the link becomes clear
  cautious: With the margin of error worked out in another way
narrow_ranges:
  unseen_rows: The ranges are too narrow. In tests on cases that the model had not seen, only {coverage:percent} fell inside theirs.
  past_forecasts: The ranges may be too narrow. In tests on past periods, only {coverage:percent} of the actual figures fell inside them.
  by_chance: In a limited number of tests, only {coverage:percent} of the actual figures fell inside the {confidence} range, so the ranges may be too narrow.

by_lot: Assignment was random, so the difference can be read as an effect.
weaker: Its size depends on the analysis. {analysis}, {difference} is {after} instead of {before}.
open:
  always: The other analyses that were tried give no clear result either.
  narrowly: "The evidence is borderline: analysed in another way, the same data give a result that is just clear."
holds:
  conclusion: The conclusion
  link: The link with {variable}
  all:
    one: "{subject} holds when the data are analysed in another way."
    other: "{subject} holds in {count} other analyses of the same data."
  some: "{subject} holds in {agreeing} of {count} other analyses of the same data, and is just short of clear in {rest}."
  none: "{subject} is borderline: other analyses narrowly change it."
  farthest: The one that differs most gives {after} instead of {before}.
  resized: "The size depends on {column}, which is not in the model. {analysis}, {difference} is {after} instead of {before}."
  unseen_rows:
    some: In tests on cases that the model had not seen, {coverage:percent} fell inside their {confidence} range.
    every: In tests on cases that the model had not seen, every one fell inside its {confidence} range.
  past_forecasts:
    some: In tests on past periods, {coverage:percent} of the actual figures fell inside the {confidence} range.
    every: In tests on past periods, every actual figure fell inside the {confidence} range.

allowed:
  groups: Rows with the same {column} tend to be alike ({count} groups), and the range allows for that.
  scatter: The scatter is uneven, and the range allows for that.
  regions: Nearby places (by {columns}) tend to be alike, and the range allows for that.
  few_rows_decide: A few rows weigh heavily on the estimate, and the range is wider for that.
  uneven_spread: The scatter is uneven, and the range is wider for that.
  two_ways: Rows with the same {first} or {second} tend to be alike, and the range allows for that.
  time: Neighbouring periods (by {column}) tend to be alike, and the range allows for that.

reservation:
  limit_in_doubt: "{where} ({rows}), a breach of the limit cannot be ruled out."
  reverses: "{where} ({rows}), the difference runs the other way."
  varies: The figure is only an average. The size of the link varies with {variable}.
  curve: The figure is only an average. The link is curved, so its size varies with {variable}.
  model_may_be_chance: The model as a whole does no better than chance might.

where:
  group: for {group}
  at: where {subject} {value}
  above: where {subject} over about {value}
  below: where {subject} under about {value}

# By the topics of `verdicts`. One without words here is left to the full report.
checks:
  passed:
    text:
      one: A check for {names} found no problem.
      other: Checks for {names} found no problem.
    topics:
      linearity: curves
      equal_variance: uneven scatter
      independence: hidden groupings
      influence: outliers
  not_made:
    text: The analysis assumes, but could not check, that {names}.
    topics:
      linearity: the model has the right shape
      equal_variance: the scatter is even
      independence: the rows are independent of one another
      influence: no outlier distorts it

without_row: Without that row, the estimate is {adjusted} instead of {reported}.
far_rows: Some rows lie far from the rest, but the conclusion does not depend on them.
may_bend: "The link with {name} looks curved: {bend}."

fit:
  centred: The model accounts for {r_squared:percent} of the variation in {response}.
  together: The whole model accounts for {r_squared:percent} of the variation in {response}.
  hardly: The model accounts for less than 1% of the variation in {response}.
  nearly_all: The model accounts for so nearly all of {response} that R² cannot be told from 1.
  flattered: The model accounts for {r_squared:percent} of the variation in these rows, but in new ones it would account for about {unseen:percent}.
  all_flattery: The model accounts for {r_squared:percent} of the variation in these rows, but on rows that it had not seen it did no better than the average.
  shares_overstated: So the shares may not hold in other data.
left_out_to_compare: "Left out: {lost} of {rows}, {compared} of them only to allow a comparison with other models."
totals_left_out:
  one: One row of the data is a total, and was left out.
  other: "{count} rows of the data are totals, and were left out."
left_out:
  any:
    one: One of {rows} was left out, for a reason that the full report gives.
    other: "{lost} of {rows} were left out, for reasons that the full report gives."
  missing:
    one: One of {rows} was left out, for a missing value in {columns}.
    other: "{lost} of {rows} were left out, for missing values in {columns}."
  lag:
    one: One of {rows} was left out, as it has no earlier or later period to compare with.
    other: "{lost} of {rows} were left out, as they have no earlier or later period to compare with."
  singleton:
    one: One of {rows} was left out, as it is alone in its group and has nothing to be compared with.
    other: "{lost} of {rows} were left out, as each is alone in its group and has nothing to be compared with."
  excluded:
    one: One of {rows} was left out by the author, whose reason is in the full report.
    other: "{lost} of {rows} were left out by the author, whose reasons are in the full report."

unknown:
  cause:
    link: This analysis shows a link, but cannot tell whether it is cause and effect.
    groups: This analysis alone cannot rule out that something else about the groups explains the difference.
    change: This shows a cause only if the groups would otherwise have changed alike, which the data cannot prove.
    trend: This analysis cannot tell what lies behind the trend, or whether it will go on.
    open: This analysis cannot tell whether any link is cause and effect.
    drivers: This analysis shows links, but cannot tell whether they are cause and effect.
  new_rows: The model knows only the details that it was given, and assumes that conditions have not changed.
  why_rows_depart: "Not known: why the new figures depart from the model."
  future: The forecast assumes that the past pattern goes on.

next:
  lead: "Next:"
  fragile_rows: Check how the most influential rows were recorded, and confirm on more data before acting.
  fragile: Confirm it on more data before acting.
  look_at: Look more closely at the results {where}.
  if_it_matters: If a difference at either end of the likely range would matter, collect more data.
  ask_one: Choose one predictor in advance, and test it on new data.
  confirm: Check that this is the link you wanted to know about; it was picked from the data.
  few_rows: Collect more data if a decision needs a precise figure.
  more_rows: Collect data with more rows in each group, or simplify the model.
  proceed: Nothing here needs follow-up. Repeat the analysis when there are new data.
  use_range: Plan for anywhere in the likely range.
  describe: Quote the estimate with its range. Before acting on it, check what else could explain it.
  first_row: Check how the most influential rows were recorded, starting with row {rows}.
  named_rows:
    one: Check how row {rows} was recorded, and whether it belongs here.
    other: Check how rows {rows} were recorded, and whether they belong here.
  more_groups: Collect data from more groups, or over a longer time.
  use_simple_guess: Plan by {guess} instead, until the model has been improved.
  allow_more: Allow for larger misses than the ranges show.
  use_predictions: Quote the range along with the expected figure.
  use_forecast: Plan for the whole range, and rerun as new figures come in.
  try_first: Before acting on any of these links, check what else could explain it.
  quote_both: Quote both figures, and plan so that either would do.
  average_only: Quote the figure as an average over the whole range, and look at the chart before applying it at either end.
  other_predictors: Collect more rows, or look for other predictors.
  keep_watching: Nothing here needs follow-up. Compare again when there are new figures.
  rows_outside:
    one: Check the new row that fell outside its range, though chance could explain it.
    other: Check the {count} new rows that fell outside their range, though chance could explain that many.
  added_outside: Use the new figures, and watch the next update. Of the {rows} added, {count} fell outside the earlier model’s {confidence} range, where chance would give about {expected}.
  report_samples: Report the samples with their likely ranges.
  use_line: Use the line for samples within the range of the standards.
  plan: Plan for a difference of between {low} and {high}.
  follow_trend: Quote the trend with its range, and rerun as new figures come in.
  not_average: When you quote the average, add that the link varies with {variable}.
  numbering: (Rows are numbered as in the file, counting its header.)

others:
  title: Also linked to {outcome}, other things equal
  asked: Other comparisons of {outcome}
  difference: Difference
  range: Likely range
  level: "{variable}: {level} against {reference}"
  pair: "{level} against {reference}"
  step: "{variable}, per {step}"
  increase: {one: "{variable}, per unit", other: "{variable}, per {step} units"}
  count: each extra {step}
  each_extra:
    step: for each extra {step} of {variable}
    rise: for each increase of {step} in {variable}
    increase: for each {step}-unit increase in {variable}
    count: for each extra {step}
    scale_step: for each step up the scale of {variable}
  scale_step: "{variable}, per step of the scale"
  flag: "{variable} (yes against no)"
  one_percent: "{variable}, per 1% increase"
  trend: "{variable} (trend), {period}"
  placed: "{comparison}, {place}"
  not_clear: "{comparison} (not clear)"
  curved: "{comparison} (a curved link; average shown)"
  not_tested: "{comparison} (could not be tested)"
  untested: "Could not be tested: {names}."
  fragile: "{comparison} (not firm)"
  unreliable: not reliable
  more: The full report has more comparisons.
  along_curve: "Linked along a curve that the model misses: {names}."
  by_chance: "There may be a link with {names}, but it could be chance."
  all_pairs: The ranges are widened to allow for comparing every pair.
  unclear: "With the other predictors allowed for, there is no clear link with {names}."
  by_group: It runs from {low} (for {lowest}) to {high} (for {highest}).

# The folded parts of report.md.
folded:
  others: Other results
  criteria: All criteria
  findings: All findings
  coefficients: Coefficients
  coefficients_withheld: The coefficients are in the full report only, because some rest on a single row.
  hypotheses: Stated hypotheses
only_on_average: The limit is shown to be met only on average.
