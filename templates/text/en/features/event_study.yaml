fixed_effects:
  periods:
    caption: Each period against {reference}
    reference: reference
    note: Each interval holds for its own period, with no allowance for looking at them all.
  before:
    question: Was there already a difference before {reference}?
    meaning: F is {f} on {q} and {df} degrees of freedom ({p:p}).
    beyond: The earlier periods differ by more than chance would give, so what follows may only continue their movement.
    within: The data are consistent with no difference before then. That is what one hopes to see, though a slow drift could go unnoticed.

findings:
  pre_trend:
    adoption: "The adopters were already moving apart from the others before they adopted, by more than chance would give ({p:p}). What follows may continue that movement, so do not credit it to the adoption alone; look for a comparison group that moved alike beforehand."
    reference: "The periods before {reference} already differ from it by more than chance would give ({p:p}). What follows may continue that movement, so do not credit it to the event alone; look for a comparison group that moved alike beforehand."

concerns:
  pre_trend:
    problem: The groups were already moving apart before the change.
    next: Look for a comparison group that moved alike beforehand.

common:
  findings:
    pre_trend: difference before the event

plots:
  event_study:
    title:
      plain: Each period against {reference}
      earlier: The difference was already moving before {reference}
      later: No clear gap up to {reference}, and a clear one over the periods after
      neither: No clear difference before {reference}, and none that is certain after
    look: Each point is the gap in that period, less the gap in {reference} (hollow), with its {confidence:percent} interval. The grey ones come earlier, and should lie near zero.
