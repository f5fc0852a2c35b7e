validation:
  # How far off the model is on rows that its fit did not see.
  with_percent: "{amount} ({percent})"
  miss:
    leave_one_out: Judging by past cases, a prediction is off by {amount} on average.
    leave_group_out: Judging by past cases, a prediction for a new {group} is off by {amount} on average.
    rolling_origin: In tests on past periods, the model was off by {amount} on average.
  tried:
    leave_one_out: Each of {rows} was predicted by the model fitted to all the others.
    leave_group_out: "{rows} were predicted, each by a model that had seen nothing of its {group}."
    rolling_origin:
      one: The model was fitted at {fits} points in the past, each time to the earlier rows alone, and predicted the next row.
      other: The model was fitted at {fits} points in the past, each time to the earlier rows alone, and predicted up to {count} rows ahead.
  guess:
    mean: guessing the average
    last_value: repeating the last known value
    year_before: repeating the same period of the year before
  benchmark:
    better: "{guess} did better than the model: it was off by {amount}."
    as_good: Simply {guess} did somewhat better (off by {amount}), though that may be chance.
    worse: "{guess} would be off by {amount}."
  yes_or_no: Each outcome is a yes or a no, so even a well-judged chance misses it by much.
  why: A model always looks better on the rows that it was fitted to, so it was tried on rows that it had not seen.
  unpredictable:
    one: One row could not be tried, because the rest hold nothing like it, such as another row of its level.
    other: "{count} rows could not be tried, because the rest hold nothing like them, such as other rows of their level."
  measures:
    caption: How far off the predictions of {outcome} were
    head: On unseen rows
    mae: Average miss (MAE)
    mape: Average miss as a share of the actual value (MAPE)
    rmse: Root mean square miss, which large misses raise more (RMSE)
    coverage: Actual values inside their {confidence} prediction interval
    benchmark: Average miss of {guess}
  lesson:
    title: The miss on unseen rows
    question: How far off would the model be on a row that it has not seen?
    legend: "y is a row’s actual value, and m the number of predictions. {how} MAE₀ is the same for a guess that needs no model."
    leave_one_out: The prediction ŷ comes from the fit without that row. No refit is needed, since its miss is the residual e, enlarged by the row’s leverage h.
    leave_group_out: The prediction ŷ comes from the fit without that row’s whole group, since rows of one group give each other away.
    rolling_origin: The prediction ŷ comes from a fit to earlier rows alone, since later ones would give the answer away.
    transformed: Both y and ŷ are converted back to {outcome} before the miss is measured.
    sampled: Each row counts by its sampling weight, scaled to average 1.
    meaning: Expect a new prediction to be off by about {amount}; some will be off by much more.
    caution: That holds only for new rows that are like these, and is too hopeful if the formula was chosen by trying many.
  change:
    same: The average miss on unseen rows is still {new}.
    moved: The average miss on unseen rows went from {old} to {new}.
    other_method: The average miss on unseen rows was {old} and is {new}, but they were left out in another way.
  cut_off: Ranges are cut off at zero, since no value in the data is negative.
  chances: A prediction is the share of such cases that are expected to be a yes.

summary:
  criteria:
    quantities:
      unseen_n: the number of unseen rows tried
      unseen_mae: the average miss on unseen rows
      unseen_mape: the average miss on unseen rows, relative to their values,
      unseen_rmse: the root mean square miss on unseen rows
      unseen_coverage: the share of unseen rows within their expected range
      unseen_benchmark_mae: the average miss of a simple guess
      predicted_r_squared: the share of variation explained on unseen rows

common:
  sections:
    validation: How far off are the predictions?

plots:
  validation:
    title:
      miss: On rows it had not seen, the model was off by {amount} on average
      worse: On rows it had not seen, the model did worse than a simple guess
      shares: Actual rates against the predicted ones, on rows that the model had not seen
    look_shares: Each dot is a tenth of the rows, grouped by their predicted chance. On the line, the chances came true.
    look: Each dot is a row, predicted without it. The closer to the line, the better the prediction.
