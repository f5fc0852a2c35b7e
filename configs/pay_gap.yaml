title: Pay-gap review
author: Pay review team
purpose: Made-up data. Are women and men paid alike for the same grade, job family and length of service?
data:
  path: data/pay.csv
  id: employee
  exclude:
    - {id: E1137, reason: Payroll holds four months of pay instead of the annual rate}
variables:
  pay: {label: Annual pay, unit: €, verb: are paid}
  sex: {label: Sex, reference: Female, nouns: {Female: women, Male: men}}
  tenure: {label: Length of service, unit: years}
  grade: {label: Grade, type: category}
  job_family: {label: Job family}
model:
  formula: log(pay) ~ sex * tenure + grade + job_family
  focus: sex
  covariance: HC3
  what_if:
    - {name: Close the gap, set: {sex: Male}, where: 'sex == "Female"'}
  compare:
    Same gap at any length of service: log(pay) ~ sex + tenure + grade + job_family
criteria:
  # effect() is the summary's number: the gap in percent, averaged over the employees.
  # coef("sex[Male]") would be the gap in log pay on the first day.
  - name: Gap within 5%
    require: effect_low("sex[Male]") >= -5 and effect_high("sex[Male]") <= 5
    source: Pay policy 2.3
report:
  row_noun: employee
  sign_off: [Prepared by, Reviewed by, Approved by]
