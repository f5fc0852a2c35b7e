title: Energy use, January to June 2026
author: Facilities team
purpose: Made-up data. Did any site use more than its baseline of 2023 to 2025 expects at those outdoor temperatures?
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
  - {name: Accuracy of the baseline, require: cv_rmse < 0.25, source: Measurement plan 5.2}
report:
  row_noun: month
  detail: brief
  row_details: true
