title: Anscombe's quartet
purpose: Four data sets that F. J. Anscombe constructed in 1973 to share one regression line. For which of them can it be trusted?
data:
  path: data/anscombe.csv
  id: point
by: set
model:
  formula: y ~ x
report:
  detail: brief
  row_details: true
