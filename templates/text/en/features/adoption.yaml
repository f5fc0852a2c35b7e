adoption:
  title: Adoption at different times
  page_one:
    method: Adoption came at different times, so each {unit} is compared only with those that had not yet adopted.
    course: The difference goes from {first} at first to {last} in the end.
    left_out:
      one: This leaves out {rows} with no such comparison.
      other: This leaves out {rows} with no such comparison.
  found:
    some: Of the {units} units ({unit}), {adopters} are treated at some point, and not all from the same {time}.
    all: All {units} units ({unit}) are treated at some point, but not all from the same {time}.
  reversed: Here “treated” means that {name} has become “{level}”.
  estimate: So the difference by {name} is the imputation estimate, {amount}, which compares treated rows with untreated ones only.
  formula:
    single: The formula’s own coefficient gives {amount}. It also compares late adopters with early ones, as if those had stopped changing, so it goes astray when the difference grows or fades after adoption.
    periods: The formula’s own coefficients for the later periods average {amount}. They count every period alike, and assume the same path for early and late adopters; if the paths differ, each coefficient mixes in other periods.
  rows:
    used: The estimate fits the {untreated} untreated rows, and averages over {compared} treated ones.
    no_untreated_period:
      one: One treated row is left out, because its unit is never seen untreated.
      other: "{count} treated rows are left out, because their units are never seen untreated."
    no_untreated_unit:
      one: One treated row is left out, because no comparable unit is untreated in its period.
      other: "{count} treated rows are left out, because no comparable unit is untreated in their period."
    ended:
      one: One row follows the end of its unit’s treatment. It counts as untreated, which assumes that nothing lingers.
      other: "{count} rows follow the end of their unit’s treatment. They count as untreated, which assumes that nothing lingers."
  periods:
    caption: The difference by time since adoption
    before: Each period is measured from the adopters’ own average before adoption, and against the untreated units.
    dash: A dash means that too few units reach that period to give an interval.
  errors: a jackknife over {clusters} clusters
  errors_note: The line for {name} is the imputation estimate, with a jackknife of its own.
  assumes: All of this assumes that the adopters would otherwise have moved like the rest.
  before:
    within: The periods before adoption do not speak against that (F = {f} on {q} and {df} degrees of freedom, {p:p}), though a slow drift could go unnoticed.
    beyond: The periods before adoption speak against that, since the adopters were already moving apart (F = {f} on {q} and {df} degrees of freedom, {p:p}).
    untested: That could not be tested, for want of units or periods before adoption.
  lesson:
    title: The imputation estimate
    question: How far do the treated rows lie from where they would have been without treatment?
    legend: ŷ is fitted to the untreated rows alone, with a level α for each {unit}, a level λ for each {time}, and any other predictors x. ȳ₁ is the mean of the treated rows, and ȳ₀ the mean of ŷ for those same rows. The method is that of Borusyak, Jaravel and Spiess (2024).
    here: The fit uses {untreated} untreated rows, and both means are over {compared} treated rows.
    meaning: The difference in {response} is {difference}. No treated row serves as a yardstick, so it may grow, fade or vary between units without distorting this average.
  error:
    title: The standard error, by the jackknife
    question: How much does the estimate depend on which units happen to be in the data?
    legend: G is the number of clusters ({cluster}), and each term of S compares b with the estimate without one of them.
    meaning: Leaving out each {cluster} in turn gives a standard error of {error}, which allows its rows to be alike. The degrees of freedom, {df}, are the effective number of clusters that carry the estimate, less one.

findings:
  staggered_adoption:
    imputed: Units take up {name} at different times. Its difference is therefore the imputation estimate, which compares treated rows with untreated ones only, and not the coefficient in the table.
    bends: The residuals bend, because the difference after adoption is not the same for every period and adopter, as the formula takes it to be. The imputation estimate allows for that; the coefficients do not.
    no_comparison: Units take up {name} at different times, but no treated row can be compared with untreated ones. The estimate compares late adopters with early ones, and is wrong if the difference grows or fades after adoption.
    too_wide: Units take up {name} at different times, and the model has too many levels besides the units for the imputation estimate. The estimate given compares late adopters with early ones, and is wrong if the difference grows or fades after adoption. Use coarser periods, or absorb fewer effects.

concerns:
  staggered_adoption:
    problem: Adoption came at different times, so the estimate is wrong if the difference grows or fades afterwards.
    next: Compare one wave of adopters at a time with units that had not yet adopted.

common:
  findings:
    staggered_adoption: adoption at different times
  columns:
    since_adoption: Periods since adoption

plots:
  adoption:
    title:
      plain: The difference by time since adoption
      earlier: The adopters were already moving apart before they adopted
      later: No clear difference before adoption, and a clear one after
      neither: No clear difference before adoption, and none that is certain after
    axis: Time since adoption, by {time}
    look: Bars are {confidence:percent} intervals, and the blue line is the average after adoption.
    test:
      within: Before it (grey), the differences are small enough to be chance.
      beyond: The grey points should lie near zero, but a test finds that they do not.
      untested: The periods before adoption could not be tested.
