"""The stored next steps, in words."""

from regreport.document.blocks import Paragraph
from regreport.document.summary import amounts, concerns
from regreport.document.summary.reliability import place_of, reservation_at
from regreport.document.writer import Writer
from regreport.results.reliability import NextStep

MOST_STEPS = 2


def next_steps(w: Writer) -> Paragraph:
    texts = dict.fromkeys(_text(w, step) for step in w.reliability.next_steps)
    return Paragraph(" ".join(list(texts)[:MOST_STEPS]), lead=w.say("summary.next.lead"))


def _text(w: Writer, step: NextStep) -> str:
    key, answer = f"summary.next.{step.action}", w.results.answer
    if step.finding:
        return concerns.next_step(w, concerns.with_code(w, step.finding))
    if step.reservation is not None:
        return w.say(key, where=place_of(w, reservation_at(w, step.reservation)))
    match step.action:
        case "review_changes":
            return w.say("changes.review.next")
        case "explain_departure":
            return w.say("concerns.poor_coverage.next")
        case "failed":
            return w.say(key, count=sum(not criterion.passed for criterion in w.results.criteria))
        case "if_it_matters" if answer:
            farthest = max(answer.per_step.ci_low or 0, answer.per_step.ci_high or 0, key=abs)
            return w.say(key, amount=amounts.of_difference(w, answer).written(farthest))
    return w.say(key)
