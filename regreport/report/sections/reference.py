"""What the analysis does not show, and the glossary."""

from regreport.report import numbers
from regreport.report.blocks import Paragraph
from regreport.report.writer import Blocks, Writer, joined
from regreport.results.model import LOG_BASES


def limits(w: Writer) -> Blocks:
    if w.results.calibration:  # the standards were prepared, so cause is not in question
        yield _limit(w, "standards")
    elif w.results.fit.df_model:
        yield _limit(w, "cause", w.say("limits.only_covariation"))
        yield _confounder(w)
    if w.results.fit.df_model:
        if not w.results.model.perfect:
            yield _limit(w, "significance", see="trust-linearity")
        yield _limit(w, "extrapolation", see="data")
    if not w.results.calibration:
        yield _limit(w, "sample")


def _limit(w: Writer, key: str, *more: str, see: str = "") -> Paragraph:
    text = w.say(f"limits.{key}.text", outcome=w.names.original_response)
    return Paragraph(joined(text, *more), w.say(f"limits.{key}.lead"), see=see)


def _confounder(w: Writer) -> Paragraph | None:
    """How strong something unmeasured would have to be to explain a clear answer away."""
    answer = w.results.answer
    if answer is None or (found := answer.robustness) is None:
        return None
    facts = {"focus": w.names.term(answer.variable), "outcome": w.names.response}
    sentences = [w.say("limits.confounder.needed", share=_rough_share(found.value), **facts)]
    if found.value_for_interval is not None:
        share = _rough_share(found.value_for_interval)
        sentences.append(w.say("limits.confounder.for_interval", share=share))
    if found.benchmark and found.times_benchmark is not None:
        times, benchmark = w.number(found.times_benchmark, 2), w.names.term(found.benchmark)
        key = f"limits.confounder.{found.against_benchmark}"
        sentences.append(w.say(key, times=times, benchmark=benchmark))
    return Paragraph(joined(*sentences), w.say("limits.confounder.lead"))


def _rough_share(share: float) -> str:
    """To two digits, or as many as keep it from reading 100%."""
    return numbers.number(100 * share, 2, limits=[100]) + "%"


def glossary(w: Writer) -> Blocks:
    if not w.teaches:
        return
    unused = _unused_terms(w)
    entries = {
        w.say(f"glossary.{name}.term"): w.say(f"glossary.{name}.text")
        for name in w.wording.names("glossary")
        if name not in unused
    }
    for term in sorted(entries, key=str.casefold):
        yield Paragraph(entries[term], w.say("common.lead", title=term), small=True)


def _unused_terms(w: Writer) -> set[str]:
    results = w.results
    is_used = {
        "geometric_mean": results.model.response.transform in LOG_BASES,
        "interaction": any(term.is_interaction for term in results.terms),
        "reference": any(variable.level_counts for variable in w.names.predictors),
    }
    return {name for name, used in is_used.items() if not used}
