# The first page, which is also the start of report.md.
qualified:
  one: "Read the results below with this serious problem in mind: they may mislead."
  other: "Read the results below with these serious problems in mind: they may mislead."

more_findings:
  one: One more warning or serious finding is in the full report.
  other: Another {count} warnings or serious findings are in the full report.

more_sentences:
  one: One more result is in section 3 of the report.
  other: Another {count} results are in section 3 of the report, or in results.json.
hypotheses: The {count} stated hypotheses are tested in section 5.
notes: Notes

question:
  related: What can {predictors} tell us about {outcome}?
  mean: What is the average of {response}?

model:
  line: A straight line was fitted by least squares.
  origin_line: A straight line through the origin was fitted by least squares.
  polynomial: A polynomial curve was fitted by least squares.
  multiple: A linear model was fitted by least squares.
  mean: The model has no predictor, so it estimates the mean alone.
  transformed: The quantity modelled is {response}.
  weighted: Rows are weighted by {weights}.

rows:
  used: The fit rests on {n} rows.
  all: All {read} rows were used.
  missing:
    one: Of {read} rows, {count} ({share:percent}) was lost to a missing value, leaving {n}.
    other: Of {read} rows, {count} ({share:percent}) were lost to missing values, leaving {n}.
  some_missing: Of {read} rows, {count} ({share:percent}) were left out, {missing} of them for missing values, leaving {n}.
  totals:
    one: Of {read} rows, one is a total and was left out, leaving {n}.
    other: Of {read} rows, {count} are totals and were left out, leaving {n}.
  chosen:
    one: Of {read} rows, {count} ({share:percent}) was left out, leaving {n}.
    other: Of {read} rows, {count} ({share:percent}) were left out, leaving {n}.

criteria:
  all_met:
    one: The criterion is met.
    other: All {count} criteria are met.
  none_met:
    one: The criterion is not met.
    other: None of the {count} criteria is met.
  some_failed:
    one: One of the {total} criteria is not met.
    other: "{count} of the {total} criteria are not met."
  more: The audit record lists {count} more.
  scope: “{name}” is judged only at the mean, {point}.
  elsewhere: Elsewhere the result is {results}.

fit:
  centred: The model accounts for {r_squared:percent} of the variation in {response} (R² = {r_squared:share}).
  weighted: The model accounts for {r_squared:percent} of the weighted variation in {response} (R² = {r_squared:share}).
  uncentred: With no intercept, R² = {r_squared:share} is measured about zero, not about the mean, and cannot be compared with the usual R².
  nearly_all: The model accounts for so nearly all of {response} that R² cannot be told from 1.
  perfect: The model fits every row exactly. With no scatter left there are no intervals or tests.
  miss: A single row typically lies about {amount} from its prediction.
  inflated_miss: The rows scatter by {amount} about their predictions, but that figure is inflated by outlying data.
  relative_miss: "A single row typically lies about {amount} from its prediction, which is {share:percent} of the mean: the CV(RMSE)."

checks:
  few_rows: With only {n} rows, however, the checks could miss a real fault.
  label: Checks
  clear: No check raised a warning.
  inconclusive: "Inconclusive: {topics}."
  not_assessed: "Not assessed: {topics}."
  none_possible: The model’s assumptions could not be checked; section 6 says why.
  key:
    note: A note needs no action. Section 6 of the report explains it.
    inconclusive: An inconclusive check could neither show a fault nor rule one out.

terminal:
  centred: R² = {r_squared:share}.
  uncentred: Uncentred R² = {r_squared:share}.
