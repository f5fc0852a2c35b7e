# What page 1 says of a finding, by its code: the `problem` in plain words, and the `next` step.
# A text `_in_detail`, or one under a variant of the finding, is preferred where the finding has its placeholders.
any:
  problem: "The checks found a problem: {finding}."
  next: Read the finding in the full report before you act.
partly_labelled:
  problem: Only some values of a column have labels, so it was read as numbers.
  next: Check whether that column holds amounts or codes.
hidden_rows:
  problem: Rows that are hidden or filtered out in the sheet were read too.
  next: Check whether the hidden rows belong in the analysis.
marker_kept:
  problem: A label that can mean “missing” was read as a real value.
  next: Check whether that label stands for a missing value.
