history:
  # What `regreport history` writes.
  title: "History: {title}"
  runs: Run by run
  count:
    one: There is one run so far.
    other: There are {count} runs.
  question: "{outcome} ({comparison})"
  moved: The estimated difference in {question} was {old} on {first} and {new} on {last}.
  latest:
    failed: "The latest run, on {day}, does not meet: {names}."
    warned: "The latest run, on {day}, warns of: {names}."
  tally:
    failed:
      one: One run failed a criterion.
      other: "{count} runs failed a criterion."
    drifted:
      one: One run warned of drift.
      other: "{count} runs warned of drift."
    relaxed:
      one: The rules were made easier once.
      other: The rules were made easier {count} times.
  columns:
    run: Run
    answer: Estimate (interval)
    changed: What changed
  replaced: Replaced by a later run that day
  no_warning: No warning
  change: "{name}: {old} → {new}"
  more_settings:
    one: one more setting
    other: "{count} more settings"
  software: "other versions of {names}"
  note: The latest run is first, and times are in UTC. Every estimate is for the latest run’s question.
  dash: A dash marks a run that did not make that comparison.
  cut: The table shows the last {shown} of {total} runs; history.html and history.json have them all.
  skipped:
    title: Files that were skipped
    intro:
      one: One file could not be read, so its run is missing here.
      other: "{count} files could not be read, so their runs are missing here."

plots:
  history:
    title:
      answer: The estimated difference in {question}, run by run
      fit: R² was {first:share} in the first run and {last:share} in the latest
    key:
      fine: No warning
      warned: Warning
      failed: Failed
      config: Config changed
      software: Software changed
    axis: Difference
    look: >-
      The bars or the band give each estimate’s confidence interval. Runs share most of their rows, so the estimate should move
      little. Dashed lines mark changes of config, dotted ones of software. A run with a serious finding has no estimate.
    look_fit: A fall means that the model explains less of the variation than it did.
