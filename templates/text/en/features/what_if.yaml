what_if:
  headline:
    lone: Under “{name}”, {change}
    largest: "“{name}” makes the largest difference: {change}"
    unclear:
      lone: Under “{name}”, {change}, but that is uncertain
      largest: None of the what-ifs clearly changes {outcome}
    each:
      total: The total change in {outcome} would be about {sizes}
      mean: The average change in {outcome} would be about {sizes}
    not_firm: "{headline}, but that is not firm"
  range:
    one_way: Likely between {low} and {high}.
    of_total: Likely between {low} and {high}.
    both_ways: The average could be anywhere from {low} lower to {high} higher, so there may be no change at all.
    total_both_ways: The total could be anywhere from {low} lower to {high} higher, so there may be no change at all.
  best_estimate: "Under “{name}”, the best estimate is that {change}."
  other_size: "{analysis}, it would be roughly {amount} instead."
  no_rows: No row meets its condition, so nothing changes.
  no_change: The model gives no change for the {rows} concerned.
  unknown: These rows cannot tell what would follow.
  one_row: This concerns a single row, so its result is in the full report only.
  outside: For {count} of the {rows}, this takes {name} beyond the data, where the pattern may not hold.
  dagger: † takes some rows beyond the data, where the pattern may not hold.
  head:
    name: What if
    total: Total change in {outcome}
    mean: Average change in {outcome}
    range: Likely range
    rows: Applies to
    change: Change
  listed:
    total: "{amount} in total"
    mean: "{amount} on average"

  intro: Each line gives some rows other values, keeps everything else about them as it is, and adds up the change in {outcome} that the model predicts. Making that change in practice would bring the same result only if each of the model’s links is a cause.
  intro_of_mean: Each line gives some rows other values, keeps everything else about them as it is, and averages the change in {outcome} that the model predicts. Making that change in practice would bring the same result only if each of the model’s links is a cause.
  settings: What is changed, and for which rows
  all_rows: All rows used
  caption: The change in {outcome}
  weighted: The sampling weights weigh the means and totals.
  undecided:
    one: "{rows} lacks a value that the condition needs, and stays as it is."
    other: "{rows} lack a value that the condition needs, and stay as they are."
  products:
    one: "{names} is a product of what is changed, and moves with it."
    other: "{names} are products of what is changed, and move with it."
  imputed: Each row that changes sides moves by the imputation estimate, which is an average over the times since adoption.

  lesson:
    title: The change under a what-if
    question: How much would the response change if these rows had other values?
    legend: x′ are a row’s new values, d is its predicted change on the model’s scale, and y its own response. Y and Y′ are the totals before and after. SE(T) carries over the uncertainty of the coefficients b (the delta method). {more}
    ratio: Each row’s own value is scaled by its predicted ratio, and N is Y′.
    plus_one: One plus each row’s own value is scaled by its predicted ratio, and N is Y′ plus one for each row.
    here: “{name}” concerns {rows}.
    average: Here T is only a step on the way. Shared out over the rows, it gives the average change of {mean}, and its interval is shared out likewise.
    meaning: T adds up each row’s predicted change. Its interval allows for chance in the coefficients, not for a model of the wrong shape.
  change:
    total:
      higher: "{outcome} would be about {amount} higher in total"
      lower: "{outcome} would be about {amount} lower in total"
    of_some:
      higher: "{outcome} would be about {amount} higher in total for {rows}"
      lower: "{outcome} would be about {amount} lower in total for {rows}"
    plain:
      higher: "{outcome} would be about {amount} higher"
      lower: "{outcome} would be about {amount} lower"
    mean:
      higher: "{outcome} would be about {amount} higher on average, across {rows}"
      lower: "{outcome} would be about {amount} lower on average, across {rows}"
  each: "{amount} under “{name}”"
  statement: "{change}."
  whom:
    all: the {rows}
    affected: the {rows} affected
    with_level: the {rows} in the “{level}” group
    represented: those that {rows} stand for
  context:
    rises: The total would rise from {before} to {after}, which is {each} more on average for each of {rows}.
    falls: The total would fall from {before} to {after}, which is {each} less on average for each of {rows}.
    mean: The average would go from {before} to {after}.
    more: It would go from {before} to {after}, or about {cases} more cases.
    fewer: It would go from {before} to {after}, or about {cases} fewer cases.
    total_now: The actual total for {rows} is {before}.
    mean_now: The actual average is {before}.
  link: Why.
  title:
    total: "{outcome} for {rows}, with and without the change"
    mean: "{outcome} on average for {rows}, with and without the change"
  now: Actual
  look_bars:
    higher: The blue part is the estimated rise.
    lower: The part in outline is the estimated fall.
  look: The dot is the estimate, and the bar its likely range.
  next:
    link: Plan with the whole range. Before acting, make sure that nothing else explains the link with {variable}.
    effect: Plan with the whole range.
    unclear: Treat the estimate as a rough guide, and plan for the whole range.

findings:
  what_if_outside: “{setting}” takes {name} beyond the range of the data in {count} of its {total} rows. The pattern may not hold there, and the interval does not allow for that. Treat the result as a rough guide.

concerns:
  what_if_outside:
    problem: “{setting}” lies mostly beyond the data, where the pattern may not hold.
    next: Treat the result of “{setting}” as a rough guess.

changes:
  what_if:
    moved: The result of “{name}” moved from {old} to {new}.
    caption: The results of the what-ifs

summary:
  criteria:
    what_if:
      total: the total of “{name}”
      total_low: the low end for “{name}”
      total_high: the high end for “{name}”

common:
  sections:
    what_if: What if
  findings:
    what_if_outside: what-if beyond the data
  columns:
    what_if: Name
    what_if_set: Values
    what_if_where: Rows
    what_if_rows: Rows
    what_if_mean: For each
    what_if_average: Average change
    what_if_total: Total
