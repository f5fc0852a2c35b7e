title: Sales forecast for 2027
author: Finance team
purpose: Made-up data. A garden centre's sales for next year's budget, from six years of monthly figures.
data:
  path: data/garden_sales.csv
  order_by: month
variables:
  sales: {label: Sales, unit: €}
model:
  # A trend and a level for each month of the year. With the logarithm, both are in percent.
  formula: log(sales) ~ month + month(month)
predict:
  periods: 12
criteria:
  - {name: Costs are covered, require: forecast.total.low > 1200000, source: Budget 2027}
report:
  row_noun: month
