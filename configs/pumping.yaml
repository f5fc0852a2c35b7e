title: Pumping station, monthly check
author: Operations team
purpose: Made-up data. Do the pumps still use as much electricity for the same water as they used to?
data:
  path: data/pumping.csv
  order_by: month
variables:
  electricity: {label: Electricity use, unit: MWh}
  water: {label: Water pumped, unit: ML}
  month: {label: Month}
model:
  formula: electricity ~ water
# Each month's new row is held against the model of the run before.
baseline: previous
criteria:
  - {name: Steady efficiency, require: new_rows.drift < 1, source: Maintenance plan 3.1}
report:
  row_noun: month
  detail: brief
output:
  dir: pumping_report/{date}
