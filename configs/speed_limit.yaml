title: Lower speed limits and road injuries
author: Road safety unit
purpose: Made-up data. Twenty of 48 towns lowered their speed limit in 2021. Did injuries fall more there than elsewhere?
data:
  path: data/speed_limit.csv
variables:
  injuries: {label: Injury rate, unit: "per 10,000 residents"}
  lowered_limit:
    label: Lowered limit
    reference: "no"
    nouns: {"yes": towns that lowered the limit, "no": the other towns}
  traffic: {label: Traffic index}
  town: {label: Town}
  year: {label: Year, reference: 2020}
model:
  # Each year's gap between the two kinds of town, against the gap in the last year before the change.
  formula: log(injuries) ~ lowered_limit * C(year) + log(traffic) | town + year
  focus: lowered_limit:C(year)
  covariance: cluster
  cluster: town
  compare:
    Without traffic: log(injuries) ~ lowered_limit * C(year) | town + year
    Without fixed effects: log(injuries) ~ lowered_limit * C(year) + log(traffic)
report:
  row_noun: {one: town-year, other: town-years}
