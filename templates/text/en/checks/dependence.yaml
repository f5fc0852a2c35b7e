trust:
  topics:
    independence:
      title: Independence
      asks: Are the rows’ errors unrelated to each other?
      why: Rows with related errors carry less information than their number suggests, so classical intervals usually come out too narrow.

checks:
  durbin_watson:
    title: The Durbin–Watson statistic
    name: The Durbin–Watson statistic
    question: Does each residual resemble the one before it?
    formula: d = {Σ (e_t − e_{t−1})^2 // Σ e^2}
    arithmetic: ss_differences / ss
    legend: t counts the rows in time order.
    meaning: Here d is {statistic}. Independent errors give about 2; towards 0, neighbours resemble each other, and towards 4 they alternate.
  breusch_godfrey:
    title: The Breusch–Godfrey test
    name: The Breusch–Godfrey test
    question: Can a residual be predicted from the one before it?
    formula: BG = n × R^2_aux
    arithmetic: n * r_squared
    legend: This R² comes from regressing each residual on the one before it and on the predictors. BG is compared with a χ² distribution.
    meaning: Neighbouring residuals have a correlation of {autocorrelation:share}. If the errors were independent, {chance} of samples would give a BG of {statistic} or more.

findings:
  serial_correlation:
    none: In the order of {column}, the residuals show no clear link from one row to the next (correlation {correlation:share}).
    weak: In the order of {column}, each residual may be linked to the one before it (correlation {correlation:share}), but the evidence is too weak to act on.
    slight: In the order of {column}, each residual is linked to the one before it (correlation {correlation:share}). The answer’s interval is about wide enough for that, so nothing needs doing.
    later_slight: In the order of {column}, residuals {lag} rows apart are linked (correlation {correlation:share}), though neighbours are not. The answer’s interval is about wide enough for that, so nothing needs doing.
    precaution: In the order of {column}, each residual may be linked to the one before it (correlation {correlation:share}). The standard errors allow for that as a precaution.
    allowed_for: In the order of {column}, each residual is linked to the one before it (correlation {correlation:share}), so the rows hold less information than their number suggests. The standard errors allow for that.
    later_allowed_for: In the order of {column}, residuals {lag} rows apart are linked (correlation {correlation:share}), though neighbours are not. The standard errors allow for that.
    ignored: In the order of {column}, each residual is linked to the one before it (correlation {correlation:share}). The declared standard errors do not allow for that fully, and should be about {factor} times as large. Use ones that do.
    later: In the order of {column}, residuals {lag} rows apart are linked (correlation {correlation:share}), though neighbours are not. The standard errors should be about {factor} times as large. Use ones that allow for it, and look for a cycle of that length.
    file_order: In the order of the file, each residual is linked to the one before it (correlation {correlation:share}), though no column tells the time. If neighbouring rows are close in time or place, the conclusion about {name} does not hold. Name the column that orders or groups the rows.
    periods: What the rows of one {column} have in common carries over to the next (correlation {correlation:share}). The standard errors do not allow for that, and with it the conclusion about {name} does not hold. Give each period its own level, or analyse the periods’ averages as one series.
    wandering: In the order of {column}, the series wanders without returning to its trend line, and its changes show no steady drift. Such a series often seems to trend by chance. Do not carry the trend forward.
  clustered_rows:
    none: "Rows that share a value of these columns are no more alike than other rows, to any degree that matters: {columns}."
    declared: The standard errors allow for any likeness among rows with the same {columns}.
    allowed_for: Rows with the same {column} resemble each other (correlation {correlation:share}), so the evidence is nearer to {count} groups than to separate rows. The standard errors are clustered by {column} to allow for that.
    precaution: Rows with the same {column} may resemble each other (correlation {correlation:share}), and ignoring that could make the intervals much too narrow. The standard errors are clustered by {column} ({count} groups) as a precaution.
    within_effect: The model gives each {column} its own level, but the residuals still run together within them. The standard errors are clustered by {column} ({count} groups) to allow for that.
    slight: Rows with the same {column} resemble each other. Allowing for that would widen the answer’s interval little or not at all, so nothing needs doing.
    ignored: Rows with the same {column} resemble each other, so the evidence is nearer to {count} groups than to separate rows. The declared standard errors ignore that, and should be about {factor} times as large. Cluster them by {column}.
  between_groups: "The link with {name} rests on differences from one {column} to another, which can have other causes. Comparing only rows with the same {column}, the estimate is {after} instead of {before} ({p:p}). If the question is what happens when {name} changes, go by that one."
  shared_trend:
    trend: Both the response and {name} drift over {column}, and that is all the link between them rests on. With a trend in the model, the estimate is {after} instead of {before} ({p:p}). Allow for the trend, and read that result instead.
    possible_trend: "{name} moves almost in step with {column}, so its link with the response cannot be told from the passing of time. With a trend in the model, the estimate is {after} instead of {before} ({p:p}). Look for data in which it varies apart from the trend."
    wandering: Both the response and {name} wander over {column} without returning to a stable relation, and unrelated series of that kind often look linked. Their changes from one period to the next do not confirm the link (estimate {after} instead of {before}, {p:p}). Analyse those changes instead.
  structural_break:
    moves:
      rises: At {column} {when}, the response rises by about {size} at a stroke, which the model does not know. With that step in the model, the estimate for {name} is {after} instead of {before}. Find out what happened then, and allow for it.
      falls: At {column} {when}, the response falls by about {size} at a stroke, which the model does not know. With that step in the model, the estimate for {name} is {after} instead of {before}. Find out what happened then, and allow for it.
    stays:
      rises: At {column} {when}, the response rises by about {size} at a stroke. That hardly moves the answer, but predictions would be off. Find out what happened then.
      falls: At {column} {when}, the response falls by about {size} at a stroke. That hardly moves the answer, but predictions would be off. Find out what happened then.
    recent:
      rises: The last {count} rows, from {column} {when}, lie about {size} above the earlier pattern, so the model may no longer describe the present. Find out what changed.
      falls: The last {count} rows, from {column} {when}, lie about {size} below the earlier pattern, so the model may no longer describe the present. Find out what changed.
  seasonality:
    yearly: The residuals follow the time of year in {column}, which accounts for {share:percent} of the unexplained variation. Estimates are less precise than they could be, and predictions are off in the same seasons every year. Add the season to the model.
    weekly: The residuals follow the day of the week in {column}, which accounts for {share:percent} of the unexplained variation. Estimates are less precise than they could be, and predictions are off on the same days every week. Add the weekday to the model.
    slight: The residuals follow the calendar in {column}, which accounts for {share:percent} of the unexplained variation. Allowing for it hardly moves the answer.
  duplicate_rows: "{count} of {total} rows ({share:percent}) are exact copies of other rows, far more than chance would give. A copy adds no evidence, so the intervals should be at least {factor} times as wide. Check whether an export was appended twice or a join repeated rows."

concerns:
  serial_correlation:
    problem: Each period’s miss carries over to the next, so the margins of error may be wrong.
    next: Have the analysis rerun with a method for data over time.
    persistent:
      problem: The data drift over time in long runs, so an apparent link may be an illusion.
      next: Have the analysis rerun on the changes from one period to the next.
    file_order:
      problem: Neighbouring rows are alike, so they may hold too little evidence for this result.
      next: Find out how the rows are ordered, and have that allowed for.
    wandering:
      problem: The series wanders, so its trend may be chance.
      next: Do not carry the trend forward.
  clustered_rows:
    problem: Rows that belong together are alike, so they hold less evidence than their number suggests.
    next: Check that the analysis groups the rows as they were collected.
    problem_in_detail: Rows with the same {column} are alike, so they hold less evidence than their number suggests.
  between_groups:
    problem: The link appears between groups of rows, but not within them.
    next: Have the analysis rerun comparing each group only with itself.
    problem_in_detail: The link appears from one {column} to another, but not within the same one.
  shared_trend:
    problem: The series drift over time, which can make unrelated things look linked.
    next: Have the analysis rerun on the changes from one period to the next.
    trend:
      problem: "{outcome} and {name} both drift over time, and that alone makes them look linked."
      next: Have the analysis rerun with the trend allowed for.
    possible_trend:
      problem: The link with {name} cannot be told from the passing of time.
      next: Look for data in which {name} varies apart from the trend.
  structural_break:
    recent:
      problem: The last {counted} depart from the earlier pattern.
      next: Find out what changed at {when}.
    problem_in_detail: The level shifts at a stroke at {when}, which the model ignores.
    next_in_detail: Find out what happened at {when}, and have it allowed for.
    problem: The pattern shifts partway through, so one model does not suit the whole period.
    next: Find out what happened at the shift, and analyse the two periods apart.
  seasonality:
    problem: There is a seasonal pattern that the model leaves out.
    next: Have the analysis rerun with the season in the model.
  duplicate_rows:
    problem: Many rows are exact copies, which makes the result look surer than it is.
    next: Find out why rows are repeated, and rerun with each counted once.

common:
  findings:
    serial_correlation: serial correlation
    clustered_rows: rows that belong together
    between_groups: link only between groups
    shared_trend: shared trend
    structural_break: structural break
    seasonality: seasonality
    duplicate_rows: duplicate rows

plots:
  in_order:
    title:
      fine: In time order, the residuals show no clear pattern
      inconclusive: Too few rows to tell whether neighbouring residuals are related
      not_assessed: The residuals in time order could not be tested for a pattern
      serial_correlation:
        slight: Neighbouring residuals are slightly related
        later_slight: Residuals some rows apart are slightly related
        precaution: Neighbouring residuals may be related
        wandering: The residuals drift in long runs
        later: The residuals repeat in a cycle
        later_allowed_for: The residuals repeat in a cycle
        any: Neighbouring residuals are related
      structural_break: The residuals step to a new level
      seasonality: The residuals follow a calendar pattern
    axis: "In order of {order}"
    look: Independent residuals jump about zero at random. Long runs on one side, waves or a steady zigzag mean that neighbours are related.
