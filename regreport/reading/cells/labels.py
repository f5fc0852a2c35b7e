"""A column as levels: markers are set aside, spellings of one label merged, and the levels sorted."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from regreport import arrow, thresholds
from regreport.arrays import Integers
from regreport.errors import listing
from regreport.reading.cells.spelling import SPREADSHEET_ERROR, Markers, spelling_of
from regreport.reading.cells.survey import Survey, Tally, rows_in
from regreport.reading.table import LONGEST_NAME, Categories, Convention, Numbers
from regreport.text import STORED, loose_form, tidy

_WHOLE = re.compile("0|[1-9][0-9]{0,30}")
_WHOLE_WITH_POINT = re.compile(rf"(-?(?:{_WHOLE.pattern}))\.0+")
_WORD = re.compile(r"[^\W\d_]+")
_GENOTYPE = re.compile(r"(?:(.)\1+)+")  # aabb, or the credit rating aaa
_PLACEHOLDER = re.compile(rf"\\N|<NA>|\(null\)|\[NULL\]|#NV|[〃\"]|{SPREADSHEET_ERROR.pattern}")
_PLACEHOLDER_AMONG_WORDS = re.compile(r"[-–—?.:…_]+|-9+")  # beside + or -1, these are labels too
_REGIONS = frozenset({"EMEA", "APAC", "LATAM", "EUROPE", "ASIA"})
_SHORT_WORDS = ("no", "ok")
_INITIALS = ({"m", "f"}, {"y", "n"})

Scale = tuple[str, ...]


@dataclass(frozen=True)
class LabelSpec:
    levels: tuple[str, ...]
    places: Mapping[str, int]  # of each text as it is written; any other is missing
    label: str | None = None
    kept_markers: tuple[str, ...] = ()
    integers: Integers | None = None  # the levels, where the cells are stored as such and need no `places`

    @staticmethod
    def of(labels: Mapping[str, str], levels: list[str], label: str | None = None) -> "LabelSpec":
        places = {level: place for place, level in enumerate(levels)}
        return LabelSpec(tuple(levels), {text: places[level] for text, level in labels.items()}, label)

    @property
    def convention(self) -> Convention:
        return Convention("category", kept_markers=self.kept_markers)

    def read(self, array: pa.Array) -> Categories:
        if self.integers is not None:
            return Categories(_places_among(self.integers, array), self.levels, self.label)
        codes, texts = arrow.encode(array)
        places = [self.places.get(text, -1) for text in texts.to_pylist()]
        return Categories(np.array([*places, -1], np.int32)[codes], self.levels, self.label)


def look_at_labels(survey: Survey) -> LabelSpec:
    survey.refuse_if_unusable()
    is_bare = not survey.header.value_labels and not survey.markers.texts
    if is_bare and pa.types.is_integer(survey.top.type):  # the numbers of a million firms need no rules
        distinct = list(survey.map(lambda _, cells: cells.unique()))
        integers = np.sort(arrow.view(arrow.joined(distinct).unique().drop_null()))
        return LabelSpec(tuple(map(str, integers.tolist())), {}, survey.header.label, integers=integers)
    texts = [tally.text for tally in survey.values]
    if is_bare and all(map(_WHOLE.fullmatch, texts)):
        return LabelSpec.of({text: text for text in texts}, sorted(texts, key=int), survey.header.label)
    present, kept = _without_markers(survey)
    labels = {tally.text: _label(tally.text) for tally in present}
    _refuse_what_is_no_label(survey, present, labels)
    if survey.header.value_labels:
        labels, levels = _named_by_the_file(survey, labels)
    else:
        labels = _merged(survey, present, labels)
        levels = _in_scale_order(_sorted(set(labels.values())), survey)
    as_r_reads = {text: text.removeprefix(STORED) for text in texts if text != "NA"}
    survey.is_plain = labels == as_r_reads and survey.top.type != pa.float32()
    return replace(LabelSpec.of(labels, levels, survey.header.label), kept_markers=kept)


def _places_among(levels: Integers, array: pa.Array) -> Integers:
    values = arrow.view(array)
    if len(levels) and levels[0] >= 0 and levels[-1] < 10 * len(array):  # a table is faster than a search
        table = np.zeros(int(levels[-1]) + 1, np.int32)
        table[levels] = np.arange(len(levels))
        places = table.take(values.astype(np.intp, copy=False), mode="clip")
    else:
        places = np.searchsorted(levels, values).astype(np.int32)
    return arrow.where_present(array, places, -1)


def _label(cell: str) -> str:
    """1.0 is 1, but 010 is not 10, nor 1.10 1.1."""
    text = tidy(cell)
    whole = _WHOLE_WITH_POINT.fullmatch(text)
    return whole[1] if whole else text


def _without_markers(survey: Survey) -> tuple[list[Tally], tuple[str, ...]]:
    """The labels, and those of them that would elsewhere be markers."""
    filled = [tally for tally in survey.values if tidy(tally.text)]
    markers = {tidy(tally.text) for tally in filled if tally.text in survey.markers}
    if not markers or survey.variable.missing == []:
        return filled, ()
    labels = {tidy(tally.text) for tally in filled} - markers
    kept = _markers_that_are_labels(survey, markers, labels) if survey.markers.has_defaults else ()
    dropped = markers.difference(kept)
    if dropped and survey.markers.has_defaults:
        count = rows_in(tally for tally in filled if tidy(tally.text) in dropped)
        survey.report("marker_missing", markers=tuple(sorted(dropped)), count=count)
    return [tally for tally in filled if tidy(tally.text) not in dropped], kept


def _markers_that_are_labels(survey: Survey, markers: set[str], labels: set[str]) -> tuple[str, ...]:
    """NA is Namibia, or North America."""
    by_default = sorted(markers - survey.markers.texts)
    if survey.precedent:
        kept = tuple(marker for marker in by_default if marker in survey.precedent.kept_markers)
    else:
        kept = tuple(marker for marker in by_default if _is_one_of(marker, labels))
    for marker in kept:
        if not survey.precedent and survey.numbers_hold(marker):
            raise survey.refusal(
                f"'{marker}' could be a label like '{min(labels)}', but other columns use it for a "
                f"missing value. If it does so here too, set data.missing: [{marker}]. "
                f"If it is a label, set {survey.setting('missing: []')}."
            )
        suggestion, like = f"data: {{missing: [{marker}]}}", tuple(sorted(labels or kept)[:3])
        survey.report("marker_kept", "warning", suggestion, marker=marker, like=like)
    return kept


def _is_one_of(marker: str, labels: set[str]) -> bool:
    if marker == "Null":  # a genotype, or a surname
        return any(map(str.istitle, labels))
    if marker not in ("NA", "na") or not labels:
        return False
    alike = [label for label in labels if re.fullmatch("[A-Z]{2}" if marker == "NA" else "[a-z]{2}", label)]
    capitals = {label.upper() for label in labels}
    are_regions = bool(capitals & _REGIONS) and not any("NORTH AM" in label for label in capitals)
    return are_regions or (2 * len(alike) >= len(labels) and not capitals <= {"YES", "NO"})


def _refuse_what_is_no_label(survey: Survey, present: list[Tally], labels: Mapping[str, str]) -> None:
    wordless = {label for label in labels.values() if not label[0].isalnum()}
    are_all_placeholders = not survey.precedent and all(map(_PLACEHOLDER_AMONG_WORDS.fullmatch, wordless))
    for tally in present:
        label = labels[tally.text]
        if len(label) > LONGEST_NAME:
            raise survey.refusal(
                f"{tally} has {len(label):,} characters; a label may have {LONGEST_NAME}. Shorten it, or "
                "leave the column out of the config."
            )
        is_named = label in survey.header.value_labels
        is_mark = label in wordless and (are_all_placeholders or label == "?") and not is_named
        if survey.variable.missing is None and (is_mark or _PLACEHOLDER.fullmatch(label)):
            setting = survey.setting(f"missing: ['{label}']")
            raise survey.refusal(
                f"{tally} looks like a placeholder or a spreadsheet's error. If it means no value, set "
                f"{setting} or list it under data.missing. If it is a label, set missing: [] there."
            )


def _named_by_the_file(survey: Survey, codes: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """The file's own names for its codes, in the order of the codes."""
    names = {code: survey.header.value_labels.get(code, code) for code in codes.values()}
    uses = Counter(names.values())
    levels = {code: name if uses[name] == 1 else f"{name} ({code})" for code, name in names.items()}
    survey.report("value_labels")
    in_order = [levels[code] for code in _sorted(set(levels))]
    return {text: levels[code] for text, code in codes.items()}, in_order


