experiment:
  intro: "The config states that {variable} was assigned by lot. The arms then differ in nothing else but by chance, so a clear difference between them is its effect."
  unclear_arm: For {level}, the difference from {reference} is {amount} (likely range {range}), which could be chance.
  arms:
    caption: The arms
    rows: Rows used
    lost: Lost to a missing value
    mean: Average {outcome}
    typical: Typical {outcome}
    share: "{outcome}"
    unadjusted: As observed, before any adjustment.
  balance:
    caption: The other predictors in each arm
    difference: Largest gap, in SDs
    note: The gap is between the two arms that differ most, in standard deviations within the arms. By lot it is seldom over 0.3 with 100 rows in each of two arms, or over 0.1 with 1,000. The answer is adjusted for these predictors.

limits:
  randomized:
    lead: The claim of cause rests on the assignment.
    text: The data cannot show that the lot was drawn fairly and followed. Nor do they show which part of a treatment changed {outcome}. The other predictors were not assigned, so their links may have other causes.

findings:
  unbalanced_arms: The arms differ in {column} by more than a lot would give ({p:p}). Check how they were assigned, and that it was measured before the treatment began.

concerns:
  unbalanced_arms:
    problem: The arms differ in {column} by more than a lot would give.
    next: Check how the arms were assigned, and that {column} was measured beforehand.

common:
  sections:
    experiment: The experiment
  findings:
    unbalanced_arms: unbalanced arms
