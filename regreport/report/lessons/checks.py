"""The lessons of the tests that raised a finding."""

from regreport import slices
from regreport.findings import Fact
from regreport.report.blocks import Block
from regreport.report.writer import Blocks, Writer
from regreport.results.checks import Check


def lessons(w: Writer) -> Blocks:
    own_lessons = dict(slices.of_checks("presentation"))
    for topic, verdict in w.results.verdicts.items():
        if not verdict.is_flagged:
            continue
        if hasattr(own := own_lessons.get(topic), "lessons"):
            yield from own.lessons(w)
        for name in verdict.checks:
            if isinstance(check := w.results.checks[name], Check):
                yield check_lesson(w, name, check, verdict.is_flagged)


def check_lesson(w: Writer, name: str, check: Check, is_flagged: bool) -> Block:
    """The four steps of any check, from its texts under `checks` and its stored parts."""
    key = f"checks.{name}"
    facts: dict[str, Fact] = {**check.parts, "statistic": check.statistic}
    if check.p_value is not None:
        facts |= {"p": check.p_value, "chance": w.chance(check.p_value)}
    meaning = [w.say(f"{key}.meaning", **facts)]
    if check.significant and not is_flagged and w.wording.has(f"{key}.overruled"):
        meaning.append(w.say(f"{key}.overruled"))
    formulas = w.wording.notation(f"{key}.formula").splitlines()
    symbol = formulas[0].partition(" = ")[0]
    if w.wording.has(f"{key}.arithmetic"):
        worked = w.work(symbol, w.wording.notation(f"{key}.arithmetic"), check.statistic, **check.parts)
    else:
        worked = w.given(symbol, check.statistic, 4)
    return w.lesson(key, formulas, [worked], meaning, **facts)
