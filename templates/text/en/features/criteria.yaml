summary:
  criteria:
    pending: "{criterion}: it waits for new rows."
    none_failed: None of the {count} criteria fails.
    all_met:
      one: The criterion is met.
      other: All {count} criteria are met.
    none_met:
      one: The criterion is not met.
      other: None of the {count} criteria is met.
    some_failed:
      one: One of the {total} criteria is not met.
      other: "{count} of the {total} criteria are not met."
    met: Met
    not_met: Not met
    in_doubt: Caution
    named: "{name} ({source})"
    explained: "{criterion}: {facts}."
    bare: "{criterion}."
    rest: The PDF and the HTML report list them all.
    separator: "; "
    absolute: "{quantity}, ignoring its sign,"
    undermined: A problem with the analysis makes this verdict unsafe.
    undefined: "{quantity} cannot be calculated"
    requirement: "{quantity} is {value} (required: {demand})"
    value: "{value} (required: {demand})"
    failure: "Criterion not met: “{name}”"
    missed:
      figure: "Limit missed: {quantity} is {value}, but should be {demand}"
      slope: "Limit missed: about {value} {each}, but it should be {demand}"
    next:
      beyond: Do not count on meeting the limit, as the whole likely range misses it. Change the plan, or have the limit reviewed.
      across: Plan for the limit being missed. Part of the likely range meets it, and part does not.
      more_data: Collect more data before you count on the limit. Part of the likely range meets it, and part does not.
      model: Improve the model or its data before you base a decision on it.
      tell:
        one: Tell whoever set the criterion, and hold back any decision that depends on it.
        other: Tell whoever set the {count} criteria that are not met, and hold back any decision that depends on them.
    inside:
      limit: the likely range ({range}) is inside the limit of {high} either way
      limits: the likely range ({range}) is inside the limits of {low} and {high}
    beyond:
      limit: the likely range ({range}) is not inside the limit of {high} either way
      limits: the likely range ({range}) is not inside the limits of {low} and {high}
    demand:
      below: under {limit}
      at_most: at most {limit}
      above: above {limit}
      at_least: at least {limit}
      equal: exactly {limit}
      unequal: other than {limit}
    estimate:
      estimate: the estimate
      ci_low: the low end of the likely range
      ci_high: the high end of the likely range
      of: "{quantity} for {name}"
      coefficient: the coefficient of {name}
    quantities:
      new_drift: the drift score, which adds up the recent gaps from what was expected,
      new_gap: actual against expected
      r_squared: the share of variation explained
      adj_r_squared: the adjusted share of variation explained
      within_r_squared: the share of variation explained within groups
      cv_rmse: the typical error, as a share of the mean,
      rmse: the typical miss
      sigma: the typical miss
      n: the number of rows
      used: the number of rows
      max_abs_percent_error: the worst standard’s error
      lod: the detection limit
      loq: the quantitation limit
      new_n: the number of new rows
      new_mae: the average miss on new rows
      new_mape: the average miss on new rows, relative to their values,
      new_rmse: the typical miss on new rows
      new_cv_rmse: the typical error on new rows, as a share of their mean,
      new_coverage: the share of new rows within their expected range
      new_bias: expected less actual
      new_relative_bias: expected less actual, relative to the mean,

audit:
  criteria: Criteria

plots:
  criterion:
    title:
      missed: "{quantity} does not meet the requirement"
    look: The black mark is the figure that the criterion tests. It must not lie in the shaded part.
    axis: Estimate and likely range
    estimate: Best estimate
    range: Likely range
    required: "Required: {demand}"
