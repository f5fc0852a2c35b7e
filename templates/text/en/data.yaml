# The rows and variables.

more_variables:
  one: One more variable is described in results.json.
  other: Another {count} variables are described in results.json.

source:
  all: The data come from {source}. All {read} rows were used.
  some: The data come from {source}. Of the {read} rows read, {n} were used, and every statistic in this report describes those rows.

row_names:
  id: A row is named by its value in the column “{column}”.
  number: Rows are numbered as in the source, so a line of headings counts as a row.
  position: Rows are numbered in their order, from 1.

left_out:
  lead: "Left out:"
  reason:
    one: "{reason} (1 row)"
    other: "{reason} ({count} rows)"

dropped:
  total_row: "a total of the other rows"
  excluded: excluded by name in the config
  where: "does not meet {condition}"
  where_undecided: "a missing value leaves {condition} undecided"
  lag: "no row for the period that a lag, lead or difference needs"
  missing: "{column} is missing"
  zero_weight: "the weight is zero"
  singleton: "the only row at its level of a fixed effect"

lost:
  intro: Many rows were lost to missing values. The more they differ from the rows used, the less safely the results carry over to them.
  caption: The rows lost, beside the rows used
  mean: Mean of {variable}
  share: Share where {variable} is {level}

numbers:
  caption: Numeric variables
  note: SD is the standard deviation, the typical distance of a value from the mean.
  unweighted: This section ignores the weights.
  date: The model counts {variable} in days since {origin}, and its SD is in days.

categories:
  caption: Categories

correlation:
  with_first: r is the correlation with {first}, from −1 (a falling line) to 1 (a rising line).
response: "{variable}, the response"
