title: 배달 거리와 배달 시간
purpose: 모든 숫자를 손으로 검산할 수 있도록 만든 다섯 건의 가상 배달 자료입니다.
language: ko
goal: effect
data:
  path: data/delivery.csv
variables:
  distance: {label: 배달 거리, unit: km}
  time: {label: 배달 시간, unit: 분}
model:
  formula: time ~ distance
predict:
  rows: [{distance: 250}]
report:
  row_noun: 건
