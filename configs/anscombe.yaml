title: Anscombe's quartet
purpose: Four data sets that F. J. Anscombe constructed in 1973 to share one regression table and little else.
data:
  path: data/anscombe.csv
  id: point
by: set
model:
  formula: y ~ x
report:
  row_noun: point
  detail: brief
  row_details: true
