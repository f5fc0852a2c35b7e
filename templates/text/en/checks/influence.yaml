trust:
  topics:
    influence:
      title: Influential rows
      why: Misses are squared, so one far row can pull the whole fit. That is a reason to check its record, not to delete it.

checks:
  influence:
    title: Cook’s distance and the studentised residual
    question: How far would the fit move if one row were left out, and how surprising is that row?
    legend: e is the row’s residual and h its leverage, which runs from 0 to 1 and says how unusual its predictors are. D is Cook’s distance. The studentised residual t uses the residual standard error of the fit without that row.
    here: Row {row} has the largest distance.
    unmeasured: "Row {row} has no Cook’s distance: it is so influential that the fit passes through it whatever its value."
    meaning: Row {row} has a Cook’s distance of {distance}, where 1 or more is large, and a leverage of {leverage:share} against an average of {mean}.
    studentized: It lies {size} standard errors from what the other rows predict for it.
    caption: The most influential rows
    undefined: A dash marks a value that is undefined, as when the fit must pass through the row, or the other rows fit exactly.

findings:
  outlier:
    found:
      one: Row {row} lies far from the pattern of the rest. Without it, the estimate for {name} would be {after} instead of {before}, and the unexplained variation {share:percent} smaller. Check how it was recorded.
      other: "{count} rows lie far from the pattern of the rest. Without the farthest, row {row}, the estimate for {name} would be {after} instead of {before}, and the unexplained variation {share:percent} smaller. Check how they were recorded."
    slight:
      one: Row {row} lies unusually far from the fit. It changes the answer little. Check how it was recorded.
      other: "{count} rows lie unusually far from the fit, row {row} the farthest. They change the answer little. Check how they were recorded."
  influential_row:
    none: No row dominates the fit or lies unusually far from it. The largest Cook’s distance is {distance}.
    decides:
      one: Row {rows} lies so far from the others in its predictors that it decides the coefficient of {name} almost alone. If that row is wrong, so is the coefficient. Check it, and collect more data near it.
      other: "{count} rows, including {rows}, lie so far from the others in their predictors that each decides part of the fit almost alone, such as the coefficient of {name}. Check them, and collect more data near them."
    heavy:
      one: Row {rows} has so much weight that the fit passes almost through it, and the coefficient of {name} rests mostly on it. Check that its weight reflects its precision.
      other: "{count} rows, including {rows}, have so much weight that the fit passes almost through each, and coefficients such as that of {name} rest mostly on them. Check that their weights reflect their precision."
    rare_level:
      one: Row {rows} is nearly all the evidence for its level, so the coefficient of {name} rests on that one row. Collect more rows at that level, or merge it with a similar one.
      other: "{count} rows, including {rows}, are each nearly all the evidence for their level, so coefficients such as that of {name} rest on one row. Collect more rows at those levels, or merge similar ones."
    pulls:
      one: "Row {row} pulls the fit strongly: without it, the estimate for {name} would be {after} instead of {before}. Check how it was recorded, and whether the model suits cases like it."
      other: "{count} rows pull the fit strongly. Without the strongest, row {row}, the estimate for {name} would be {after} instead of {before}. Check how they were recorded, and whether the model suits cases like them."
    few_rows: "With only {count} rows, each one counts heavily: without row {row}, the estimate for {name} would be {after} instead of {before}. More rows would steady the estimate."
    far: "No row dominates the fit: the largest Cook’s distance is {distance}. Row {row} lies {t} standard errors from the fit, which is not far enough to make it an outlier."
    sole: Row {rows} alone decides the coefficient of {name}, because all the other rows have the same predictor value. If that row is wrong, so is the coefficient. Collect data at other values.
    noisy: Row {row} lies where the scatter is widest, and counts heavily. Without it, the estimate for {name} would be {after} instead of {before}. The standard errors allow for that.
    elsewhere: Row {row} pulls on the fit, but hardly on the answer. Without it, the estimate for {name} would be {after} instead of {before}. Check how it was recorded.

concerns:
  outlier:
    problem:
      one: "{counted} lies far from the pattern of the rest."
      other: "{counted} lie far from the pattern of the rest."
    problem_in_detail:
      one: Row {row} lies far from the pattern of the rest.
      other: "{counted} lie far from the pattern of the rest, row {row} the farthest."
    next:
      one: Check how the outlying row was recorded. The full report names it.
      other: Check how the outlying rows were recorded. The full report names the farthest.
    next_in_detail: Check how row {row} was recorded.
    of_past_cases:
      problem:
        one: One past case came out far from what the model expects, so a rare miss can be far larger than the average.
        other: "{count} past cases came out far from what the model expects, so a rare miss can be far larger than the average."
      next: Quote the range too, and leave some extra room where a miss would be costly.
    found:
      problem:
        one: The figure for {period} lies far from the usual pattern.
        other: "{count} past figures were far from the usual pattern. The most unusual was that of {period}."
      next: Plan for the whole range, and allow more if a time as unusual as {period} lies ahead.
  influential_row:
    problem: The result leans heavily on very few rows.
    problem_in_detail: The result leans heavily on very few rows, and most on row {row}.
    next: Check how those rows were recorded. If they are right, collect more like them.
    next_in_detail: Check how row {row} was recorded, and whether it belongs here.
    decides:
      next:
        one: Check how row {rows} was recorded. If it is right, collect more like it.
        other: Check how rows {rows} were recorded. If they are right, collect more like them.
    sole:
      problem: One row alone decides the slope.
      next: Collect data at other values of {name}.
    rare_level:
      problem: Some groups by {name} rest on a single row.
      next: Draw no conclusion about those groups without more data.

common:
  findings:
    outlier: outlier
    influential_row: influential row

plots:
  leverage:
    title:
      fine: No row dominates the fit
      inconclusive: With so few rows, each one counts heavily
      not_assessed: The pull of single rows cannot be judged
      flagged: Some of the fit rests on very few rows
      outlier:
        any: At least one row lies far from the rest
      outlier_group:
        any: A group of rows lies far from the rest
      influential_row:
        few_rows: With so few rows, each one counts heavily
        elsewhere: One row pulls on the fit, but hardly on the answer
        noisy: One row counts heavily, where the scatter is widest
    axis: Leverage (unusual predictors)
    look: Rows far to the right and far from zero pull hardest on the fit.
    contours: Cook’s distance measures that pull, and is larger beyond the curves.
    undefined: For at least one row that distance is undefined, because the fit passes through it whatever its value.
  key:
    cook: "Cook’s distance {distance}"
