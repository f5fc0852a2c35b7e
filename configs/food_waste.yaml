title: A new ordering system and food waste
author: Store operations
purpose: Made-up data. A chain gave 34 of its 48 shops a new ordering system, in five waves. Did they throw away less?
data:
  path: data/food_waste.csv
variables:
  waste: {label: Food waste, unit: kg}
  new_system:
    label: New system
    nouns: {"yes": shops with the new system, "no": shops without it}
  sales: {label: Sales, unit: thousand €}
model:
  # Nothing here asks for it: a 0/1 focus that turns on at different times gets the imputation estimate.
  formula: log(waste) ~ new_system + log(sales) | shop + quarter
  focus: new_system
  what_if:
    - {name: Without the new system, set: {new_system: "no"}, where: 'new_system == "yes"'}
report:
  row_noun: {one: shop-quarter, other: shop-quarters}
