trust:
  topics:
    independence:
      title: Independence
      why: Rows with related errors carry less information than their number suggests, so classical intervals usually come out too narrow.

checks:
  breusch_godfrey:
    title: The Breusch–Godfrey test
    question: Can a residual be predicted from the one before it?
    formula: BG = n × R^2_aux
    arithmetic: n * r_squared
    legend: This R² comes from regressing each residual on the one before it and on the predictors. BG is compared with a χ² distribution.
    meaning: Neighbouring residuals have a correlation of {autocorrelation:share}. If the errors were independent, {chance} of samples would give a BG of {statistic} or more.

findings:
  serial_correlation:
    none: In the order of {column}, the residuals show no clear link from one row to the next (correlation {correlation:share}).
    weak: In the order of {column}, each residual may be linked to the one before it (correlation {correlation:share}), but the evidence is too weak to act on.
    slight: In the order of {column}, each residual is linked to the one before it (correlation {correlation:share}). The answer’s interval is about wide enough for that.
    later_slight: In the order of {column}, residuals {lag} rows apart are linked (correlation {correlation:share}), though neighbours are not. The answer’s interval is about wide enough for that.
    precaution: In the order of {column}, each residual may be linked to the one before it (correlation {correlation:share}). The standard errors allow for that as a precaution.
    allowed_for: In the order of {column}, each residual is linked to the one before it (correlation {correlation:share}), so the rows hold less information than their number suggests. The standard errors allow for that.
    later_allowed_for: In the order of {column}, residuals {lag} rows apart are linked (correlation {correlation:share}), though neighbours are not. The standard errors allow for that.
    ignored: In the order of {column}, each residual is linked to the one before it (correlation {correlation:share}). The standard errors do not allow for that fully, and the one for {name} should be about {factor} times as large. Use standard errors that allow for it.
    later_ignored: In the order of {column}, residuals {lag} rows apart are linked (correlation {correlation:share}), though neighbours are not. The standard error of {name} should be about {factor} times as large. Use standard errors that allow for it, and look for a cycle of that length.
    file_order: In the order of the file, each residual is linked to the one before it (correlation {correlation:share}), though no column tells the time. If neighbouring rows are close in time or place, the conclusion about {name} does not hold. Name the column that orders or groups the rows.
    file_order_widens: In the order of the file, each residual is linked to the one before it (correlation {correlation:share}), though no column tells the time. If neighbouring rows are close in time or place, the standard error for {name} should be {factor} times as large. Name the column that orders or groups the rows.
    periods: What the rows of one {column} have in common carries over to the next (correlation {correlation:share}). The standard errors do not allow for that, and with it the conclusion about {name} does not hold. Give each period its own level, or analyse the periods’ averages as one series.
  clustered_rows:
    none: "Rows that share a value of these columns are no more alike than other rows, to any degree that matters: {columns}."
    declared: The standard errors allow for any likeness among rows with the same {columns}.
    allowed_for: Rows with the same {column} resemble each other (correlation {correlation:share}), so they count more like {count} groups than like separate rows. The standard errors are clustered by {column} to allow for that.
    precaution: Rows with the same {column} may resemble each other (correlation {correlation:share}), and ignoring that could make the intervals much too narrow. The standard errors are clustered by {column} ({count} groups) as a precaution.
    within_effect: The model gives each {column} its own level, but the residuals still run together within them. The standard errors are clustered by {column} ({count} groups) to allow for that.
    slight: Rows with the same {column} resemble each other. Allowing for that would widen the answer’s interval little or not at all.
    kinds: Rows with the same {column} resemble each other. The link does not rest on differences between those few groups, so the standard errors are not clustered by them.
    ignored: Rows with the same {column} resemble each other, so they count more like {count} groups than like separate rows. The standard errors ignore that, and the one for {name} should be about {factor} times as large. Cluster them by {column}.
    regions: Rows that lie close together by {column} and {north} resemble each other, so they count more like a few regions than like separate rows. The standard errors treat the map as {count} regions to allow for that.
    regions_slight: Rows that lie close together by {column} and {north} resemble each other. Allowing for that would widen the answer’s interval little or not at all.
    regions_ignored: Rows that lie close together by {column} and {north} resemble each other. The standard errors ignore that, and the one for {name} should be about {factor} times as large. Cluster them by region.
  duplicate_rows: "{count} of {total} rows ({share:percent}) are exact copies of other rows, far more than chance would give. A copy adds no evidence, so the intervals should be at least {factor} times as wide. Check whether an export was appended twice or a join repeated rows."

concerns:
  serial_correlation:
    problem: Neighbouring periods tend to be alike, so the likely range may be too narrow.
    next: Have the analysis rerun with a method for data over time.
    file_order:
      problem: Rows that stand next to each other in the file have similar results, perhaps because they are close in time or place. If so, the true range is wider, and may include zero.
      next: If the file is in order of time or place, have the analysis rerun with a column that says so.
    file_order_widens:
      problem: Rows that stand next to each other in the file have similar results, perhaps because they are close in time or place. If so, the true range is much wider.
      next: If the file is in order of time or place, have the analysis rerun with a column that says so.
  clustered_rows:
    problem: Rows that belong together are alike, so they hold less evidence than their number suggests.
    next: Check that the analysis groups the rows as they were collected.
    problem_in_detail: Rows with the same {column} are alike, so they hold less evidence than their number suggests.
    regions_ignored:
      problem: Places close together are alike, so they hold less evidence than their number suggests.
      next: Have the analysis rerun with nearby places grouped into regions.
  duplicate_rows:
    problem: Many rows are exact copies, which makes the result look surer than it is.
    next: Find out why rows are repeated, and rerun with each counted once.

common:
  findings:
    serial_correlation: serial correlation
    clustered_rows: rows that belong together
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
        later_ignored: The residuals repeat in a cycle
        later_allowed_for: The residuals repeat in a cycle
        any: Neighbouring residuals are related
      structural_break: The residuals step to a new level
      seasonality: The residuals follow a calendar pattern
    axis: "In order of {order}"
    look: Independent residuals jump about zero at random. Long runs on one side, waves or a steady zigzag mean that neighbours are related.
