"""A column as levels: spellings of one label are merged, and the levels are sorted."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from decimal import Decimal

import numpy as np

from regreport.errors import listing
from regreport.reading.cells.context import Context
from regreport.reading.cells.missing import SPREADSHEET_ERROR
from regreport.reading.cells.spelling import spelling_of
from regreport.reading.grid import Cell, Cells, as_text
from regreport.reading.table import Categories
from regreport.reading.text import plain_form

_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]{0,20})\.[0-9]{1,20}")
_WORD = re.compile(r"[^\W\d_]+")
_GENOTYPE = re.compile(r"(?:(.)\1+)+")  # aabb, or the credit rating aaa
_NO_LABELS = frozenset({"\\N", "<NA>", "(null)", "[NULL]", "#NV", "〃"})
_SHORT_WORDS = ("no", "ok")
_INITIALS = ({"m", "f"}, {"y", "n"})


def read_labels(cells: Cells, present: list[int], context: Context, is_grouping: bool) -> Categories:
    texts = {code: _label(cells.values[code], is_grouping) for code in present}
    for code, text in texts.items():
        if text in _NO_LABELS or SPREADSHEET_ERROR.fullmatch(text):
            raise context.refusal(
                f"{context.quote(cells, code)} is a spreadsheet error or a placeholder, not a label. "
                "Correct the cell, or list the text under data.missing."
            )
    if value_labels := context.header.value_labels:
        return _declared(cells, texts, value_labels, context)
    merged = _merge(cells, texts, context)
    _report_merges(cells, merged, context)
    return _categories(cells, merged, _sorted(set(merged.values())), context)


def _categories(cells: Cells, labels: Mapping[int, str], levels: list[str], context: Context) -> Categories:
    places = {level: place for place, level in enumerate(levels)}
    by_code = np.full(len(cells.values), -1, np.int32)
    by_code[list(labels)] = [places[label] for label in labels.values()]
    return Categories(by_code[cells.codes], tuple(levels), context.header.label)


def _label(cell: Cell, is_grouping: bool) -> str:
    """1.0 is 1, but 010 is not 10. As the name of a group, 1.10 is not 1.1 either."""
    text = as_text(cell)
    if not _DECIMAL.fullmatch(text) or (is_grouping and Decimal(text) % 1):
        return text
    return text.rstrip("0").removesuffix(".")


def _declared(
    cells: Cells, texts: Mapping[int, str], names: Mapping[Cell, str], context: Context
) -> Categories:
    """The file's own names for its codes, in the order of the codes."""
    named = {text: names.get(cells.values[code], text) for code, text in texts.items()}
    uses = Counter(named.values())
    labels = {text: name if uses[name] == 1 else f"{name} ({text})" for text, name in named.items()}
    context.report("value_labels")
    levels = [labels[text] for text in _sorted(set(labels))]
    return _categories(cells, {code: labels[text] for code, text in texts.items()}, levels, context)


def _merge(cells: Cells, texts: Mapping[int, str], context: Context) -> dict[int, str]:
    """Each label in its commonest spelling."""
    match_case = context.variable.match_case
    counts = cells.counts
    keys = {code: _key(text) if match_case else _key(text).casefold() for code, text in texts.items()}
    groups: dict[str, dict[str, int]] = defaultdict(dict)
    for code, key in keys.items():
        groups[key][texts[code]] = groups[key].get(texts[code], 0) + counts[code]
    if match_case is None and set(groups) not in _INITIALS:
        for spellings in groups.values():
            if len(spellings) > 1 and _case_may_matter({_key(text) for text in spellings}):
                raise context.refusal(
                    f"the labels {listing(map(repr, sorted(spellings)))} differ only in case. "
                    f"Set {context.setting('match_case: true')} if they are different, or false if not."
                )
    commonest = {key: max(sorted(group), key=group.__getitem__) for key, group in groups.items()}
    return {code: commonest[key] for code, key in keys.items()}


def _key(text: str) -> str:
    text = text if text[-1] in "⁰¹²³⁴⁵⁶⁷⁸⁹" and text[-2:-1].isdigit() else plain_form(text)
    return text[:-1] if text.endswith(".") and text[-2:-1].isalpha() else text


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


def _report_merges(cells: Cells, merged: Mapping[int, str], context: Context) -> None:
    spellings = Counter(merged.values())
    changed = {
        code: level
        for code, level in merged.items()
        if spellings[level] > 1 and isinstance(cells.values[code], str) and cells.values[code] != level
    }
    if changed:
        count = sum(cells.counts[code] for code in changed)
        context.report("labels_merged", levels=tuple(sorted(set(changed.values()))), count=count)


def _sorted(levels: set[str]) -> list[str]:
    spellings = {}
    for level in levels:
        if not (spelling := spelling_of(level)) or spelling.word:
            return sorted(levels)
        spellings[level] = spelling
    for mark in ".,":
        values = [(value, level) for level, s in spellings.items() if (value := s.value(mark)) is not None]
        if len(values) == len(levels):
            return [level for _, level in sorted(values)]
    return sorted(levels)
