title: Two kinds of extra help in mathematics
author: Evaluation team
purpose: Made-up data. Pupils were assigned by lot. Did a practice app or small groups raise their scores?
data:
  path: data/tutoring.csv
  id: pupil
variables:
  spring_score: {label: Spring score, unit: points}
  autumn_score: {label: Autumn score, unit: points}
  arm:
    label: Kind of help
    reference: usual lessons
    nouns: {usual lessons: pupils in usual lessons, practice app: pupils with the app, small groups: pupils in small groups}
model:
  # The score before the draw cannot bias the comparison, and narrows its intervals.
  formula: spring_score ~ arm + autumn_score
  focus: arm
  randomized: true
report:
  row_noun: pupil
