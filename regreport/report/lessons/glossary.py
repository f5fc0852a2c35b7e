"""The terms that the report uses, to look up on screen. On paper, the lessons explain them."""

from regreport.report.blocks import Paragraph
from regreport.report.writer import Blocks, Writer
from regreport.results.model import LOG_BASES


def glossary(w: Writer) -> Blocks:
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
