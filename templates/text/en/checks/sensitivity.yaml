findings:
  means_differ: "A model of the logarithm compares typical values (geometric means). Here the spread varies with {name} too, so the ordinary means tell another story: on the logarithm’s scale, their estimate is {after} ({p_after:p}) instead of {before}. If totals or averages are what matters, as for costs or revenue, go by the means."
  fragile_conclusion:
    errors: The conclusion about {name} depends on the kind of standard errors. Under {estimator} errors, which assume less, {p_before:p} becomes {p_after:p}. Use those errors.
    effective_rows: The estimate for {name} rests mostly on a few rows, so its standard error is itself uncertain. Allowing for that, {p_before:p} becomes {p_after:p}. Treat the conclusion as provisional, and collect more rows like those few.
    rows:
      one: The conclusion about {name} rests on one row. Without row {rows}, the estimate moves from {before} ({p_before:p}) to {after} ({p_after:p}). Check that row, and treat the conclusion as provisional.
      other: The conclusion about {name} rests on a few rows. Without the {count} most influential, the estimate moves from {before} ({p_before:p}) to {after} ({p_after:p}). Check those rows, and treat the conclusion as provisional.
  outlier_group:
    moves: "{count} rows stand apart from the rest together, so each hides the others from the usual checks: {rows}. Without them, the estimate for {name} is {after} instead of {before}. Find out what they have in common, and whether the model is meant for them."
    flips: "{count} rows stand apart from the rest together, and they decide the conclusion: {rows}. Without them, the estimate for {name} is {after} instead of {before}. Find out what they have in common, and whether the model is meant for them."
  shared_trend:
    trend: Both {response} and {name} drift over {column}, and the link between them rests on that drift alone. With a trend in the model, the estimate is {after} instead of {before} ({p_after:p}). Allow for the trend, and read that result instead.
    moves: Both {response} and {name} drift over {column}, and that drift makes much of their link. With a trend in the model, the estimate is {after} instead of {before} ({p_after:p}). Allow for the trend, and read that result instead.
    few_periods: Both {response} and {name} mostly follow {column}, as many unrelated series do. Their few departures from that trend agree (estimate {after}, {p_after:p}), but in so short a series that can be chance. Look for a longer series, or one in which {name} also turns.
    possible_trend: "{name} moves almost in step with {column}, so its link with {response} cannot be told from the passing of time. With a trend in the model, the estimate is {after} instead of {before} ({p_after:p}). Look for data in which it varies apart from the trend."
    wandering: Both {response} and {name} wander over {column} without returning to a stable relation, and unrelated series of that kind often look linked. Their changes from one period to the next do not confirm the link (estimate {after} instead of {before}, {p_after:p}). Analyse those changes instead.
    hides: A drift over {column} hides a link with {name}. With the drift allowed for, the estimate is {after} instead of {before} ({p_after:p}). Allow for it, and read that result instead.
  structural_break:
    moves:
      rises: From {when}, the level of {response} is about {size} higher, in one step, which the model leaves out. With that step in the model, the estimate for {name} is {after} instead of {before}. Find out what happened then, and allow for it.
      falls: From {when}, the level of {response} is about {size} lower, in one step, which the model leaves out. With that step in the model, the estimate for {name} is {after} instead of {before}. Find out what happened then, and allow for it.
    stays:
      rises: From {when}, the level of {response} is about {size} higher, in one step. That hardly moves the answer, but predictions would be off. Find out what happened then.
      falls: From {when}, the level of {response} is about {size} lower, in one step. That hardly moves the answer, but predictions would be off. Find out what happened then.
    recent:
      rises: The last {count} rows, from {when}, lie about {size} above the earlier pattern, so the model may no longer describe the present. Find out what changed.
      falls: The last {count} rows, from {when}, lie about {size} below the earlier pattern, so the model may no longer describe the present. Find out what changed.
  seasonality:
    yearly: The residuals follow the time of year in {column}, which accounts for {share:percent} of the unexplained variation. Estimates are less precise than they could be, and predictions are off in the same seasons every year. Add the season to the model.
    weekly: The residuals follow the day of the week in {column}, which accounts for {share:percent} of the unexplained variation. Estimates are less precise than they could be, and predictions are off on the same days every week. Add the weekday to the model.
    slight: The residuals follow the calendar in {column}, which accounts for {share:percent} of the unexplained variation. Allowing for it hardly moves the answer.
  coded_category: "{column} is fitted as an amount, but its {count} values look like codes: a separate level for each would account for {share:percent} of the unexplained variation. A slope along codes means nothing. Treat it as a category."
  between_groups:
    makes: "The link with {name} rests on differences from one {column} to another, which can have other causes. Comparing only rows with the same {column}, the estimate is {after} instead of {before} ({p_after:p}). If the question is what happens when {name} changes, use that estimate."
    hides: "Differences from one {column} to another hide a link with {name}. Comparing only rows with the same {column}, the estimate is {after} instead of {before} ({p_after:p}). If the question is what happens when {name} changes, use that estimate."
  omitted_column:
    reverses: "The model leaves out {column}. Among rows that are alike in it, the link with {name} goes the other way: the estimate is {after} instead of {before} ({p_after:p}). If {column} came first, add it to the model and use that result. If it is a result of {name} or of {response}, leave it out and accept this finding."
    shrinks: "The model leaves out {column}. Among rows that are alike in it, most of the link with {name} is gone: the estimate is {after} instead of {before} ({p_after:p}). If {column} came first, add it to the model and use that result. If it is a result of {name} or of {response}, leave it out and accept this finding."
    removes: "The model leaves out {column}. Among rows that are alike in it, no clear link with {name} is left: the estimate is {after} instead of {before} ({p_after:p}). If {column} came first, add it to the model and use that result. If it is a result of {name} or of {response}, leave it out and accept this finding."
    grows: "The model leaves out {column}. Among rows that are alike in it, the link with {name} is at least twice as strong: the estimate is {after} instead of {before} ({p_after:p}). That is the better estimate only if {column} came first."
    hides: "The model leaves out {column}. Among rows that are alike in it, the link with {name} is clear: the estimate is {after} instead of {before} ({p_after:p}). That is the better estimate only if {column} came first."
  limited_search:
    columns: "Only {limit} of the file’s unused columns were tried as controls, and {count} went untried. One of those could change the answer. To have them tried, remove from the file the columns that cannot matter."
    curves: "A curve was tried in {limit} of the predictors, the first by name, and {count} went untried."
    targets: "Trends, groups, curves and unused columns were tried on the first {limit} results that the config names, and {count} went untried."
  curvature:
    moves: "The relation with {column} is curved, but the model is straight. With that curve in the model, the estimate for {name} is {after} instead of {before} ({p_after:p}). Fit the curve, and read that result instead."

