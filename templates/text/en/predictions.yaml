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
