drivers:
  # Which predictors matter most.
  lead:
    most:
      one: the factor most strongly linked to {outcome} is {names}
      other: the factors most strongly linked to {outcome} are {names}
    all: there are clear links between {outcome} and each of {names}
    acting_together: "the links of {names} with {outcome} depend on each other"
    beside: apart from {groups}, the factor most strongly linked to {outcome} is {names}
    even: several factors matter for {outcome}, and none clearly leads
    only_clear:
      one: the factor most clearly linked to {outcome} is {names}
      other: the factors most clearly linked to {outcome} are {names}
    overlap: together the factors are linked to {outcome}, but none has a clear link of its own
    none: No factor has a clear link with {outcome}
    untested: The data cannot show which factor matters most for {outcome}
  together:
    one: It accounts for {share} of the variation in {outcome}.
    other: Together, the {count} factors account for {share} of the variation in {outcome}.
  together_absorbed: On top of what goes with {groups}, the factors account for a further {share} of all the variation in {outcome}.
  direction:
    one: With the other factor held equal, {statement}.
    other: With the other factors held equal, {statement}.
  only_on_average: Averaged over the other, neither shows a clear difference, so look at each combination apart.
  like_chance: The evidence is too thin to rule out chance.
  varies: The link between {outcome} and {variable} varies with {others}, so a single figure for it is only an average.
  may_not_vary: It is not clear whether the link between {outcome} and {variable} varies with {others}.
  too_close: It is not certain which link is the strongest.
  borrowed: The largest share ({share}) goes to {name}, but that may reflect its overlap with the other factors, or chance.
  rounded: Because of rounding, the shares do not add up exactly.
  weak: So they say little about any single case.

  # Where a few rows decide which links are clear.
  rows:
    lead:
      one: "{rows} decides which factors are clearly linked to {outcome}"
      other: "{rows} decide which factors are clearly linked to {outcome}"
    reveals:
      one: "{analysis}, the link with {names} becomes clear."
      other: "{analysis}, the links with {names} become clear."
    removes:
      one: "{analysis}, the link with {names} is no longer clear."
      other: "{analysis}, the links with {names} are no longer clear."
    reverses:
      one: "{analysis}, the link with {names} runs the other way."
      other: "{analysis}, the links with {names} run the other way."
    also: At the same time
    with_all: With all the rows
    note: Each figure is the difference in {outcome}, with its likely range. A range that includes zero is not clear.

  change:
    kept: The largest share is still that of {name}, {new} now and {old} before.
    overtook: The largest share is now that of {name} ({new}), and was that of {earlier} ({old}).

  intro: Each predictor’s share is its part of R², with what it has in common with the others split evenly. A share depends on how much the predictor varies in these rows, and is not what would be gained by changing it.
  caption: The predictors by their share of the variation
  predictor: Factor
  share: Share of variation
  smaller: There are smaller links with {names} too.
  unlinked: "With the other factors allowed for, there is no clear link with {names}."
  difference: Difference in {outcome}
  note: A difference compares rows that are alike in the other predictors. Shares that lie close together could change places in other data.
  chance_note: With {total} factors tested, a borderline link could be chance.
  allowed_for: "{name} (allowed for, not compared)"
  overlap_note: Once the other factors are allowed for, little is left of the link with {names}.
  against: "{name}, compared with {reference}:"
  groups: "{name} ({count} groups)"
  one_pair: "{name} (one pair of {count} groups)"
  widest_pair: "{name} (the widest gap among {count} groups)"
  may_be_chance: "{name} (borderline)"
  unclear: "{name} (not clear)"
  untested: "{name} (could not be tested)"
  averaged: "{name} (only an average)"
  turns:
    peak: The curve of {outcome} rises until {variable} reaches about {value}, and then falls.
    trough: The curve of {outcome} falls until {variable} reaches about {value}, and then rises.
  peak: rises, then falls
  trough: falls, then rises

  lesson:
    title: Splitting R² among the predictors
    question: Related predictors explain partly the same variation, and whichever enters the model first takes the credit. What is a fair share for {name}?
    legend: There are p predictors. g₁ is the rise in R² when this one enters first, g₂ its mean rise when it enters second, and so on. An interaction enters once all its predictors are in. The method is that of Lindeman, Merenda and Gold.
    gains: "For {name}, from entering first to entering last:"
    sampled: With {total} predictors there are too many orders to try, so this is the mean over {orders} drawn at random. They are the same in every run.
    meaning: Over all orders of entry, {name} raises R² by {share} on average.
    ends: Alone it accounts for {alone}, and after all the others it adds {last}.

plots:
  drivers:
    title:
      largest: The largest share of the variation ({share}) goes to {name}
      tied: "{names} account for about equal shares of the variation"
      not_clear: The largest share goes to {name}, but its link is less certain
      with_all_rows: With all the rows, the largest share goes to {name}
      none: No factor has a clear link of its own
    look: Bars show how much of the variation each factor accounts for.
    grey: Grey marks a link that the data do not establish.
    cut: "Shown: the largest {count} of {total}."
    axis: Share of the variation in {outcome}

common:
  sections:
    drivers: What matters most
