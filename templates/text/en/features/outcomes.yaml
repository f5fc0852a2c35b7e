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
  estimates: The differences are about {sizes}.
  in_percent:
    higher: In relative terms, that is {amount} more.
    lower: In relative terms, that is {amount} less.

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
    arms: Compared with {reference}, {clauses}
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

  doubt:
    clear_alone:
      one: "The result for {names} is borderline: with {total} outcomes tested, it could be chance."
      other: "The results for {names} are borderline: with {total} outcomes tested, they could be chance."
    fragile_alone:
      one: The result for {names} is borderline, and another reasonable analysis concludes otherwise.
      other: The results for {names} are borderline, and other reasonable analyses conclude otherwise.
    fragile:
      one: The result for {names} is not firm, since another reasonable analysis concludes otherwise.
      other: The results for {names} are not firm, since other reasonable analyses conclude otherwise.
    unreliable: There is no reliable answer for {names}.
    untested: The result for {names} could not be tested.
    varies: For {names} no single number tells the story, since the link varies.
    unclear:
      one: The difference in {names} is not clear, and could be chance.
      other: The differences in {names} are not clear, and could be chance.
    all_unclear: "That does not mean that there is no difference: the table shows how large each could be."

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
  estimate: The difference is about {size}.
  title:
    effect: Outcomes by {variable}
    other: Results for {names}
  idle_arms: For {arms}, no outcome differs clearly from {reference}.
  of_arm:
    higher: {one: "{names} is higher for {arm}", other: "{names} are higher for {arm}"}
    lower: {one: "{names} is lower for {arm}", other: "{names} are lower for {arm}"}
    differ: "{names} differ for {arm}"
    and: "{first}, and {second}"
  leaning: The evidence is borderline, so an effect is neither shown nor ruled out.
  for_arm: For {arm}, {sizes}

common:
  outcome_title: "{title}: {outcome}"

html:
  all_outcomes: All outcomes