concerns:
  means_differ:
    problem: The means of {outcome} tell another story than its typical values.
    problem_in_detail: "The averages tell another story: {adjusted} for the mean, against {reported} for the typical value."
    next: Go by the mean if totals matter, and by the typical value if a single case does.
  fragile_conclusion:
    problem: Some conclusions change under another reasonable treatment of the data.
    next: Confirm those conclusions on more data.
    problem_in_detail: The conclusion about {name} is not firm.
  outlier_group:
    problem: A group of {counted} stands apart from the rest, and pulls on the result.
    next: Find out what those rows have in common, and whether they belong here.
    next_in_detail: Find out what rows {rows} have in common, and whether the model is meant for them.
    with_highest:
      problem: The {counted} with the highest values of {highest} do not follow the line of the rest.
      next: The pattern may bend at the highest values of {highest}. If so, have the analysis rerun with a curve; if those rows are cases of another kind, describe them separately.
    with_lowest:
      problem: The {counted} with the lowest values of {lowest} do not follow the line of the rest.
      next: The pattern may bend at the lowest values of {lowest}. If so, have the analysis rerun with a curve; if those rows are cases of another kind, describe them separately.
    with_column:
      next: Those rows differ from the rest in {column}. Have the analysis rerun with that in the model, or for each group apart.
  shared_trend:
    problem: The series drift over time, which can make unrelated things look linked.
    next: Have the analysis rerun on the changes from one period to the next.
    trend:
      problem: "{outcome} and {name} both drift over time, and that alone makes them look linked."
      next: Have the analysis rerun with the trend allowed for.
    moves:
      problem: "{outcome} and {name} both drift over time, which makes their link look larger than it is."
      next: Go by the smaller figure, or have the analysis rerun with the trend in the model.
    few_periods:
      problem: "{outcome} and {name} both move steadily over time, which alone could make them look linked."
      next: Look for a longer series, in which {name} both rises and falls.
    possible_trend:
      problem: The link with {name} cannot be told from the passing of time.
      next: Look for data in which {name} varies apart from the trend.
    hides:
      problem: A drift over time hides a link with {name}.
      next: Have the analysis rerun with the drift allowed for.
  structural_break:
    recent:
      problem: The last {counted} depart from the earlier pattern.
      next: Find out what changed around {when}.
    problem_in_detail: The level shifts suddenly from {when}, which the model ignores.
    next_in_detail: Find out what happened around {when}, and have it allowed for.
    problem: The pattern shifts partway through, so one model does not suit the whole period.
    next: Find out what happened at the shift, and analyse the two periods separately.
  seasonality:
    problem: There is a seasonal pattern that the model leaves out.
    next: Have the analysis rerun with the season in the model.
  coded_category:
    problem: A column that seems to hold codes was treated as an amount.
    next: Have the analysis rerun with that column as categories.
    problem_in_detail: "{column} seems to hold codes, but was treated as an amount."
  between_groups:
    problem: The link between groups of rows is not the one within them.
    next: Have the analysis rerun comparing each group only with itself.
    next_in_detail: To learn what happens when {name} changes, go by the figure for rows with the same {column}.
    makes:
      problem: The link appears from one {column} to another, but not within the same one.
    hides:
      problem: A link appears within each {column}, which the differences between them hide.
      next_in_detail: Quote neither figure yet. Have the analysis rerun with {column} in the model, along with whatever else could explain the link.
  omitted_column:
    problem: Allowing for {column}, which the model leaves out, changes the conclusion about {name}.
    next: If {column} came first and could be a cause of {outcome}, have the analysis rerun with it. If it is just another outcome, leave it out.
    reverses:
      problem: The model leaves out {column}. With it, the link with {name} reverses ({adjusted} instead of {reported}).
    removes:
      problem: The link with {name} is no longer clear once {column} is allowed for ({adjusted} instead of {reported}).
  curvature:
    moves:
      problem: The link with {column} is curved, and allowing for that changes the estimate for {name}.
      problem_in_detail: The link with {column} is curved, and allowing for that changes the estimate for {name} ({adjusted} instead of {reported}).
      when_applied:
        problem: The link with {column} is curved, so predictions run too high at some of its values and too low at others.

common:
  findings:
    fragile_conclusion: fragile conclusion
    outlier_group: group of outliers
    shared_trend: shared trend
    structural_break: structural break
    seasonality: seasonality
    coded_category: code fitted as a number
    between_groups: link only between groups
    omitted_column: column left out
    means_differ: means differ from typical values
    limited_search: search cut short
