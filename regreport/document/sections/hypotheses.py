"""The stated hypotheses, as section 5, the first page and the pull request give them."""

import math
import re
from collections.abc import Iterator

from regreport.document import numbers
from regreport.document.blocks import Bullets, Paragraph
from regreport.document.writer import Writer
from regreport.results.model import Coefficient, HypothesisTest

ONE_COEFFICIENT = re.compile(r"""\s*coef\((["'])([^"']+)\1\)\s*==?\s*(-?\d*\.?\d+)\s*""")


def answers(w: Writer) -> Bullets:
    return Bullets([_answer(w, test) for test in w.results.hypotheses])


def _answer(w: Writer, test: HypothesisTest) -> Paragraph:
    lead = w.say("chance.hypotheses.lead", hypothesis=test.hypothesis)
    if test.f_statistic is None or test.p_value is None:
        return Paragraph(w.say("chance.hypotheses.undefined"), lead)
    key = "chance.hypotheses.rejected" if test.rejected else "chance.hypotheses.kept"
    facts = {"f": test.f_statistic, "q": test.df, "df": w.results.model.df_inference, "p": test.p_value}
    verdict = w.say(key, **facts)
    simple = ONE_COEFFICIENT.fullmatch(test.hypothesis)
    if simple and (c := next((c for c in w.results.coefficients if c.name == simple[2]), None)):
        value = float(simple[3])
        lead = w.say("chance.hypotheses.question", name=w.names.term(c.name), value=numbers.exact(value))
        sentences = [
            w.say("chance.hypotheses.no" if test.rejected else "chance.hypotheses.perhaps"),
            _estimate(w, "estimate", c),
            *(_ratio(w, c, test) if value == 1 else ()),
            w.say("chance.hypotheses.test", **facts),
        ]
    else:
        sentences = [_estimate(w, "difference", test.difference), verdict] if test.difference else [verdict]
    return Paragraph(" ".join(sentences), lead)


def _estimate(w: Writer, key: str, c: Coefficient) -> str:
    estimate, interval = w.resolved(c.estimate, c.ci_low, c.ci_high), w.interval(c.ci_low, c.ci_high)
    return w.say(f"chance.hypotheses.{key}", estimate=estimate, interval=interval)


def _ratio(w: Writer, c: Coefficient, test: HypothesisTest) -> Iterator[str]:
    """With logs on both sides, a coefficient of 1 says that the response is proportional to the predictor."""
    for effect in w.results.effects:
        is_elasticity = (effect.kind, effect.scale) == ("one_percent", "percent") and not effect.at
        if (
            is_elasticity
            and abs(c.estimate) < 1000
            and math.isclose(effect.estimate, 100 * (1.01**c.estimate - 1))
        ):
            form = "unclear" if not test.rejected else "falls" if c.estimate < 1 else "rises"
            variable, outcome = w.names.term(effect.variable), w.names.original_response
            yield w.say(f"chance.hypotheses.ratio.{form}", variable=variable, outcome=outcome)