def _merged(survey: Survey, present: list[Tally], labels: Mapping[str, str]) -> dict[str, str]:
    """Each label in its commonest spelling."""
    match_case = survey.variable.match_case
    groups: dict[str, list[Tally]] = defaultdict(list)
    for tally in present:
        groups[_key(labels[tally.text], match_case)].append(tally)
    may_ask = match_case is None and not survey.precedent and set(groups) not in _INITIALS
    are_names = len(groups) > max(rows_in(present) / 2, thresholds.FEWEST_NAMES)  # which seldom repeat
    merged, changed = dict(labels), []
    for group in (group for group in groups.values() if len(group) > 1):
        spellings: Counter[str] = Counter()
        for tally in group:
            spellings[labels[tally.text]] += tally.rows
        if may_ask and _case_may_matter({_key(text, match_case=True) for text in spellings}):
            if are_names:
                continue
            raise survey.refusal(
                f"the labels {listing(map(repr, sorted(spellings)))} differ only in case. "
                f"Set {survey.setting('match_case: true')} if they are different, or false if not."
            )
        commonest = max(sorted(spellings), key=spellings.__getitem__)
        merged |= {tally.text: commonest for tally in group}
        changed += [tally for tally in group if tally.text.removeprefix(STORED) != commonest]
    if changed:
        levels = tuple(sorted({merged[tally.text] for tally in changed}))
        survey.report("labels_merged", levels=levels, count=rows_in(changed))
    return merged


