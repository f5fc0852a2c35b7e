title: Food spending and household income
purpose: Do richer households spend a smaller share on food? Ernst Engel's 235 Belgian household budgets, published in 1857.
data:
  path: data/engel.csv
variables:
  food: {label: Food spending, unit: francs a year}
  income: {label: Household income, unit: francs a year}
model:
  formula: log(food) ~ log(income)
  # A coefficient of 1 would mean that food takes the same share of every income.
  hypotheses: ['coef("log(income)") = 1']
report:
  row_noun: household
