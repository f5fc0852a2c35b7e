title: Valuation of six houses
author: Valuations team
purpose: Made-up data. What six houses would sell for, going by last year's sales nearby.
data:
  path: data/house_sales.csv
  id: house
variables:
  price: {label: Sale price, unit: €}
  floor_area: {label: Floor area, unit: m²}
  plot: {label: Plot size, unit: m²}
  age: {label: Age, unit: years}
  bathrooms: {label: Bathrooms}
  garage: {label: Garage}
  type: {label: Type}
  district: {label: District}
model:
  formula: log(price) ~ log(floor_area) + log(plot) + age + bathrooms + garage + type + district
predict:
  path: data/houses_to_value.csv
criteria:
  - {name: Close enough to lend on, require: validation.mape < 0.1, source: Lending policy 3.1}
report:
  row_noun: house
  detail: brief