def _key(label: str, match_case: bool | None) -> str:
    if label[-1] in "⁰¹²³⁴⁵⁶⁷⁸⁹" and label[-2:-1].isdigit():  # 10² is not 102
        return label
    key = loose_form(label, match_case)
    return key[:-1] if key.endswith(".") and key[-2:-1].isalpha() else key


def _case_may_matter(spellings: set[str]) -> bool:
    """Male and male are one word. AA and Aa, or mW and MW, are codes whose case may be their meaning."""
    places = zip(*(_WORD.findall(spelling) for spelling in spellings), strict=False)
    differing = [set(words) for words in places if len(set(words)) > 1]
    return bool(differing) and not any(map(_is_one_word, differing))


def _is_one_word(spellings: set[str]) -> bool:
    word = min(spellings).casefold()
    if (len(word) < 3 and word not in _SHORT_WORDS) or _GENOTYPE.fullmatch(word):
        return False
    return len(word) > 4 or all(s.islower() or s.isupper() or s.istitle() for s in spellings)


def _in_scale_order(levels: list[str], survey: Survey) -> list[str]:
    for places in map(places_in, survey.scales):
        if all(loose_form(level) in places for level in levels):
            return sorted(levels, key=lambda level: places[loose_form(level)])
    return levels


def _sorted(levels: set[str]) -> list[str]:
    spellings = {}
    for level in levels:
        if not (spelling := spelling_of(level)) or spelling.word:
            return sorted(levels)
        spellings[level] = spelling
    for mark in ".,":
        values = {level: spelling.value(mark) for level, spelling in spellings.items()}
        if None not in values.values():
            values |= {level: each.size for level, each in spellings.items() if each.has_odd_sign}  # bands
            return sorted(levels, key=lambda level: (values[level], level))
    return sorted(levels)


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
