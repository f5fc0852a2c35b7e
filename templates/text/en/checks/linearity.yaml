trust:
  topics:
    linearity:
      title: Linearity
      why: If the true relation bends where the model does not, predictions are too high in some ranges and too low in others, and a single slope misleads.

checks:
  reset:
    title: Ramsey’s RESET test
    question: Would letting the fit bend improve it by more than chance?
    formula: F = {(SSE − SSE_1) / q // SSE_1 / df_1}
    arithmetic: (ss_gain / df) / (ss_left / df_left)
    legend: The square and cube of the fitted values are added as q extra terms. That lowers SSE to SSE₁, on df₁ degrees of freedom.
    meaning: If the shape were right, {chance} of samples would give an F of {statistic} or more. Uneven spread and related errors also raise F, so the verdict rests on a robust test and on the size of the bend.
  lack_of_fit:
    title: The lack-of-fit test
    question: Does the model miss by more than repeated rows differ among themselves?
    formula: F = {(SSE − SS_pure) / (m − k) // SS_pure / (n − m)}
    arithmetic: (ss_gain / df) / (ss_left / df_left)
    legend: The rows fall into m groups with equal predictors. The pure error is the sum of squares within those groups, which no change of shape could remove.
    meaning: If the shape were right, {chance} of samples would give an F of {statistic} or more. The number of repeats is {df_left:exact}; with few, F varies widely.

findings:
  curvature:
    none: The residuals show no clear bend ({p:p} in a robust test; a warning needs less than {limit:exact}).
    few_rows: A curve would account for {share:percent} of the unexplained variation, but {count} rows are too few to tell that from chance.
    unconfirmed: There are signs of a bend that would account for {share:percent} of the unexplained variation, but a test that allows for uneven spread and stray rows does not confirm it ({p:p}; a warning needs less than {limit:exact}).
    swings: Over {name}, the series strays far from a straight line, in long swings that account for {share:percent} of the unexplained variation. They may be a curve or may be chance. One slope does not describe them, so read the plot of the series.
    slight: The residuals bend slightly. A curve would account for only {share:percent} of the unexplained variation.
    trifling: The residuals follow a curve, which accounts for {share:percent} of the unexplained variation. But the line leaves so little unexplained that this hardly matters for its slope.
    along: The relation with {name} is curved, but the model is straight. A curve would account for {share:percent} of the unexplained variation. One slope cannot describe it, and predictions are too high in some ranges and too low in others. Fit a curve in {name}.
    overall: The residuals follow a curve, which accounts for {share:percent} of the unexplained variation. Predictions are too high in some ranges and too low in others. Try a power, a logarithm or an interaction.
    in_control: The relation with {name} is curved, and a curve would account for {share:percent} of the unexplained variation. Do not read the slope of {name} on its own.
    minor: The residuals follow a mild curve, which accounts for {share:percent} of the unexplained variation and belongs to no one predictor. That matters for predictions more than for the answer.
    logarithms: A few large values hide the pattern in the rest. A straight line accounts for {before:percent} of the variation, and one through the logarithms of both columns for {after:percent} of theirs. Fit the logarithms, which compare in percentages.
  lack_of_fit: Rows with the same predictor values agree better with each other than with the model ({p:p}), so about {share:percent} of the residual variance is misfit and predictions are off at some values. Look for a missing curve, or for something that those rows share.
  bounded_response:
    floor: "{share:percent} of the values of {response} lie exactly at {limit}, a floor. A straight line runs on through it, so its slopes understate the relation among the other rows. Use one model for whether a row is above the floor and another for how far, or use a censored regression."
    cap: "{share:percent} of the values of {response} lie exactly at {limit}, a cap. A straight line runs on through it, so its slopes understate the relation among the other rows. Get the uncapped values, or use a censored regression."
    censored: "{response} looks like a duration, and {column} like a mark of whether it had ended. A duration that had not is only a minimum, so means of it are too low, and differences can be wrong either way. Use a survival model, such as Cox regression, or accept this finding if every duration is complete."
    slight: "{share:percent} of the values of {response} lie exactly at the limit of {limit}. The estimates are averages over those rows and the rest together."
    below:
      one: A prediction of {value} is below {limit}, where no value of {response} lies. The straight line does not hold that far out, so do not use that prediction.
      other: "{count} predictions lie outside what {response} can be; the worst is {value}, below {limit}. The straight line does not hold that far out, so do not use them."
    above:
      one: A prediction of {value} is above {limit}, where no value of {response} lies. The straight line does not hold that far out, so do not use that prediction.
      other: "{count} predictions lie outside what {response} can be; the worst is {value}, above {limit}. The straight line does not hold that far out, so do not use them."

concerns:
  curvature:
    problem: The data bend away from the model, which is least accurate at the highest and lowest values of {outcome}.
    next: Have the analysis rerun with a model that allows for the curve.
    problem_in_detail: The link with {name} is curved in a way that the model misses.
    with_bend:
      problem: "The link with {name} is curved: {bend}."
    bends:
      rise_slows: a steep rise at first, then a slower one
      rise_quickens: a slow rise at first, then a steeper one
      fall_slows: a steep fall at first, then a slower one
      fall_quickens: a slow fall at first, then a steeper one
      levels_after_rise: a rise at first, then little change
      levels_after_fall: a fall at first, then little change
      rise_after_level: little change at first, then a rise
      fall_after_level: little change at first, then a fall
      peak: a rise at first, then a fall
      trough: a fall at first, then a rise
    with_columns: &interaction
      problem: The links with {columns} depend on each other, so the figure for either one is only an average.
      next: Have the analysis rerun with a model that lets {columns} act together.
    swings:
      problem: "{outcome} did change over time, but not along a straight line."
      next: Read the chart period by period, and ask about the stretch that matters to you.
  lack_of_fit:
    problem: The model misses part of the pattern, since rows that are alike are off in the same way.
    next: Have the analysis rerun with a model of another shape.
    with_columns: *interaction
  bounded_response:
    problem: "{subject} exactly {limit} in {share:percent} of cases, which the figures average with the rest."
    next: Treat the figures as averages over all cases, those at {limit} included.
    floor:
      problem: "{subject} exactly {limit} in {share:percent} of cases, and never lower. Such a floor can make differences look smaller than they are."
    cap:
      problem: "{subject} exactly {limit} in {share:percent} of cases, and never higher. Such a ceiling can make differences look smaller than they are."
    censored:
      problem: The file’s column {column} suggests that some cases had not ended when {outcome} was recorded. Their values are then only minimums, which distorts these figures.
      next: If that is so, do not quote these figures, and have a survival analysis made instead.
    below:
      problem: Some predictions are lower than {outcome} can be.
      next: Do not use the predictions that are out of range.
    above:
      problem: Some predictions are higher than {outcome} can be.
      next: Do not use the predictions that are out of range.

common:
  findings:
    curvature: curvature
    lack_of_fit: lack of fit
    bounded_response: floor, cap or cut-off

plots:
  residuals:
    title:
      fine: "Residuals: no clear bend"
      fine_but_uneven: "Residuals: no clear bend, but their spread is uneven"
      fine_but_rows:
        one: "Residuals: no clear bend, but one row stands out"
        other: "Residuals: no clear bend, but some rows stand out"
      inconclusive: "Residuals: too few rows to rule out a bend"
      not_assessed: "Residuals: these data could not show a bend"
      flagged: "Residuals: they hold a pattern that the model misses"
      curvature:
        slight: "Residuals: a slight bend, too small to matter"
        trifling: "Residuals: a bend, but all of them are tiny"
        minor: "Residuals: a mild curve"
        in_control: "Residuals: the model misses a curve in {name}"
        along: "Residuals: the model misses a curve in {name}"
        any: "Residuals: the model misses a curve"
      bounded_response:
        any: "Residuals: they are cut off where the response meets a limit"
      outlier_group:
        any: "Residuals: a group of rows stands apart"
      lack_of_fit:
        any: "Residuals: the model is off at some values"
    look: Residuals, the rows’ misses, should scatter evenly about zero, with no curve or funnel.
    look_yes_no: With a yes or no response the residuals always form two stripes, so look only at their average.
    smoother: A bend counts only where the local average’s band leaves zero.
    envelope: The dashed lines follow the spread.
    off_scale:
      one: The triangle marks a row far off the scale, which the lines leave out.
      other: Triangles mark rows far off the scale, which the lines leave out.
  key:
    envelope: "Spread of {confidence:percent} of rows"
