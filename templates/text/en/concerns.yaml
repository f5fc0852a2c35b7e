# What page 1 says of a finding, by its code: the `problem` in plain words, and the `next` step.
# A text `_in_detail`, or one under a variant of the finding, is preferred where the finding has its placeholders.
any:
  problem: "The checks found a problem: {finding}."
  next: Read the finding in the full report before you act.
pre_trend:
  problem: The groups were already moving apart before the change.
  next: Look for a comparison group that moved alike beforehand.
fragile_conclusion:
  problem: Some conclusions change under another reasonable treatment of the data.
  next: Confirm those conclusions on more data.
  problem_in_detail: The conclusion about {name} is not firm.
extrapolation:
  problem:
    one: "1 of {total} predictions lies beyond the data, where the pattern may not hold."
    other: "{count} of {total} predictions lie beyond the data, where the pattern may not hold."
  next:
    one: Treat the prediction beyond the data as a rough guess.
    other: Treat the predictions beyond the data as rough guesses.
unpredicted_rows:
  problem: Some rows to predict lack a value, and have no prediction.
  next: Fill in the missing values if those predictions are needed.
poor_coverage:
  problem: The new rows do not behave like those that the model was built on.
  next: Find out what has changed since the model’s own period.
drift:
  lasting:
    above:
      problem: Over the last {runs} runs, new rows have tended to lie above the model.
    below:
      problem: Over the last {runs} runs, new rows have tended to lie below the model.
  standing:
    problem: The latest rows departed from the model, and none has been checked since.
  problem: The rows added since last time depart from the earlier model.
  next: Find out what has changed, and whether the model should allow for it.
calibration_error:
  problem: Some standards read back far from their known values.
  next: Recalibrate before reporting results near those standards.
  problem_in_detail: The standard at {nominal:exact} reads back {error:percent} off.
unknown_out_of_range:
  problem: Some samples lie outside the range that can be measured.
  next: Dilute or concentrate the samples out of range, and measure them again.
uncertain_slope:
  problem: The line is too uncertain to read samples from.
  next: Measure more standards, over a wider range.
partly_labelled:
  problem: Only some values of a column have labels, so it was read as numbers.
  next: Check whether that column holds amounts or codes.
marker_kept:
  problem: A label that can mean “missing” was read as a real value.
  next: Check whether that label stands for a missing value.
unlabelled_total:
  problem: A row that adds up the others was taken for a total and left out.
  next: Check that the row left out is a total.
named_like_total:
  problem: A row that is named like a total was kept as data.
  next: Check whether that row is a total.
