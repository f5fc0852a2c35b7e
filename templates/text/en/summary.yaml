# Page 1, which is also the start of report.md. The headline is in answer.yaml, and findings in concerns.yaml.
rows:
  one: one row
  other: "{count} rows"
verdict_lead: "Criteria: {verdict} ·"

rely:
  drifting: Only with care. What held before may no longer hold.
  title: Can I rely on it?
  yes: Yes.
  not_yet: Only with care. The model falls short of its criteria.
  but_failed: Yes, and the result falls short of the criteria.
  with_one_reservation: Yes, with one reservation.
  with_reservations: Yes, with reservations.
  unclear: Yes, but it leaves the question open. “Not clear” does not mean “none”.
  roughly: Only roughly. With so few rows, the checks could miss a real fault.
  few_rows_and_doubts: Only with care. There are few rows, and a check raised a warning.
  misses_pattern: Only as a rough average. The model misses part of the pattern.
  not_firmly: Not on its own.
  exact: Only if an exact fit was to be expected.
  in_part: Only in part.
  no: No. Mend the problem first.
  nothing: There is no answer to rely on.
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

fragile:
  rows: The conclusion changes without the {rows} with most influence.
  finding: "{problem} Allowing for that changes the answer."
  errors: With a more cautious margin of error, the data do not rule out zero.
  method: Another reasonable method gives a different conclusion from the same data.

holds:
  same: Still {amount} without the {rows} with most influence.
  near: It becomes {amount} without the {rows} with most influence, and stays clear.
  unclear: The conclusion is the same without the {rows} with most influence.

reservation:
  limit_in_doubt: "{where} ({rows}), a breach of the limit cannot be ruled out."
  reverses: "{where} ({rows}), the difference runs the other way."
  varies: This is an average. The size of the link depends on {variable}.
  curve: The link is curved, so it differs at other values of {variable}.
  model_may_be_chance: The model as a whole does no better than chance might.

where:
  group: for {group}
  at: where {subject} {value}
  above: where {subject} over {value} or so
  below: where {subject} under {value} or so

checks:
  clear: No check raised a warning.

fit:
  centred: The model accounts for {r_squared:percent} of the variation in {response}.
  nearly_all: The model accounts for so nearly all of {response} that R² cannot be told from 1.
  flattered: The model seems to account for {r_squared:percent} of the variation, but so many predictors flatter it; {adjusted:percent} is fairer.
  all_flattery: The model seems to account for {r_squared:percent} of the variation, but that many random predictors would do as well.
left_out_to_compare: "Left out: {count} of {rows}, {compared} of them only to allow a comparison with other models."
totals_left_out:
  one: One row of the data is a total, and was left out.
  other: "{count} rows of the data are totals, and were left out."
left_out_for_lags:
  one: One of {rows} lacks a neighbouring period, and was left out.
  other: "{count} of {rows} lack a neighbouring period, and were left out."
left_out:
  one: One of {rows} was left out.
  other: "{count} of {rows} were left out."

no_cause:
  groups: These numbers alone do not show why the groups differ.
  link: It shows a link, not its cause.
  trend: It does not show why, or that the trend will go on.

next:
  lead: "Next:"
  failed:
    one: Find out why the criterion is not met before signing off.
    other: Find out why {count} criteria are not met before signing off.
  fragile_rows: Check how the most influential rows were recorded, and confirm on more data before acting.
  fragile: Confirm it on more data before acting.
  look_at: Look more closely at the results {where}.
  if_it_matters: If a difference as large as {amount} would matter, collect more data.
  ask_one: Choose one predictor in advance, and test it on new data.
  confirm: Check that this is the link you wanted to know about; it was picked from the data.
  few_rows: Collect more data before a decision that needs a precise figure.
  more_rows: Collect data with more rows in each group, or simplify the model.
  proceed: Nothing here needs follow-up. Repeat the analysis when there are new data.
  use_range: Use the estimate, and plan for anywhere in its likely range.
  keep_watching: Nothing here needs follow-up. Compare again when there are new figures.
  report_samples: Report the samples with their likely ranges.
  use_line: Use the line for samples within the range of the standards.

others:
  title: Also linked to {outcome}
  asked: Other comparisons of {outcome}
  difference: Difference
  range: Likely range
  level: "{variable}: {level} against {reference}"
  step: "{variable}, per {step}"
  one_percent: "{variable}, per 1% more"
  trend: trend, {period}
  placed: "{comparison}, {place}"
  not_clear: "{comparison} (not clear)"
  not_tested: "{comparison} (could not be tested)"
  untested: "Could not be tested: {names}."
  fragile: "{comparison} (not firm)"
  unreliable: not reliable
  more: "{count} more in the full report."
  unclear: "No clear link: {names}."

# The folded parts of report.md.
folded:
  others: Other results
  criteria: All criteria
  findings: All findings
  coefficients: Coefficients
  coefficients_withheld: The coefficients are in the full report only, because some rest on a single row.
  hypotheses: Stated hypotheses
