groups:
  # The index of a run with `by`.
  intro:
    one: The model was run for one group, since “{by}” has only one value.
    other: Each of the {count} groups was analysed separately, and has a full report of its own.

  passed: Every criterion is met in {names}.

  failed: A criterion fails in {names}.
  lone_miss: "{name} does not meet a criterion. {miss}"

  refused: "{names} could not be analysed."

  only_sound: But only {where} does the result come without a warning.
  each_of: "In each of {names}:"
  warned: There are warnings for {names}.

  passed_over:
    one: One group could not be compared with its previous run. Its report says why.
    other: "{count} groups could not be compared with their previous run. Their reports say why."
  unmatched_labels: The row filter mentions a label that no row has in {columns}, so it may keep the wrong rows. Check the spelling.
  ungrouped:
    one: One row has no value of “{by}”, and is in no report.
    other: "{count} rows have no value of “{by}”, and are in no report."
  refusals: Why groups were refused
  no_warning: No warning
  cut: The table shows {shown} of {total} groups, those that need attention first; index.json has them all.
  see_index: The reasons for refusal are in index.json and the other index files.
  serious: The results for {names} have a serious fault, and may mislead.
  marked: "{name} (serious)"

  headline:
    clear: A clear answer in {clear} of {count} groups
    like_chance: A clear answer in {clear} of {count} groups, which could be chance
    one_way: "{clause}, {where}"
    but_not: "{headline}; there is no reliable answer for {names}"
    both_ways: "{clause} {higher}, but the reverse {lower}"
    failed:
      one: "Criterion not met in {names}: “{criteria}”"
      other: Criteria are not met in {names}
    none_clear: No clear answer in any of the {count} groups
    one_group: "{group}: {headline}"
    plain: Results for {count} groups
  where:
    named: in {names}
    some: in {count} of {total} groups
    both: in both groups
    all: in all {total} groups
  unanswered: There is no answer for {names}.
  alike: "{where}, {statement}."
  span: The difference ({comparison}) runs from {low} in {lowest} to {high} in {highest}.
  not_a_contrast: A clear answer in one group and none in another does not show that the two groups differ.
  by_chance:
    one: If there were no real link anywhere, chance alone would give about one clear answer in the {groups} groups that could be tested.
    other: If there were no real link anywhere, chance alone would give about {count} clear answers in the {groups} groups that could be tested.
  furthest: That is the largest gap among the {count} groups.
  departing: In {names}, the gap is more than chance would explain.
  as_expected: No gap is larger than chance could explain.
  answer: Answer
  criteria: Criteria
  not_met: "Not met: {names}"

common:
  group_title: "{title} ({by}: {group})"

html:
  all_groups: All groups
