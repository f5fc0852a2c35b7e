title: One-page checkout test
author: Web shop team
purpose: Made-up data. Each visitor who opened the checkout got the current one or a one-page form, by lot. Should we switch?
data:
  path: data/checkout.csv
  id: visitor
variables:
  checkout:
    label: Kind of checkout
    reference: current
    nouns: {current: the current checkout, one-page: the one-page form}
  ordered: {label: Ordering}
  seconds: {label: Time in checkout, unit: s}
  items: {label: Basket size, unit: items}
  rating: {label: Ease of use, unit: points}
model:
  # Each outcome gets a report of its own, and the index compares them.
  formula: c(ordered, log(seconds), items, rating) ~ checkout
  randomized: true
criteria:
  - name: Baskets do not shrink
    outcome: items
    require: effect_low("checkout[one-page]") > -0.25
    source: Test plan
report:
  row_noun: visitor
