summary:
  predicted:
    above: "{outcome} ran {gap} above what the model expected"
    below: "{outcome} ran {gap} below what the model expected"
    averages: Over the {rows} compared, it averaged {actual} against an expected {expected}.
    typically: That is the typical gap over the {rows} compared.
    shifted: The gap is more than chance would explain.
    chance: A gap of this size could be chance.
    outside:
      none: None of the {rows} fell outside the expected range.
      some: "{outside} of {rows} fell outside the expected range."
      all: Every one fell outside the expected range.
    each_off_by: A single prediction was off by {amount} on average.
    model: The model.
    one: "{subject} expected to be about {amount}"
    cases: {one: one case, other: "{count} cases"}
    range: "{subject} expected to be about {low} for the lowest of the {rows}, and {high} for the highest"
    ends: "{subject} expected to be lowest for {lowest}, at about {low}, and highest for {highest}, at about {high}"
    each: "{subject} expected to be about {each}"
    of_case: "{amount} for {name}"
    along: "{subject} expected to be about {low} where {variable} is {lowest}, and {high} where it is {highest}"
    alike: "{subject} expected to be about {low} for each of the {rows}"
    off_by: Predictions of {outcome} are off by {amount} on average
    loses: The model predicts {outcome} less well than a simple guess does
    fitted:
      all: predictions.csv holds the {rows} that the model was fitted to; those come closer than new ones will.
      some: The file also holds {rows} that the model was fitted to, marked in predictions.csv.
    unpredicted: "{rows} could not be predicted; predictions.csv says why."
    head:
      case: Case
      expected: Expected
      range: Likely range
    dagger: † Unlike any case in the data.
    dagger_named: † Outside the range of the data in {names}.
    case: Details.
    shared: "The same for all: {point}."
    also: They also differ in {names}.
    rough: The details given leave much unexplained, so a single case can come out far from its prediction.
    rough_next: Take the expected figure as a starting point, and adjust it for what the data leave out.
    in_file: Each is in predictions.csv, with its likely range.
    in_line: On average, {outcome} came within 1% of what the model expected
  prediction:
    lead: Prediction.
    expected: For {point}, expect about {amount}.
    one_row: Likely between {low} and {high}.
    mean: The average of such cases is likely between {low} and {high}.
    beyond: This lies beyond the data.

predictions:
  # Predictions for new rows.
  intro: A prediction has two intervals. The confidence interval is for the average of many rows with the stated values. The prediction interval is for one new row, and is wider.
  median_of_log: "The model predicts {response}. Converted back to {outcome}, a prediction is a median (the geometric mean), not a mean: if the errors are symmetric, half of such rows lie above it, and their mean is higher."
  median: "The model predicts {response}. Converted back to {outcome}, a prediction is a median, not a mean: if the errors are symmetric, half of such rows lie above it."
  dagger: "† marks an extrapolation beyond the data, where the intervals may be far too narrow."
  first_rows: The table shows the first {shown} of {total}.

  caption:
    mean: Predicted mean of {outcome}
    median: Predicted median of {outcome}

  no_interval:
    perfect_fit: The fit is exact, so there are no intervals.
    weight_unknown: A prediction interval needs the new row’s weight; a dash marks where that is not known.

  file:
    title: Predictions for a file
    rows:
      one: The one row of {name} is in predictions.csv, with its prediction.
      other: The {count} rows of {name} are in predictions.csv, with their predictions.
    fitted:
      one: One of them is a row that the model was fitted to, so its prediction is no test of the model.
      other: "{count} of them are rows that the model was fitted to, so their predictions are no test of the model."

  obstacle:
    caption: Rows without a prediction
    head: Why
    missing: "{column} is missing."
    unreadable: "{column} is “{cell}”, which cannot be read."
    undefined: The formula is undefined for this value of {column}.
    new_level: "{column} is “{cell}”, which no fitted row has."
    new_combination: The fitted rows have no such combination of values.

  accuracy:
    rmse: A prediction typically misses by {rmse} (out-of-sample RMSE).
    relative: That is {share:percent} of the new rows’ mean outcome.
    with_share: "{amount} ({share:percent})"
    above:
      one: The one new row whose outcome is known lies {gap} above its prediction.
      other: The {count} new rows whose outcome is known lie {gap} above their predictions on average.
    below:
      one: The one new row whose outcome is known lies {gap} below its prediction.
      other: The {count} new rows whose outcome is known lie {gap} below their predictions on average.
    level:
      one: The one new row whose outcome is known is predicted exactly.
      other: The {count} new rows whose outcome is known match their predictions on average.
    coverage:
      one: "{count} of {total} outcomes lies within its {confidence} prediction interval."
      other: "{count} of {total} outcomes lie within their {confidence} prediction intervals."
  outside: "Outside the observed range: {variables}."
  lesson:
    title: The margins of a prediction
    question: How far from the prediction could the true average lie, and how far one new row?
    legend: SE(ŷ) is the uncertainty in the fit, which grows with distance from the middle of the data. s is the scatter of single rows about it.
    here: The first prediction of {response} is ŷ = {estimate}.
    mean: The average of such rows probably lies within {margin} of the prediction, and more data would narrow that.
    row: One new row probably lies within {margin} of it, and no amount of data removes its own scatter.
    own_df: The two margins use different values of t, because this prediction has its own degrees of freedom ({df}), while the scatter s is measured on all the clusters.

