title: US consumption and income, 1959 to 2009
purpose: When real disposable income grows faster, how much faster does real consumption grow?
data:
  path: data/us_consumption.csv
  id: quarter
  order_by: quarter
  derive:
    consumption_growth: 100 * diff(consumption) / lag(consumption)
    income_growth: 100 * diff(income) / lag(income)
variables:
  consumption_growth: {label: Consumption growth, unit: "%"}
  income_growth: {label: Income growth, unit: "%"}
model:
  # Growth, not levels: any two rising series fit each other almost perfectly.
  formula: consumption_growth ~ income_growth
  covariance: HAC
criteria:
  - {name: Slope above zero, require: ci_low("income_growth") > 0, source: Forecast review checklist}
report:
  row_noun: quarter
  detail: brief
  row_details: true
