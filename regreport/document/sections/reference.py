"""What the analysis does not show, and the glossary."""

from regreport.document.blocks import Bullets, Paragraph
from regreport.document.writer import Blocks, Writer


def limits(w: Writer) -> Blocks:
    def point(key: str, *more: str) -> Paragraph:
        return Paragraph(
            " ".join([w.say(f"limits.{key}.text", outcome=w.names.original_response), *more]),
            w.say(f"limits.{key}.lead"),
        )

    if w.results.fit.df_model:
        yield point("cause")
        if w.teaches:
            yield Bullets(
                [w.paragraph(f"limits.needs.{need}") for need in ("order", "covariation", "no_rival")]
            )
        yield w.paragraph("limits.only_covariation")
        yield point("significance")
        ranges = _ranges(w)
        yield point("extrapolation", *([w.say("limits.ranges", ranges=ranges)] if ranges else []))
    yield point("sample")


def _ranges(w: Writer) -> str:
    spans = [
        w.say(
            "limits.range",
            variable=w.names.with_unit(variable.label, variable.unit),
            low=w.names.described(variable.name, variable.spread.minimum),
            high=w.names.described(variable.name, variable.spread.maximum),
        )
        for variable in w.names.predictors
        if variable.spread
    ]
    return w.wording.listing(tuple(spans))


def glossary(w: Writer) -> Blocks:
    if w.teaches:
        entries = {
            w.say(f"glossary.{name}.term"): w.say(f"glossary.{name}.text")
            for name in w.wording.names("glossary")
        }
        for term in sorted(entries, key=str.casefold):
            yield Paragraph(entries[term], w.say("common.lead", title=term), small=True)
