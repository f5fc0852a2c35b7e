"""A column of text as numbers: one decimal mark and one unit for all its cells."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np

from regreport.reading.cells.context import Context
from regreport.reading.cells.spelling import Spelling, spelling_of
from regreport.reading.grid import Cell, Cells, as_text
from regreport.reading.table import Numbers

_TRUTH = {"true": 1.0, "false": 0.0}
_POINT_CURRENCIES = ("$", "£", "¥", "₩", "₹")  # written with a decimal point wherever they are at home
_COMMA_CURRENCIES = ("€", "Rp", "Rp.", "₫", "R$")
_MONTH = re.compile(r"\d{1,3}\.(?:19|20)\d\d")  # 01.2024
_ZERO_PADDED = re.compile(r"0[0-9]+")


def spelling_in(cell: Cell) -> Spelling | None:
    if isinstance(cell, str):
        return spelling_of(cell)
    return Spelling(cell, cell, is_plain=True) if isinstance(cell, int | float) else None


def proven_marks(cells: Iterable[Cell]) -> set[str]:
    """The decimal marks that a column shows beyond doubt, if it is a column of numbers."""
    spellings = [spelling_in(cell) for cell in cells if cell != "" and not _MONTH.fullmatch(str(cell))]
    numbers = [spelling for spelling in spellings if spelling and not spelling.word]
    if 2 * len(numbers) <= len(spellings):
        return set()
    return {mark for spelling in numbers if (mark := spelling.proven_mark)}


def may_be_grouped(cells: Iterable[Cell]) -> bool:
    """Whether 1.200 may well be 1200: it is in euros, say, or it stands among numbers such as 950."""
    numbers = [spelling for spelling in map(spelling_in, cells) if spelling and spelling.with_point]
    dotted = [abs(_either(s)) for s in numbers if s.is_ambiguous and abs(_either(s)) < 1000]
    bare = [abs(_either(s)) for s in numbers if not s.is_ambiguous]
    return bool(dotted) and (numbers[0].symbol in _COMMA_CURRENCIES or max(dotted) < min(bare, default=0))


def read_truth_values(cells: Cells, present: list[int], context: Context) -> Numbers | None:
    if not present or any(as_text(cells.values[code]).lower() not in _TRUTH for code in present):
        return None
    context.report("truth_values")
    return assemble(cells, {code: _TRUTH[as_text(cells.values[code]).lower()] for code in present})


def read_numbers(cells: Cells, spellings: Mapping[int, Spelling | None], context: Context) -> Numbers:
    words = {spelling.word if spelling else None for spelling in spellings.values()}
    word = words.pop() if len(words) == 1 else None  # a unit only if every cell has it
    readable = {code: s for code, s in spellings.items() if s and s.word == word}
    symbol = _shared_symbol(cells, readable, context)
    mark = context.conventions.decimal or _decimal_mark(cells, readable, symbol, context)
    unit = "".join(filter(None, (symbol, word))) or None
    _report(cells, readable, mark, unit, context)
    values = {code: readable[code].value(mark) if code in readable else None for code in spellings}
    return assemble(cells, values, unit=unit)


def assemble(
    cells: Cells, values: Mapping[int, float | None], is_date: bool = False, unit: str | None = None
) -> Numbers:
    """Spreads values over the rows. A code without an entry is missing; one with None is unreadable."""
    by_code = np.full(len(cells.values), np.nan)
    by_code[list(values)] = np.array(list(values.values()), float)
    texts = {code: as_text(cells.values[code]) for code, value in values.items() if value is None}
    positions = np.flatnonzero(np.isin(cells.codes, list(texts))).tolist()
    unreadable = {position: texts[int(cells.codes[position])] for position in positions}
    return Numbers(by_code[cells.codes], is_date, unit=unit, unreadable=unreadable)


def _shared_symbol(cells: Cells, readable: Mapping[int, Spelling], context: Context) -> str | None:
    examples = {s.symbol: code for code, s in reversed(list(readable.items())) if s.symbol}
    if len(examples) > 1:
        first, second = (context.quote(cells, code) for code in sorted(examples.values())[:2])
        raise context.refusal(
            f"{first} and {second} are in different currencies or units. Convert them to one."
        )
    if "%" in examples:
        bare = (code for code, s in readable.items() if not s.symbol and 0 < abs(_either(s)) <= 1)
        if (code := next(bare, None)) is not None:
            raise context.refusal(
                f"{context.quote(cells, examples['%'])} is a percentage, but {context.quote(cells, code)} "
                "could be a percentage or a fraction. Write all of them with % or all without."
            )
    return next(iter(examples), None)


def _either(spelling: Spelling) -> float:
    return spelling.with_point or spelling.with_comma or 0.0


def _decimal_mark(
    cells: Cells, readable: Mapping[int, Spelling], symbol: str | None, context: Context
) -> str:
    """The mark that most cells prove; the cells that contradict it then count as unreadable."""
    if proofs := Counter(filter(None, (spelling.proven_mark for spelling in readable.values()))):
        return proofs.most_common(1)[0][0]
    ambiguous = {code: spelling for code, spelling in readable.items() if spelling.is_ambiguous}
    separators = {"," if "," in str(cells.values[code]) else "." for code in ambiguous}
    likely = {context.conventions.likely_decimal.get(separator) for separator in separators}
    if not ambiguous or (likely == {None} and separators == {","} and symbol in _POINT_CURRENCIES):
        return "."
    if len(likely) == 1 and (mark := likely.pop()):
        return mark
    code, spelling = next(iter(ambiguous.items()))
    raise context.refusal(
        f"{context.quote(cells, code)} is {spelling.with_point:.15g} if the decimal mark is a point and "
        f'{spelling.with_comma:.15g} if it is a comma. Set data.decimal to "." or ",".',
        ("data", "decimal"),
    )


def _report(
    cells: Cells, readable: Mapping[int, Spelling], mark: str, unit: str | None, context: Context
) -> None:
    texts = [text for code in readable if isinstance(text := cells.values[code], str)]
    if any(mark in text for text in texts):
        context.decimal = mark
    if unit:
        context.report("unit_removed", unit=unit)
    if mark == ",":
        if any("," in text or "." in text for text in texts):
            context.report("decimal_comma")
    elif any("," in text for text in texts):
        context.report("thousands_comma")
    elif not unit and not all(spelling.is_plain for spelling in readable.values()):
        context.report("number_spelling")
    if any(text.strip().endswith(")") for text in texts):
        context.report("bracketed_negatives")
    if context.variable.type is None and any(map(_ZERO_PADDED.fullmatch, texts)):
        context.report("leading_zeros", "note", context.setting("type: category"))
