trust:
  topics:
    collinearity:
      title: Collinearity
      why: When predictors move together, the data cannot say which of them the response follows. Their intervals widen, though predictions may stay good.

checks:
  inflation:
    title: Variance inflation
    question: How much wider is a term’s interval because it overlaps with the other terms?
    legend: This R² comes from predicting one term from the others. GVIF extends the variance inflation factor (VIF) to a term with df coefficients, and f is the factor by which its interval widens. Variables in powers and interactions are centred first.
    meaning: The overlap is greatest for {term}, whose interval is {factor} times as wide as it would be with unrelated predictors.
    caption: Overlap between terms, the largest first

findings:
  collinearity:
    one_term: The model has a single term, so nothing can overlap with it.
    none: The predictors can be told apart. Their overlap widens no interval by more than a factor of {factor}.
    built_in: "Terms built from the same variable always overlap: {names}. Their coefficients mean little one by one, so read the comparisons that combine them."
    harmless: "These predictors overlap strongly with others: {names}. Their intervals are up to {factor} times as wide as a result, but each still excludes zero."
    masking: "These predictors overlap too strongly with others to be told apart: {names}. Their intervals are up to {factor} times as wide as a result, so a large p-value does not show that one is unimportant. Judge them together, or collect data in which they vary separately."
  no_overlap: "The groups of {name} share no range of {column}: it runs from {first_low} to {first_high} for {first}, and from {second_low} to {second_high} for {second}. A comparison at equal {column} describes rows that the data do not have. Collect comparable rows, or compare the groups as they are."

concerns:
  collinearity:
    problem: Some predictors move together too closely to be told apart.
    next: Judge the overlapping predictors together, not one by one.
    problem_in_detail:
      one: "{names} moves too closely with the other predictors to be told apart from them."
      other: "{names} move together too closely for their separate links to be told apart."
  no_overlap:
    problem: The groups are too unlike each other to be compared fairly.
    next: Collect data on cases that are comparable across the groups.
    problem_in_detail: The groups “{first}” and “{second}” do not overlap in {column}, so they cannot be compared fairly.
    with_cutoff:
      problem: A cut-off in {column} separates the groups, so the figure is the jump at that point. It is wrong if the link with {column} is not a straight line.
      next: Apply the figure only to cases near the cut-off, and have it checked on those rows alone.

common:
  findings:
    collinearity: collinearity
    no_overlap: groups that do not overlap
