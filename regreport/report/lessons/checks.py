"""The lessons of the tests that raised a finding."""

from dataclasses import replace

from regreport import slices
from regreport.findings import Fact
from regreport.report.blocks import Lesson
from regreport.report.writer import Blocks, Writer, joined
from regreport.results.checks import Check, Verdict


def lessons(w: Writer) -> Blocks:
    if w.reliability.has_few_rows:  # where a test says too little to be worth working
        return
    own_lessons = dict(slices.of_checks("presentation"))
    for topic, verdict in w.results.verdicts.items():
        if not verdict.is_flagged:
            continue
        own = own_lessons.get(topic)
        taught = list(own.lessons(w)) if own and hasattr(own, "lessons") else _first_significant(w, verdict)
        for lesson in taught:
            why = w.say(f"trust.topics.{topic}.why")
            yield replace(lesson, meaning=joined(lesson.meaning, why))


def _first_significant(w: Writer, verdict: Verdict) -> list[Lesson]:
    """A second test of the same assumption would tell the same story."""
    for name in verdict.checks:
        check = w.results.checks[name]
        if isinstance(check, Check) and check.significant:
            return [_lesson(w, name, check)]
    return []


def _lesson(w: Writer, name: str, check: Check) -> Lesson:
    """The four steps of any check, from its texts under `checks` and its stored parts."""
    key = f"checks.{name}"
    facts: dict[str, Fact] = {**check.parts, "statistic": check.statistic}
    if check.p_value is not None:
        facts |= {"p": check.p_value, "chance": w.chance(check.p_value)}
    meaning = [w.say(f"{key}.meaning", **facts)]
    formulas = w.wording.notation(f"{key}.formula").splitlines()
    symbol = formulas[0].partition(" = ")[0]
    if w.wording.has(f"{key}.arithmetic"):
        worked = w.work(symbol, w.wording.notation(f"{key}.arithmetic"), check.statistic, **check.parts)
    else:
        worked = w.given(symbol, check.statistic, 4)
    return w.lesson(key, formulas, [worked], meaning, **facts)
