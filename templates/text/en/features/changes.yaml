summary:
  since: Since last time.

changes:
  # What differs from an earlier run.

  # For a heading, where the rules were made easier.
  alert:
    groups: "Review first: the rules were made easier"
    lead: "Review first: {kinds}"
    criterion_loosened: a loosened criterion
    criterion_rewritten: a rewritten criterion
    criterion_removed: a removed criterion
    acceptance: a newly accepted finding
    exclusion: newly excluded rows
    filter: a narrower filter
    confidence: a lower confidence level

  review:
    groups:
      one: For one group, a criterion, an exclusion or an accepted finding changed in its favour. Its report says how.
      other: For {count} groups, a criterion, an exclusion or an accepted finding changed in their favour. Their reports say how.
    mark: Review
    criterion_loosened: The criterion “{name}” was loosened from {old} to {new}.
    criterion_loosened_limit: "The criterion “{name}” was loosened: its limit went from {old:exact} to {new:exact}."
    criterion_rewritten: The criterion “{name}” was rewritten from {old} to {new}.
    criterion_removed: The criterion “{name}” was removed. It required {old}.
    would_fail: As it stood, it would not be met.
    acceptance: "A finding is now accepted: {name}. The reason given: {new}."
    exclusion: "Newly excluded: {rows}. The reason given: {new}."
    filter: The filter on the rows changed to {new}, and leaves out {rows} more.
    confidence_limit: The confidence level was lowered from {old:percent} to {new:percent}, which narrows every range.
    more:
      one: One more such change is listed with the changes.
      other: Another {count} such changes are listed with the changes.
    next: Confirm that these changes to the rules were agreed.

  # Page 1, where the latest earlier run is not the baseline: why, and what follows.
  passed_over:
    unreadable: The previous run’s results are missing or cannot be read.
    other_analysis: The previous run in this folder is of another analysis.
    same_day: This run replaces an earlier one of the same day, and there is none before that.
    none: Nothing was compared, so new rows were not checked for drift.
    older: This run is compared with an older one instead.
    fails: Without the previous run, a criterion on new rows counts as not met.

  # Page 1.
  since:
    nothing: The data and the settings are the same.
    moved: The estimate moved from {old} to {new}.
    same: The estimate is still {new}.
    now_clear: The answer is now clear.
    now_unclear: The data no longer rule out zero.
    now_untested: There is now too little information to test it.
    now_fragile: The answer is now fragile.
    now_unreliable: The answer can no longer be relied on.
    was_unreliable: There was no reliable answer then.
    other_method: The two reports come from releases that average differences in different ways, so some differences are not compared.
    other_question: The earlier run did not make this comparison.
    rows: "{parts}."
    added: "{rows} added"
    revised: "{rows} revised"
    revised_at_least: at least {rows} revised
    removed: "{rows} removed"
    same_rows: The rows used are the same.
    none_added: No row was added.
    other_data: The data have changed.
    new_rows_above: The new rows ran {gap} above what the earlier model expected.
    new_rows_below: The new rows ran {gap} below what the earlier model expected.
    new_row_above: The new row lies above its expected range.
    new_row_below: The new row lies below its expected range.
    new_row_inside: The new row lies in its expected range.
    inside_but_drifting: The new row is within its range, but the recent rows together show a change.
    no_drift: That is not enough to show a lasting change.
    unscored: No new row could be checked against the earlier model.
    other_formula: The model’s formula changed.
    settings:
      one: One setting changed.
      other: "{count} settings changed."
    now_failing: "No longer met: {names}."
    now_met: "Now met: {names}."
    new_warnings:
      one: "New warning: {names}."
      other: "New warnings: {names}."
    other_conclusions:
      one: One other conclusion changed.
      other: "{count} other conclusions changed."

  other_response: The response is not the same, so the estimates are not compared.
  software: The version of {name} went from {old} to {new}.
  absent: none
  met_as_changed: Met as changed
  baseline: The baseline’s fingerprint is {fingerprint}.
  settings_caption: Settings that changed
  flips_caption: Verdicts that changed
  differences_caption: The comparisons, then and now
  differences_note: Each is averaged over the rows used, with its confidence interval in brackets.
  differences_dash: A dash marks a comparison that one run did not make.
  with_interval: "{estimate} ({range})"
  coefficients_caption: How far each coefficient moved
  coefficients_note: Moves are measured in the baseline’s standard errors.
  redefined:
    one: The coefficient {names} is not compared, because it no longer means the same.
    other: "These coefficients are not compared, because they no longer mean the same: {names}."
  largest: The table shows the {shown} largest moves of {total}.

  matched:
    id: Rows were matched by their id.
    order: Rows were matched by their place in time.
    position: Rows were matched by their place in the file.
    not: Added rows could not be told from revised ones. That takes an id or a time order in both runs, and the baseline’s private record of its rows.
    revisions_unknown: It is not known whether earlier rows were revised.
    other_model: The model changed too much for the baseline’s to be tried on the new rows.
    new_levels:
      one: One new row has a level that the baseline had not seen, and was not checked against its model.
      other: "{count} new rows have a level that the baseline had not seen, and were not checked against its model."

  new_rows:
    title: The new rows against the baseline’s model
    intro: The baseline’s model never saw the new rows, so they are a fair test of it.
    above: Over the {rows} added, the actual values ran {gap} above what that model expected.
    below: Over the {rows} added, the actual values ran {gap} below what that model expected.
    rmse: Its typical miss (RMSE) was {rmse}.
    coverage: "{inside} of {total} lay in their {confidence} prediction interval."
    method: >-
      Three things count as drift: an average miss far beyond chance, misses much larger than the baseline’s residuals,
      and smaller misses that keep falling on one side, which are added up from run to run (a CUSUM). The drift score is
      the strongest of the three, as a share of its limit.
    steady: The drift score is {score}, below the warning level of 1.
    drifts: The drift score is {score}, which reaches the warning level of 1.

  inputs:
    nothing: The data, config and software are the same as in the baseline.
    data: Since the baseline, the data have changed; the config and software have not.
    config: Since the baseline, the config has changed; the data and software have not.
    software: Since the baseline, the software has changed; the data and config have not.
    data_config: Since the baseline, the data and config have changed; the software has not.
    data_software: Since the baseline, the data and software have changed; the config has not.
    config_software: Since the baseline, the config and software have changed; the data have not.
    data_config_software: Since the baseline, the data, config and software have all changed.

  rows:
    same: Both runs used {new} rows.
    changed: The rows used went from {old} to {new}.

  r_squared:
    same: R² is {new} in both runs.
    changed: R² went from {old} to {new}.
    not_comparable: R² was {old} for the old response, and is {new} for the new one.

  kinds:
    criterion: Criterion
    finding: Finding
    conclusion: Conclusion

  signs:
    positive: clearly positive
    negative: clearly negative
    unclear: zero not ruled out
    untested: could not be tested

common:
  sections:
    changes: Changes since the baseline
