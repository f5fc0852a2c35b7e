title: Delivery time and distance
purpose: Five made-up deliveries, few enough to check every number by hand.
goal: effect
data:
  path: data/delivery.csv
variables:
  distance: {label: Distance, unit: km}
  time: {label: Delivery time, unit: minutes}
model:
  formula: time ~ distance
predict:
  rows: [{distance: 250}]
report:
  row_noun: delivery
