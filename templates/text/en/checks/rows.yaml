findings:
  missing_rows:
    comparison: "The comparison with {models} cost the main model {count} of {total} rows ({share:percent}), which lack {columns}. Every model is fitted to the same rows, so the answer rests on the rest. To use them all, run it without that comparison too."
    few:
      one: One of {total} rows was left out for a missing value in {columns}. Fill it in if the value can be found.
      other: "{count} of {total} rows ({share:percent}) were left out for missing values in {columns}. That matters only if they differ from the rest, so check why the values are missing."
    many:
      one: One of {total} rows ({share:percent}) was left out for a missing value in {columns}, so the results describe the complete rows only. Fill it in if the value can be found.
      other: "{count} of {total} rows ({share:percent}) were left out for missing values in {columns}. The results may not hold for rows like them. Find out why the values are missing."
  uneven_loss:
    groups:
      higher: The value of {response} is missing for {most:percent} of the rows where {name} is {level}, against {fewest:percent} where it is {other} ({p:p}). To change the conclusion, the lost rows would have to average {gap} higher than similar rows that were kept (on the modelled scale; {sds} times the residual standard error). Find out why they are missing.
      lower: The value of {response} is missing for {most:percent} of the rows where {name} is {level}, against {fewest:percent} where it is {other} ({p:p}). To change the conclusion, the lost rows would have to average {gap} lower than similar rows that were kept (on the modelled scale; {sds} times the residual standard error). Find out why they are missing.
    values:
      higher: The value of {response} is missing for {count} of {total} rows, more often at some values of {name} than at others ({p:p}). To change the conclusion, the lost rows would have to average {gap} higher than similar rows that were kept (on the modelled scale; {sds} times the residual standard error). Find out why they are missing.
      lower: The value of {response} is missing for {count} of {total} rows, more often at some values of {name} than at others ({p:p}). To change the conclusion, the lost rows would have to average {gap} lower than similar rows that were kept (on the modelled scale; {sds} times the residual standard error). Find out why they are missing.
    size: The value of {response} is missing for {count} of {total} rows, more often at some values of {name} than at others ({p:p}). That could change the size of the answer, though not the conclusion. Find out why they are missing.
    slight: The value of {response} is missing for {count} of {total} rows, more often at some values of {name} than at others ({p:p}). Even if they differed greatly from the rest, the conclusion and most of the estimate would stand.
  where_undecided:
    one: One row was left out because the row filter needs {column}, which is missing there. Fill it in if the row belongs in the analysis.
    other: "{count} rows were left out because the row filter needs {column}, which is missing there. Fill it in if they belong in the analysis."
  zero_weight:
    one: One row was left out because its weight, from {column}, is zero. Check that this is intended.
    other: "{count} rows were left out because their weight, from {column}, is zero. Check that this is intended."
  unmatched_label: The row filter mentions “{label}”, but no row has that label in {column}, so it may keep the wrong rows. Check the spelling.
  date_as_days: "{column} holds dates, which the model counts in days since {origin}. Read its coefficient as a change per day."
  order_gaps:
    one: The order in {column} has a gap after row {row}. The rows on either side are treated as neighbours, so check that nothing is missing there.
    other: The order in {column} has {count} gaps, the first after row {row}. The rows on either side of a gap are treated as neighbours, so check that nothing is missing there.
  unused_levels:
    one: The level {levels} of {column} has no rows in this fit, so it gets no coefficient. Read the other levels against {reference}.
    other: The levels {levels} of {column} have no rows in this fit, so they get no coefficient. Read the other levels against {reference}.
  aliased:
    absorbed:
      one: "{names} follows exactly from the fixed effects and the other terms, so it has no coefficient of its own. It is still allowed for."
      other: "{names} follow exactly from the fixed effects and the other terms, so they have no coefficients of their own. They are still allowed for."
    one_level: "{column} is {level} in every row used, so it gets no coefficient. To compare its levels, include rows with other values."
    empty:
      one: "{names} is zero in every row used, so it has no coefficient. To estimate it, collect rows in which it occurs."
      other: "{names} are zero in every row used, so they have no coefficient. To estimate them, collect rows in which they occur."
    redundant:
      one: "{names} can be calculated exactly from {others}, so it was dropped and their coefficients include its share. Check that the formula does not name the same thing twice."
      other: "{names} can be calculated exactly from {others}, so they were dropped and the remaining coefficients include their share. Check that the formula does not name the same thing twice."
  perfect_fit: "The fit is perfect: the model reproduces every row exactly, so there are no tests or intervals. Check whether the values of {response} were calculated from the predictors."
  no_intercept: The model has no intercept, so R² is measured from zero, which usually makes it much higher. Do not compare it with the R² of a model that has an intercept.
  binary_response: The response is yes or no, so a fitted value is a probability, though it can stray below 0 or above 1. Read differences in percentage points; prediction intervals do not apply.
  few_clusters: "{column} has only {count} clusters, too few to measure the uncertainty well, so the intervals may be too narrow. Treat a borderline result as unclear, or collect more clusters."
  single_cluster: "Each of these lies within a single cluster of {column}, so its clustered standard error is far too small: {names}. Do not rely on the intervals or p-values of comparisons that involve them."
  undefined_errors: Too few rows or clusters bear on {names} to give a standard error, so there is no test or interval. Collect more, or merge rare levels.

