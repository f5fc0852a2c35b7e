# Labels that several sections share.
dates:
  day: "{day} {month} {year}"
  month: "{month} {year}"
  year: "{year}"
  months: {1: January, 2: February, 3: March, 4: April, 5: May, 6: June, 7: July, 8: August, 9: September, 10: October, 11: November, 12: December}
contents: Contents
logo: Logo
page: Page {page} of {pages}
lead: "{title}."
try: "Try in the config:"
intercept: Intercept
labelled: "{label} ({unit})"

points:
  one: "{number} percentage point"
  other: "{number} percentage points"
range: "{low} to {high}"
less_than: less than {share:percent}
undefined: undefined
shortlisted: The table shows {shown} of {total}; results.json has them all.
errors_note: The table uses {errors}.
cut_short: This summary is cut short. The full report has the rest.
weight_legend: w is the row’s weight, and means are weighted too.

list:
  comma: ", "
  whole: "{first} and {last}"
  cut: "{first} and {count} more"

numbered:
  table: Table {number}
  figure: Figure {number}

steps:
  question: Question
  formula: Formula
  worked: This run
  meaning: Meaning

sections:
  summary: Summary
  data: Data
  model: The fitted model
  explained: How much does it explain?
  chance: Could it be chance?
  trust: Can the model be trusted?
  survival: Does the conclusion survive?
  limits: What this does not show
  audit: Audit record
  working: The working
  glossary: Glossary
  appendix: "Appendix: all coefficients"

status:
  pending: Not yet judged
  fine: Fine
  inconclusive: Inconclusive
  note: Note
  warning: Warning
  serious: Serious
  not_assessed: Not assessed
  passed: Passed
  failed: Failed
  refused: Refused

columns:
  setting: Setting
  period: Period
  definition: Definition
  delay: Delay
  running_total: Running total
  adj_r_squared: Adjusted R²
  after: Now
  aic: AIC
  at: Predictor values
  back_calculated: Read back
  before: Baseline
  bic: BIC
  change: Change
  coefficient: Coefficient
  column: Column
  comparison: Comparison
  conclusion: Conclusion
  cooks_distance: Cook’s distance
  count: Rows
  criterion: Criterion
  df: df
  difference: Difference
  e: Residual e
  e_square: e²
  error_factor: Widening factor
  estimate: Estimate
  f: F
  fitted: Fitted ŷ
  fitted_square: (ŷ − ȳ)²
  group: Group
  gvif: GVIF
  in_std_errors: In standard errors
  interval: "{confidence} confidence interval"
  kept: Rows used
  kind: Kind
  levels: Rows per level
  leverage: Leverage
  lost: Rows lost
  lost_known: Lost rows with a value
  lower: Lower {confidence}
  maximum: Maximum
  mean: Mean
  mean_signal: Mean signal
  median: Median
  minimum: Minimum
  ms: Mean square
  name: Name
  nominal: Nominal
  outcome: Observed
  p: p-value
  percent_error: Error
  prediction: Prediction
  prediction_interval: "{confidence} prediction interval"
  product: (x − x̄)(y − ȳ)
  r_squared: R²
  readings: Readings
  reason: Reason
  reference: Reference
  requirement: Requirement
  residual: Residual
  result: Result
  role: Role
  row: Row
  rows_used: Rows used
  sample: Sample
  sd: SD
  signal: Signal
  source: Source
  ss: Sum of squares
  status: Status
  statistic: Statistic
  meaning: What it means here
  std_error: Std. error
  studentized: Studentised residual
  t: t
  term: Term
  treatment: Analysis
  upper: Upper {confidence}
  value: Value
  variable: Variable
  variation: Source of variation
  verdict: Verdict
  weight: Weight w
  x: x
  x_deviation: x − x̄
  x_square: (x − x̄)²
  y: y
  y_deviation: y − ȳ
  y_square: (y − ȳ)²
  r: r

findings:
  hidden_rows: hidden rows
  marker_kept: label that may mean missing
  partly_labelled: partly labelled column
  named_like_total: row named like a total
  unlabelled_total: row taken for a total
