outcomes:
  # The index of a run with several outcomes.
  column: Outcome
  intro: Each outcome has a full report of its own.
  passed: The criteria set for {names} are met.
  failed: A criterion fails for {names}.
  refused: No report could be made for {names}.
  unanswered: There is no answer for {names}.
  passed_over: There is no comparison with the previous run for {names}.
  relaxed: For {names}, a criterion, an exclusion or an accepted finding changed in its favour.
  dropped: The previous run also reported {names}. With fewer outcomes, a result is more easily clear.
  refusals: Why outcomes were refused
  cut: The table shows {shown} of {total} reports, those that need attention first; index.json has them all.
  furthest: That is the largest gap among the {count} outcomes.
  departing: The gap is larger than chance would explain for {names}.
  as_expected: No gap is larger than chance could explain.
  where:
    named: for {names}
    some: for {count} of {total} outcomes
    both: for both outcomes
    all: for all {total} outcomes

  counted:
    some: "{count} of {total} outcomes"
    all: all {total} outcomes
    both: both outcomes

  headline:
    plain: Results for {count} outcomes
    failed:
      one: "Criterion not met for {names}: “{criteria}”"
      other: Criteria are not met for {names}
    none:
      pair: No outcome differs clearly between {level} and {reference}
      levels: No outcome differs clearly by {variable}
      link: No outcome is clearly linked to {variable}
      any: No outcome has a clear answer
    arms: For {level}, {higher} and {lower} than for {reference}
    and_others: "{clause}; there are clear differences for {arms} too"
    leaning: "{clause}, but that could be chance"
    none_firm: No outcome gives a firm answer
    not_firm: "Not firm: {clause}"
    no_answer: No outcome has an answer to rely on
    some:
      levels: "{names} differ clearly by {variable}"
      link: "{names} are clearly linked to {variable}"
      any: "{names} have a clear answer"
    both_ways:
      one: "{clause}, and {names} is lower"
      other: "{clause}, and {names} are lower"

  is:
    higher: {one: "{names} is higher", other: "{names} are higher"}
    lower: {one: "{names} is lower", other: "{names} are lower"}

  # Outcome by outcome.
  intro_of:
    pair: "{level}, compared with {reference}:"
    arms: "Compared with {reference}:"
    step: "By {comparison}:"
  size:
    higher: "{amount} higher"
    lower: "{amount} lower"
    means: "{level} against {reference}"
    relative: "{means}, or {percent}"
    of_arm: "{size} for {name}"
    of_idle_arm: "{name} ({size})"
  point:
    clear: About {sizes}.
    clear_alone: About {sizes}, but with {total} outcomes tested that could be chance.
    fragile: About {sizes}, but that is not firm, since another reasonable analysis concludes otherwise.
    unclear: No clear difference ({sizes}).
    unclear_for: No clear difference for {sizes}.
    varies: No single number tells the story, since the link varies.
    untested: It could not be tested.
    unreliable: There is no reliable answer.
  others: {one: One more outcome is in the table., other: "The other {count} outcomes are in the table."}
  not_a_contrast: A difference that is not clear may still be real. The table shows how large each could be.
  next:
    clear: Decide whether the clear differences are large enough to act on, going by their likely ranges.
    open: If a difference at the far end of a likely range would matter, run a larger test.
  not_none: "That does not mean that there is no difference: the table shows how large each could be."

  # On page 1 of an outcome's own report.
  judged_alone: This is one of {count} outcomes, and is judged here on its own. Among several, a result this strong can be chance; the index says whether it holds.

  lesson:
    title: Allowing for several outcomes (Holm’s method)
    question: Every test has a {each:percent} risk of a false alarm, so {total} unrelated tests have a {risk:percent} risk of at least one. Which results hold if the risk is to be {each:percent} for all of them together?
    legend: The m = {total} p-values are put in order, with p₁ the smallest. Each is multiplied by the number still to be tested. The adjusted value q is that product, but never less than the one before, nor more than 1.
    pairs: An outcome enters with its clearest pair of levels. Its other pairs are multiplied by m.
    step:
      name: "{name}:"
      raised: That is less than the one before, so it is raised to {p:p}.
      capped: That is over 1, so it counts as 1.
    rest: The other {count} follow in the same way.
    meaning: A result holds if its adjusted p-value is below {alpha}.
    clear: That is so {where}.
    clear_alone: The result for {names} is below that only before the adjustment, so its own report calls it clear and this index does not.
    unchanged: The adjustment changes no verdict here.
  title:
    effect: Outcomes by {variable}
    other: Results for {names}

common:
  outcome_title: "{title}: {outcome}"

html:
  all_outcomes: All outcomes
