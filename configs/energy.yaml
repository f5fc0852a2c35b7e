title: Energy baseline, 2023 to 2025
author: Facilities team
purpose: Made-up data. What each site uses at a given outdoor temperature, as the yardstick for 2026.
data:
  path: data/energy.csv
  id: month
  order_by: month
by: site
variables:
  energy: {label: Monthly energy use, unit: kWh}
  temperature: {label: Outdoor temperature, unit: °C}
model:
  # Heating starts below 15.5 °C.
  formula: energy ~ max(0, 15.5 - temperature)
  covariance: HAC
predict:
  path: data/energy_2026.csv
criteria:
  - {name: A close enough baseline, require: cv_rmse < 0.25, source: Measurement plan 5.2}
report:
  row_noun: month
  detail: brief
  row_details: true