concerns:
  missing_rows:
    problem: "{so_many} of {all_rows} were left out, for missing values in {columns}. They may differ from the rest."
    next: Find out why the values are missing.
    comparison:
      problem: "Comparing with other models cost {count} of {total} rows, which lack a value that only those models need."
      next: Run it without the comparison too, to use those rows.
  uneven_loss:
    problem: "{subject} missing for {so_many} of {all_rows}, more often at some values of {name} than at others. That could change the size of the answer."
    next: Find out why those values are missing, and recover some if you can.
    groups:
      higher:
        problem: "{subject} missing for {most:percent} where {name} is {level}, against {fewest:percent} where it is {other}. If the lost rows averaged {difference} higher than the rest, the conclusion would change."
      lower:
        problem: "{subject} missing for {most:percent} where {name} is {level}, against {fewest:percent} where it is {other}. If the lost rows averaged {difference} lower than the rest, the conclusion would change."
    values:
      higher:
        problem: "{subject} missing for {so_many} of {all_rows}, more often at some values of {name} than at others. If the lost rows averaged {difference} higher than the rest, the conclusion would change."
      lower:
        problem: "{subject} missing for {so_many} of {all_rows}, more often at some values of {name} than at others. If the lost rows averaged {difference} lower than the rest, the conclusion would change."
  unused_levels:
    problem: The group chosen for comparison has no rows here, so another takes its place.
    next: Check that the group now used for comparison suits the question.
  aliased:
    problem: Part of the model could not be estimated from these data.
    next: Check that the model asks what you meant it to.
  perfect_fit:
    problem: A perfect fit usually means that {outcome} was calculated from the predictors.
    next: Check how {outcome} was obtained.
  few_clusters:
    problem: The rows come from only a few groups, so the margins of error may be too narrow.
    next: Allow a wider margin, or collect data from more groups.
  single_cluster:
    problem: A comparison rests on one group alone, so its margin of error is far too narrow.
    next: Collect data from more groups on both sides of the comparison.
  undefined_errors:
    problem: Some results rest on too few rows to have a margin of error.
    next: Draw no conclusion from those results without more data.

common:
  findings:
    missing_rows: rows lost to missing values
    uneven_loss: uneven loss of rows
    unused_levels: reference level without rows
    aliased: dropped terms
    perfect_fit: perfect fit
    few_clusters: few clusters
    single_cluster: comparison within one cluster
    undefined_errors: undefined standard errors
