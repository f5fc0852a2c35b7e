"""Answers in words, read as their places in one of the lists of data.scales."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from regreport import arrow
from regreport.errors import listing
from regreport.reading.cells.markers import Markers
from regreport.reading.cells.spelling import spelling_of
from regreport.reading.cells.survey import Survey
from regreport.reading.table import Convention, Numbers
from regreport.text import loose_form, tidy

Scale = tuple[str, ...]


@dataclass(frozen=True)
class ScaleSpec:
    scale: Scale
    markers: Markers
    value_labels: Mapping[str, str]
    label: str | None = None

    @property
    def convention(self) -> Convention:
        return Convention("number", scale=self.scale)

    def read(self, array: pa.Array) -> Numbers:
        """A row to predict may also give the place itself, as 3."""
        codes, distinct = arrow.encode(array)
        texts = [tidy(self.value_labels.get(text, text) or "") for text in distinct.to_pylist()]
        places = {str(place): place for place in places_in(self.scale).values()} | places_in(self.scale)
        is_missing = [
            self._is_missing(cell or "", text) for cell, text in zip(distinct.to_pylist(), texts, strict=True)
        ]
        found = [places.get(loose_form(text), np.nan) for text in texts]
        values = np.append(np.where(is_missing, np.nan, found), np.nan)[codes]
        is_unreadable = np.isnan(values) & ~np.append(is_missing, True).astype(bool)[codes]
        unreadable = {row: texts[codes[row]] for row in np.flatnonzero(is_unreadable).tolist()}
        return Numbers(values, label=self.label, unreadable=unreadable)

    def _is_missing(self, cell: str, text: str) -> bool:
        return cell in self.markers or text in self.markers


def places_in(scale: Sequence[str]) -> dict[str, int]:
    """From 1, by each label's loose form."""
    return {loose_form(label): place for place, label in enumerate(scale, 1)}


def look_at_scale(survey: Survey) -> ScaleSpec | None:
    """None unless the column is to be read on a scale. Rows that follow a precedent take its scale."""
    if survey.precedent:
        scale = survey.precedent.scale
    else:
        scale = _scale_of(survey) if survey.scales and survey.declared_kind in (None, "number") else ()
    if not scale:
        return None
    survey.report("scale", places=tuple(f"{label} = {place}" for place, label in enumerate(scale, 1)))
    return ScaleSpec(scale, survey.markers, survey.header.value_labels, survey.header.label)


def _scale_of(survey: Survey) -> Scale:
    if arrow.family(survey.top.type) != "text" and not survey.header.value_labels:
        return ()
    cells = [tally.text for tally in survey.values if tally.text not in survey.markers]
    texts = (tidy(survey.header.value_labels.get(cell, cell)) for cell in cells)
    labels = {loose_form(text): text for text in texts if text not in survey.markers}
    if all((spelling := spelling_of(text)) and spelling.is_plain for text in labels.values()):
        return ()
    fitting = [scale for scale in survey.scales if labels.keys() <= places_in(scale).keys()]
    if not fitting:
        _report_strays(survey, labels)
        return ()
    fitting = [scale for scale in fitting if len(scale) == len(labels)] or fitting
    if len({tuple(map(places_in(scale).get, labels)) for scale in fitting}) > 1:
        raise survey.refusal(
            f"its labels ({listing(labels.values())}) lie in several lists of data.scales, which number them "
            f"differently. Keep only one of those lists, or set {survey.setting('type: category')}.",
            ("data", "scales"),
        )
    return fitting[0]


def _report_strays(survey: Survey, labels: Mapping[str, str]) -> None:
    """One Don't know makes the whole column labels, which its user would not expect."""
    strays = min((sorted(labels.keys() - places_in(scale).keys()) for scale in survey.scales), key=len)
    if 2 * len(strays) < len(labels):
        survey.report("off_scale", labels=tuple(labels[stray] for stray in strays))
