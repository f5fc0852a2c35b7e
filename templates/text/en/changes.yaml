# What differs from an earlier run.
other_response: The response is not the same, so estimates and R² are listed but not compared.
furthest:
  one: The coefficient of {name} moved from {old} to {new} ({distance} standard errors).
  other: The slope that moved most is that of {name}, from {old} to {new} ({distance} standard errors).
intercept: The intercept moved from {old} to {new} ({distance} standard errors).
settings: "These settings differ: {keys}."
software: The version of {name} went from {old} to {new}.
absent: none
baseline: The baseline’s fingerprint is {fingerprint}.
flips_caption: What flipped
coefficients_caption: How far each coefficient moved
coefficients_note: Moves are measured in the baseline’s standard errors.
dash: A dash marks a coefficient that one run lacks, or a move that cannot be measured.
largest: The table shows the {shown} largest moves of {total}.

inputs:
  nothing: The data, config and software are the same as in the baseline.
  data: Since the baseline, the data have changed; the config and software have not.
  config: Since the baseline, the config has changed; the data and software have not.
  software: Since the baseline, the software has changed; the data and config have not.
  data_config: Since the baseline, the data and config have changed; the software has not.
  data_software: Since the baseline, the data and software have changed; the config has not.
  config_software: Since the baseline, the config and software have changed; the data have not.
  data_config_software: Since the baseline, the data, config and software have all changed.

flipped:
  conclusions:
    one: One conclusion flipped.
    other: "{count} conclusions flipped."
  findings:
    one: One finding appeared, went away or changed level.
    other: "{count} findings appeared, went away or changed level."
  criteria:
    one: One criterion flipped, or was added or removed.
    other: "{count} criteria flipped, or were added or removed."
  none: No conclusion, finding or criterion flipped.
  none_compared: No finding or criterion flipped.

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
