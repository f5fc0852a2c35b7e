history:
  # What `regreport history` writes.
  title: "History: {title}"
  runs: Run by run
  news:
    failing:
      latest: The latest run fails
      since: Failing since {when}
    drifting:
      latest: The latest rows depart from the model
      since: New rows have departed from the model since {when}
    recovered:
      latest: The latest run passes again
    eased:
      latest: The latest run passes, after the rules were made easier
      since: Passing since {when}, after the rules were made easier
    estimate: "{question}: {estimate} in the latest run"
    miss: The latest model misses by {amount} on average
    worse: The latest model misses by {amount} on average, which is more than a simple guess does
    leads:
      one: "The strongest link in the latest run is with {names}"
      other: "The strongest links in the latest run are with {names}"
    nothing_fails: Nothing fails in the latest run
  when:
    first_run: the first run
    day: "{day} {month}"
    month: "{month}"
    year: "{month} {year}"
  overview:
    failing: "Failing in the latest run: {names}"
    warned: "Nothing fails, but there are warnings: {names}"
    quiet: Nothing fails in the latest runs
  streak: The last {count} of {total} runs failed, the first of them on {day}.
  departure:
    above: In the runs since {day}, new values of {outcome} have averaged {amount} more than expected.
    below: In the runs since {day}, new values of {outcome} have averaged {amount} less than expected.
  no_leader: No predictor clearly leads
  largest:
    always: The largest share has gone to {name} in every run, and is now {share}.
    since: The largest share, now {share}, has gone to {name} since {day}. Before that it went to {earlier}.
  miss_moved: The average miss was {old} on {first} and {new} on {last}.
  count:
    one: There is one run so far.
    other: There are {count} runs.
  question: "{outcome} ({comparison})"
  moved: The estimated difference in {question} was {old} on {first} and {new} on {last}.
  latest:
    warned: "The latest run, on {day}, warns of {names}."
  tally:
    failed:
      one: One earlier run failed.
      other: "{count} earlier runs failed."
    drifted:
      one: One earlier run warned of drift.
      other: "{count} earlier runs warned of drift."
    relaxed:
      one: The rules were made easier once.
      other: The rules were made easier {count} times.
  columns:
    run: Run
    answer: Estimate (interval)
    miss: Average miss
    leader: Strongest link
    changed: What changed
    group: Group
    outcome: Outcome
    news: Latest news
  replaced: Replaced by a later run that day
  no_warning: No warning
  change: "{name}: {old} → {new}"
  more_settings:
    one: one more setting
    other: "{count} more settings"
  software: "other versions of {names}"
  note: The latest run is first, and times are in UTC.
  same_question: Every estimate is of the difference in {question}.
  dash: A dash marks a run that did not measure the same thing.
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
      criterion:
        one: "{name}: beyond the limit in one of {total} runs"
        other: "{name}: beyond the limit in {count} of {total} runs"
      new_rows: How far each run’s new rows lay from what the run before expected
      miss: The average miss is now {amount}
      drivers: The largest share now goes to {name}
    key:
      fine: No warning
      warned: Warning
      failed: Failed
      limit: Limit
      within: Within the limit
      beyond: Beyond the limit
      guess: Simple guess
      config: Config changed
      software: Software changed
    axis: Difference
    excess_axis: Actual less expected
    miss_axis: Average miss
    share_axis: Share of the variation
    look: >-
      The bars or the band give each estimate’s confidence interval. Where runs share most of their rows, the estimate moves
      little even if the newest rows differ. A run with a serious finding has no estimate.
    look_criterion: Each run is shown against the limit that it had at the time.
    look_new_rows: If nothing has changed, the points fall on both sides of zero. Above zero, the actual values were higher than expected.
    look_miss: Each run is tried on rows that its fit did not see. A model is worth having while it misses by less than the simple guess.
    look_drivers: Each line is one predictor’s share of the variation. Lines that run close together can swap places by chance.