findings:
  extrapolation:
    one: "1 of {total} predictions is an extrapolation: the data hold nothing like it. The pattern may not hold there, and the interval does not allow for that. Treat it as a rough guide."
    other: "{count} of {total} predictions are extrapolations: the data hold nothing like them. The pattern may not hold there, and the intervals do not allow for that. Treat them as a rough guide."
  unpredicted_rows:
    cells:
      one: One row of {file} has no prediction, because of its value of {columns}. predictions.csv says what is wrong with it.
      other: "{count} rows of {file} have no prediction, because of cells such as those in {columns}. predictions.csv says what is wrong with each."
    combination:
      one: One row of {file} has no prediction, because the fitted rows have no such combination of values.
      other: "{count} rows of {file} have no prediction, because the fitted rows have no such combination of values."
  unpredicted_totals:
    one: One row of {file} is a total of the others, so it has no prediction. Add up the predictions if you need their total.
    other: "{count} rows of {file} are totals of the others, so they have no prediction. Add up the predictions if you need their total."
  poor_coverage: Only {coverage:percent} of the outcomes in {file} fall inside their {confidence:percent} prediction intervals, so the model does not describe the new rows. Find out what has changed.

concerns:
  extrapolation:
    problem:
      one: "1 of {total} predictions lies beyond the data, where the pattern may not hold."
      other: "{count} of {total} predictions lie beyond the data, where the pattern may not hold."
    with_columns:
      problem:
        one: "1 of {total} predictions is less certain, since its {columns} lies outside the range of the past data."
        other: "{count} of {total} predictions are less certain, since their values of {columns} lie outside the range of the past data."
    next:
      one: Treat the prediction beyond the data as a rough guess.
      other: Treat the predictions beyond the data as rough guesses.
  unpredicted_rows:
    problem: Some rows could not be predicted.
    next: Mend the cells that predictions.csv names, if those predictions are needed.
  poor_coverage:
    problem: The new rows do not behave like those that the model was built on.
    next: Find out what has changed since the model’s own period.

common:
  findings:
    extrapolation: extrapolation
    unpredicted_rows: rows without a prediction
    poor_coverage: poor interval coverage
  sections:
    predictions: Predictions

plots:
  predicted:
    title:
      plain: "Actual against expected values"
      along: The prediction is highest where {variable} is {high}
      ends: "The prediction is highest for {high}, and lowest for {low}"
      pair: "The prediction is higher for {high} than for {low}"
      close: The predictions differ by less than the average miss
      inside: Every actual value lies in its expected range
      above:
        one: "One of {total} actual values lies above its expected range"
        other: "{count} of {total} actual values lie above their expected range"
      below:
        one: "One of {total} actual values lies below its expected range"
        other: "{count} of {total} actual values lie below their expected range"
      outside: "{count} of {total} actual values lie outside their expected range"
      high:
        one: "One of {total} actual values lies above what was expected"
        other: "{count} of {total} actual values lie above what was expected"
      low:
        one: "One of {total} actual values lies below what was expected"
        other: "{count} of {total} actual values lie below what was expected"
      coverage: "{share:percent} of actual values lie in their expected range"
      asked: The prediction of {amount}, among past cases
    look: If nothing has changed, they scatter about the squares, inside the bars.
    look_forecast: Each bar is the range in which that value is likely to fall.
    look_scattered: If nothing has changed, dots lie evenly about the line.
    look_asked: Each grey dot is a past case, with its actual value plotted against the expected one.
    rows: Row of the file
  key:
    expected: Expected
    expected_range: "{confidence:percent} range"
    actual: Actual
    outside: Actual, out of range
    as_expected: As expected
