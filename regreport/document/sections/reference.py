"""What the analysis does not show, and the glossary."""

from regreport.document.blocks import Paragraph
from regreport.document.writer import Blocks, Writer, joined
from regreport.results.model import LOG_BASES


def limits(w: Writer) -> Blocks:
    if w.results.calibration:  # the standards were prepared, so cause is not in question
        yield _limit(w, "standards")
    elif w.results.fit.df_model:
        yield _limit(w, "cause", w.say("limits.only_covariation"))
    if w.results.fit.df_model:
        if not w.results.model.perfect:
            yield _limit(w, "significance", see="trust-linearity")
        yield _limit(w, "extrapolation", see="data")
    if not w.results.calibration:
        yield _limit(w, "sample")


def _limit(w: Writer, key: str, *more: str, see: str = "") -> Paragraph:
    text = w.say(f"limits.{key}.text", outcome=w.names.original_response)
    return Paragraph(joined(text, *more), w.say(f"limits.{key}.lead"), see=see)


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
