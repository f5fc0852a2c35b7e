title: Anscombe's quartet
purpose: Four data sets that F. J. Anscombe constructed in 1973 to share one regression line. What do the checks find in each?
data:
  path: data/anscombe.csv
  id: point
by: set
model:
  formula: y ~ x
report:
  detail: brief
  row_details: true
