title: What lies behind passengers' satisfaction
author: Customer research
purpose: Made-up data. Passengers rated five parts of a rail journey, and the whole from 0 to 10. Which part counts most?
data:
  path: data/satisfaction.csv
  id: response
  scales:
    - [Very poor, Poor, Fair, Good, Very good]
variables:
  satisfaction: {label: Overall satisfaction, unit: points}
  punctuality: {label: Punctuality, unit: grade}
  cleanliness: {label: Cleanliness, unit: grade}
  staff: {label: Helpfulness of staff, unit: grade}
  fare: {label: Value for money, unit: grade}
  wifi: {label: Internet on board, unit: grade}
  traveller: {label: Kind of trip}
model:
  # With several predictors and no focus, the report ranks them.
  formula: satisfaction ~ punctuality + cleanliness + staff + fare + wifi + traveller
report:
  row_noun: passenger
