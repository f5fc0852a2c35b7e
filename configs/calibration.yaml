title: Calibration of the caffeine assay
author: Analytical laboratory
purpose: Made-up data. Eight standards in triplicate, and three samples read off the line.
data:
  path: data/calibration.csv
  id: standard
variables:
  conc: {label: Concentration, unit: ng/mL}
  area: {label: Peak area, unit: counts}
model:
  formula: area ~ conc
  weights: 1 / conc**2
calibration:
  sigma: intercept
  unknowns:
    - {name: Sample A, signal: [18420, 18010]}
    - {name: Sample B, signal: [121900, 124300]}
    - {name: Sample C, signal: [2950, 3060]}
criteria:
  - {name: Standards read back, require: calibration.max_abs_percent_error <= 15, source: Method plan 3.1}
  - {name: No lack of fit, require: checks.lack_of_fit.p_value >= 0.05, source: Method plan 3.2}
  - {name: Quantitation limit, require: calibration.loq <= 1, source: Method plan 3.4}
report:
  row_noun: measurement
  sign_off: [Analyst, Reviewer]
