"""The what-ifs in the report: a statement of each on page 1, their table, and a lesson."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from regreport.config.settings import RowNoun
from regreport.features.changes.records import WhatIfChange
from regreport.features.validation.presentation import in_percent
from regreport.features.what_if.records import WhatIf
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import AXIS_HEIGHT, NamedInterval, forest
from regreport.plots.scales import Scale, name_rows, wrapped
from regreport.plots.style import BLUE, INK, RULE, Plot
from regreport.report import amounts, phrases
from regreport.report.blocks import Block, Calculation, Cell, Number, Paragraph, Table, Text, minor
from regreport.report.grammar import counted
from regreport.report.index.overview import bar, scale_of
from regreport.report.names import shortened
from regreport.report.page_one import answer as answers
from regreport.report.page_one.answer import Lead
from regreport.report.page_one.reversal import leading_reversal
from regreport.report.sections.sensitivity import analysis_phrase
from regreport.report.writer import UNDEFINED, Blocks, Writer, joined, lesson_anchor
from regreport.results.answer import Answer, Retest, Size
from regreport.results.model import LOG_BASES
from regreport.results.plot_data import PlotData
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LONGEST_NAME, LONGEST_SETTING = 60, 160
LEAST_SHARE_BEYOND = 0.1  # of the rows; fewer beyond the data hardly move the result, and page 1 omits them
ROW_HEIGHT = 13  # mm
MOST_IN_SENTENCES = 2  # more go in a table, so that page 1 can name them all
MOST_IN_HEADLINE = 3
GAP = 0.015  # times the longer bar
ROOM_FOR_LETTER, MOST_ROOM = 0.02, 0.6  # of the axis
LARGER_UNITS = {"thousand": "million", "million": "billion"}
LEANING = 0.75
ONE_LEVEL = re.compile(r"""\s*(?P<column>\w+|`[^`]+`)\s*==\s*["'](?P<level>[^"']+)["']\s*""")

# How a row's own value moves, by the response's transform.
CHANGES = {
    None: "d",
    "log": "y (exp(d) − 1)",
    "log2": "y (2^d − 1)",
    "log10": "y (10^d − 1)",
    "log1p": "(1 + y) (exp(d) − 1)",
    "sqrt": "((√y + d)^2 − y)",
}


def _total_of(w: Writer, size: Size) -> amounts.Amounts:
    """For a yes/no response it is a number of rows."""
    if w.results.model.response.event is not None:
        return amounts.Amounts(w, size, None)
    return amounts.of_miss(w, size)


def _size(found: WhatIf, over: float = 1) -> Size:
    low, high = (None if end is None else end / over for end in (found.total_low, found.total_high))
    return Size((found.total or 0) / over, low, high)


def named_by(w: Writer, path: str) -> tuple[str, amounts.Amounts] | None:
    """The words for a total that a criterion names by its path in results.json, and how to write it."""
    match path.split("."):
        case ["what_if", place, "total" | "total_low" | "total_high" as part]:
            found = w.results.what_if[int(place)]
            if not _tells_of_one_row(w, found):
                name = shortened(found.name, LONGEST_NAME)
                return w.say(f"summary.criteria.what_if.{part}", name=name), _total_of(w, _size(found))
    return None


def _adds_up(w: Writer) -> bool:
    """Otherwise the report gives the mean, which always means something."""
    return w.results.model.response.event is None and amounts.plainly_adds_up(w)


def _mean_of(w: Writer, found: WhatIf) -> amounts.Amounts:
    return amounts.of_miss(w, _size(found, found.weight or 1))


def before_and_since(w: Writer, change: WhatIfChange) -> list[amounts.Amounts | None]:
    """In the baseline and in this run: totals or means, as the report states them."""

    def stated(total: Size, weight: float) -> amounts.Amounts:
        over = 1 if _adds_up(w) else weight or 1
        low, high = (None if end is None else end / over for end in (total.ci_low, total.ci_high))
        return amounts.of_miss(w, Size(total.estimate / over, low, high))

    runs = zip((change.old, change.new), change.weights, strict=True)
    return [stated(total, weight) if total else None for total, weight in runs]


def _stated(w: Writer, found: WhatIf) -> amounts.Amounts:
    return _total_of(w, _size(found)) if _adds_up(w) else _mean_of(w, found)


def _leading(w: Writer) -> list[WhatIf]:
    """All of them, unless another question was asked, or a doubt about the answer is more urgent."""
    every, answer = w.results.what_if, w.results.answer
    if w.results.goal != "effect" or answer is None or answer.chosen_by != "what_if":
        return []
    is_qualified = answer.status == "fragile" or w.reliability.verdict == "in_direction"
    is_in_doubt = answers.lead(w).tone != "plain" and not is_qualified
    if is_in_doubt or leading_reversal(w.results) or (len(every) == 1 and not _has_range(w, every[0])):
        return []
    return every if any(_has_range(w, found) for found in every) else []


def lone_figure(w: Writer) -> tuple[WhatIf, amounts.Amounts, str] | None:
    """For an index: the only what-if, where it leads, its change, and whether that is a total or a mean."""
    every = _leading(w)
    return (every[0], _stated(w, every[0]), "total" if _adds_up(w) else "mean") if len(every) == 1 else None


def _has_range(w: Writer, found: WhatIf) -> bool:
    return found.total_low is not None and bool(found.total) and not _tells_of_one_row(w, found)


def is_clear(found: WhatIf) -> bool:
    return (found.total_low or 0) * (found.total_high or 0) > 0


def _leans(found: WhatIf) -> bool:
    """Three quarters of its range lie on one side of zero. Otherwise its sign should not be quoted."""
    low, high = found.total_low or 0, found.total_high or 0
    return max(high, -low) >= LEANING * (high - low)


def leading(w: Writer, of_answer: Lead) -> Lead:
    """The what-if, or the largest of several. The link that a lone one rests on follows."""
    every = _leading(w)
    if not every:
        return of_answer
    with_range = (each for each in every if _has_range(w, each))
    found = max(with_range, key=lambda each: (is_clear(each), abs(_stated(w, each).size.estimate)))
    form, stated = "lone" if len(every) == 1 else "largest", _stated(w, found)
    facts = {"name": shortened(found.name, LONGEST_NAME), "outcome": phrases.outcome(w)}
    key = f"what_if.headline.{form}" if is_clear(found) else f"what_if.headline.unclear.{form}"
    headline = w.say(key, change=_change(w, found), **facts)
    interval, slope = _likely_range(w, stated), of_answer.headline
    if len(every) == 1 and not _leans(found):
        headline = of_answer.headline  # that there is no clear link for the change to work through
        interval = joined(w.say("what_if.best_estimate", change=_change(w, found), **facts), interval)
    if 1 < len(every) <= MOST_IN_HEADLINE and all(is_clear(each) and _has_range(w, each) for each in every):
        headline, interval = _each_in_turn(w, every), ""
    if of_answer.tone != "plain" and w.results.answer:
        headline = w.say("what_if.headline.not_firm", headline=headline) if is_clear(found) else headline
        slope = phrases.opening(w, answers.statement(w, w.results.answer))
    opening = Lead(phrases.opening(w, headline), interval, tone=of_answer.tone, tells_what_if=True)
    if len(every) > 1 or (answer := w.results.answer) is None:
        return replace(opening, blocks=[_short_table(w)])
    details, adjusted = [_in_context(w, found), *_beyond_the_data(w, found)], answers.adjusted_for(w, answer)
    if (resizing := answer.resizing_retest) and w.reliability.verdict == "in_direction":
        details.insert(0, _other_size(w, found, answer, resizing))
    if answer.kind == "level" or not _leans(found):  # the link would repeat it, or give a second figure
        return replace(opening, details=[*details, adjusted])
    link = Paragraph(joined(f"{slope}.", adjusted), lead=w.say("what_if.link"))
    return replace(opening, details=details, blocks=[link])


def _other_size(w: Writer, found: WhatIf, answer: Answer, retest: Retest) -> str:
    """Roughly, since the change is nearly proportional to the link."""
    stated = _stated(w, found)
    amount = stated.written(
        stated.size.estimate * retest.modelled.estimate / answer.modelled.estimate, most_digits=1
    )
    return w.say("what_if.other_size", analysis=analysis_phrase(w, retest), amount=amount)


def _each_in_turn(w: Writer, every: Sequence[WhatIf]) -> str:
    """Their ranges may overlap, and their rows differ, so none is called the largest."""
    sizes = tuple(
        w.say("what_if.each", name=shortened(each.name, LONGEST_NAME), amount=_stated(w, each).estimate(True))
        for each in every
    )
    key = f"what_if.headline.each.{'total' if _adds_up(w) else 'mean'}"
    return w.say(key, outcome=phrases.outcome(w), sizes=w.wording.listing(sizes, len(sizes)))


def statements(w: Writer) -> Iterator[Block]:
    """For page 1, under another lead."""
    if len(w.results.what_if) > MOST_IN_SENTENCES:
        yield _short_table(w)
        return
    for found in w.results.what_if:
        lead = w.say("common.lead", title=shortened(found.name, LONGEST_NAME))
        yield Paragraph(joined(_statement(w, found), *_beyond_the_data(w, found)), lead=lead)


def _short_table(w: Writer) -> Table:
    every = w.results.what_if
    keys = "name", "rows", "total" if _adds_up(w) else "mean", "range"
    head = [w.say(f"what_if.head.{key}", outcome=phrases.outcome(w)) for key in keys]
    dagger = w.say("what_if.dagger") if any(map(_goes_beyond, every)) else ""
    rows = [_line(w, found) for found in every]
    if _adds_up(w):
        head.append(w.say("common.columns.what_if_mean"))
        for row, found in zip(rows, every, strict=True):
            row.append(UNDEFINED if row[2] == UNDEFINED else _mean_of(w, found).estimate(signed=True))
    return Table("", head, rows, "l" + "r" * (len(head) - 1), dagger, stacks=True)


def _tells_of_one_row(w: Writer, found: WhatIf) -> bool:
    """Page 1 goes into report.md, which gives away no single row's values."""
    return found.n == 1 and w.results.model.response.transform is not None


def _statement(w: Writer, found: WhatIf) -> str:
    rows = w.rows(found.n)
    if not found.n:
        return w.say("what_if.no_rows")
    if found.total is None:
        return w.say("what_if.unknown")
    if _tells_of_one_row(w, found):
        return w.say("what_if.one_row")
    if not found.total and found.std_error is None:
        return w.say("what_if.no_change", rows=rows)
    statement = phrases.opening(w, w.say("what_if.statement", change=_change(w, found)))
    return joined(statement, _likely_range(w, _stated(w, found)), _in_context(w, found))


def _whom(w: Writer, found: WhatIf) -> str:
    """The 67 women, where the condition is one level of a column."""
    rows = w.rows(found.n)
    if w.results.config.model.weights_are == "sampling":
        return w.say("what_if.whom.represented", rows=rows)
    where = next(each.where for each in w.results.config.model.what_if if each.name == found.name)
    if (
        found.n < w.results.rows.used
        and not _may_repeat_units(w)
        and (condition := ONE_LEVEL.fullmatch(where or ""))
    ):
        column, level = condition["column"].strip("`"), condition["level"]
        if (noun := phrases.noun(w, column, level)) and w.is_in_language(noun) and found.n > 1:
            return w.say("what_if.whom.all", rows=counted(RowNoun(one=noun, other=noun), found.n))
    condition = ONE_LEVEL.fullmatch(where or "")
    if found.n < w.results.rows.used and condition and phrases.speaks_for_itself(level := condition["level"]):
        return w.say("what_if.whom.with_level", rows=rows, level=shortened(level, LONGEST_NAME))
    return w.say(f"what_if.whom.{'all' if found.n == w.results.rows.used else 'affected'}", rows=rows)


def _may_repeat_units(w: Writer) -> bool:
    """Then 282 rows of shops are not 282 shops."""
    results = w.results
    is_grouped = results.absorbed or results.config.clusters or "cluster" in results.model.covariance_facts
    return bool(is_grouped or results.config.data.order_by)


def _rivals_the_lead(w: Writer, found: WhatIf) -> bool:
    """Its percentage has another base than the lead's, and would read as a second answer."""
    answer = w.results.answer
    if answer is None or answer.chosen_by == "what_if" or w.results.goal != "effect":
        return False
    return answer.scale == "percent" and answer.kind == "level" and answer.variable in found.values


def _change(w: Writer, found: WhatIf) -> str:
    """Sales would be about $4,000 (5%) higher in total."""
    stated = _stated(w, found)
    amount, direction = stated.estimate(), "higher" if stated.size.estimate > 0 else "lower"
    has_base = found.observed > 0 and (_adds_up(w) or w.results.model.response.transform in LOG_BASES)
    if has_base and not _rivals_the_lead(w, found):
        amount = w.say(
            "common.labelled", label=amount, unit=in_percent(abs(found.total or 0) / found.observed)
        )
    key = f"what_if.change.{'total' if _adds_up(w) else 'mean'}.{direction}"
    if _adds_up(w) and found.n < w.results.rows.used:
        key = f"what_if.change.of_some.{direction}"
    elif _adds_up(w) and re.match("(?i)total |총", phrases.outcome(w)):
        key = f"what_if.change.plain.{direction}"
    return w.say(key, outcome=phrases.outcome(w), amount=amount, rows=_whom(w, found))


def _before(w: Writer, found: WhatIf) -> float:
    return found.observed / (1 if _adds_up(w) else found.weight)


def _before_and_after(w: Writer, found: WhatIf) -> tuple[str, str]:
    """The second is the sum of what is printed, so that a reader's own sum agrees with it."""
    stated = _stated(w, found)
    written = amounts.of_outcome(w, stated.size)
    change = stated.rounded(stated.size.estimate, amounts.MOST_HEADLINE_DIGITS)
    written = replace(written, shared_place=int(change.as_tuple().exponent))
    before = written.rounded(_before(w, found))
    return written.value(_before(w, found)), written.value(float(before + change) / written.factor)


def _in_context(w: Writer, found: WhatIf) -> str:
    """From what to what."""
    before, after = _before_and_after(w, found)
    kind = "total" if _adds_up(w) else "mean"
    facts = {"before": before, "rows": _whom(w, found), "each": _mean_of(w, found).estimate()}
    if not is_clear(found):
        return w.say(f"what_if.context.{kind}_now", **facts)
    if w.results.model.response.event is not None:
        cases = _total_of(w, _size(found)).rounded(abs(found.total or 0))
        key = "more" if (found.total or 0) > 0 else "fewer"
        return w.say(f"what_if.context.{key}", cases=f"{cases:,.0f}", before=before, after=after)
    if kind == "total":
        kind = "rises" if (found.total or 0) > 0 else "falls"
    return w.say(f"what_if.context.{kind}", after=after, **facts)


def _likely_range(w: Writer, total: amounts.Amounts) -> str:
    low, high = total.size.ci_low, total.size.ci_high
    if low is None or high is None:
        return w.say("answer.range.exact" if w.results.model.perfect else "answer.range.undefined")
    if low <= 0 <= high:
        return w.say(
            f"what_if.range.{'total_' * _adds_up(w)}both_ways",
            low=total.written(low),
            high=total.written(high),
        )
    first, second = total.ends() or ("", "")
    return w.say(f"what_if.range.{'of_total' if _adds_up(w) else 'one_way'}", low=first, high=second)


def _goes_beyond(found: WhatIf) -> bool:
    return any(count >= LEAST_SHARE_BEYOND * found.n for count in found.outside.values())


def _beyond_the_data(w: Writer, found: WhatIf, in_full: bool = False) -> Iterator[str]:
    for name, count in found.outside.items() if in_full or _goes_beyond(found) else ():
        yield w.say("what_if.outside", name=phrases.variable(w, name), count=count, rows=w.rows(found.n))


def _line(w: Writer, found: WhatIf) -> list[str]:
    name, rows = shortened(found.name, LONGEST_NAME) + "\xa0†" * _goes_beyond(found), w.rows(found.n)
    if found.total is None or _tells_of_one_row(w, found):
        return [name, rows, UNDEFINED, UNDEFINED]
    stated = _stated(w, found)
    likely = amounts.range_of(w, stated.ends(signed=True))
    return [name, rows, stated.estimate(signed=True), likely or UNDEFINED]


def side_by_side(reports: Sequence[tuple[str, Writer]], column: str) -> Iterator[Table]:
    """For an index: each report's what-ifs, after its name in `column`."""
    every = [(name, own, found) for name, own in reports for found in own.results.what_if]
    if not every:
        return
    w = every[0][1]
    rows: list[list[Cell]] = []
    for name, own, found in every:
        what, whom, change, likely = _line(own, found)
        if change != UNDEFINED:
            change = own.say(f"what_if.listed.{'total' if _adds_up(own) else 'mean'}", amount=change)
        rows.append([name, what, whom, change, likely])
    head = [column, *(w.say(f"what_if.head.{key}") for key in ("name", "rows", "change", "range"))]
    dagger = w.say("what_if.dagger") if any(_goes_beyond(found) for _, _, found in every) else ""
    yield Table("", head, rows, "llrrr", dagger, stacks=True)


def section(w: Writer) -> Blocks:
    every = w.results.what_if
    if not every:
        return
    yield w.paragraph("what_if.intro" if _adds_up(w) else "what_if.intro_of_mean", outcome=phrases.outcome(w))
    yield minor(_settings(w))
    yield replace(_changes(w), see=lesson_anchor("what_if.lesson"))
    for found in every:
        if remarks := joined(*_remarks(w, found)):
            yield Paragraph(remarks, lead=w.say("common.lead", title=shortened(found.name, LONGEST_NAME)))


def _settings(w: Writer) -> Table:
    rows = []
    for entry in w.results.config.model.what_if:
        settings = "; ".join(f"{column} → {value}" for column, value in entry.set.items())
        texts = entry.name, settings, entry.where or w.say("what_if.all_rows")
        rows.append([shortened(text, LONGEST_SETTING) for text in texts])
    columns = [Text("what_if"), Text("what_if_set"), Text("what_if_where")]
    return replace(w.table(w.say("what_if.settings"), columns, rows), stacks=True)


def _changes(w: Writer) -> Table:
    """The interval is that of the total, or of the mean where a total means nothing."""
    sizes = ("what_if_mean", "what_if_total") if _adds_up(w) else ("what_if_average",)
    rows = []
    for found in w.results.what_if:
        cells = [UNDEFINED] * (len(sizes) + 2)
        if found.total is not None and found.n:
            stated = _stated(w, found)
            cells = [stated.estimate(signed=True), *(stated.ends(signed=True) or (UNDEFINED, UNDEFINED))]
            if _adds_up(w):
                cells.insert(0, _mean_of(w, found).estimate(signed=True))
        rows.append([shortened(found.name, LONGEST_NAME), f"{found.n:,}", *cells])
    columns = [
        Text("what_if"),
        *map(Number, ("what_if_rows", *sizes, "lower", "upper")),
    ]
    caption = w.say("what_if.caption", outcome=phrases.outcome(w))
    is_sampled = w.results.config.model.weights_are == "sampling"
    errors = "" if any(found.is_imputed for found in w.results.what_if) else w.errors_note()
    return w.table(caption, columns, rows, w.say("what_if.weighted") if is_sampled else "", errors)


def _remarks(w: Writer, found: WhatIf) -> Iterator[str]:
    if found.total is None:
        yield w.say("what_if.unknown")
    yield from _beyond_the_data(w, found, in_full=True)
    if found.undecided:
        yield w.say("what_if.undecided", rows=w.rows(found.undecided), count=found.undecided)
    if found.products:
        names = tuple(phrases.variable(w, name) for name in found.products)
        yield w.say("what_if.products", names=names, count=len(names))
    if found.is_imputed:
        yield w.say("what_if.imputed")


def lesson(w: Writer) -> Block | None:
    """On the first that has an interval."""
    for found in w.results.what_if:
        if found.total is not None and found.total_low is not None and found.std_error:
            return _lesson(w, found, found.total)
    return None


def _lesson(w: Writer, found: WhatIf, total: float) -> Block:
    transform = w.results.model.response.transform
    is_ratio = transform not in (None, "sqrt")
    weight = "w " if w.results.config.model.weights_are == "sampling" else ""
    formulas = [
        f"d = Σ b_j (x′_j − x_j),\u2003T = Σ {weight}{CHANGES[transform]} = Y′ − Y",
        "T + N (exp(± t_crit × SE(T) / N) − 1)" if is_ratio else "T ± t_crit × SE(T)",
    ]
    new_total = found.observed + total
    values = {"d": total, "t": found.critical or 0.0, "se": found.std_error or 0.0}
    values["n"] = new_total + found.weight * (transform == "log1p")
    low, high = "d - t * se", "d + t * se"
    if is_ratio:
        low, high = "d + n * (1 / exp(t * se / n) - 1)", "d + n * (exp(t * se / n) - 1)"
    worked: list[Calculation | Paragraph] = [
        w.paragraph("what_if.lesson.here", name=shortened(found.name, LONGEST_NAME), rows=w.rows(found.n)),
        w.work("T", "after - before", total, 5, after=new_total, before=found.observed),
        w.given("SE(T)", values["se"]),
        w.work("min T", low, found.total_low or 0.0, 5, **values),
        w.work("max T", high, found.total_high or 0.0, 5, **values),
    ]
    meaning = [w.say("what_if.lesson.meaning")]
    if not _adds_up(w):
        meaning.append(w.say("what_if.lesson.average", mean=_mean_of(w, found).estimate(signed=True)))
    legend = w.say(f"what_if.lesson.{'plus_one' if transform == 'log1p' else 'ratio'}") if is_ratio else ""
    return w.lesson("what_if.lesson", formulas, worked, meaning, more=legend)


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    w = labels.writer
    every = [found for found in _leading(w) if _has_range(w, found)]
    if not every:
        return
    if len(every) == 1 and _leans(every[0]) and min(_before_and_range(w, every[0])) > 0:
        yield "what_if", _now_and_then(w, every[0])
        return
    bars = [bar(shortened(each.name, LONGEST_NAME), _stated(w, each), is_clear(each)) for each in every]
    title = w.say(f"what_if.head.{'total' if _adds_up(w) else 'mean'}", outcome=phrases.outcome(w))
    bars, scale = _in_larger_unit(bars, scale_of(_stated(w, every[0]), w.say("what_if.head.change")))

    def draw(figure: "Figure") -> None:
        forest(figure.subplots(), bars, scale)

    yield "what_if", Plot(title, w.say("what_if.look"), draw, AXIS_HEIGHT + ROW_HEIGHT * len(bars))


def _in_larger_unit(bars: list[NamedInterval], scale: Scale) -> tuple[list[NamedInterval], Scale]:
    """The text has no thousands of millions, so nor has the axis."""
    word = next((each for each in LARGER_UNITS if each in scale.label), None)
    if word is None or max(max(-each.low, each.high) for each in bars) < 1000:
        return bars, scale
    bars = [
        each._replace(estimate=each.estimate / 1000, low=each.low / 1000, high=each.high / 1000)
        for each in bars
    ]
    return bars, replace(scale, label=scale.label.replace(word, LARGER_UNITS[word]))


def _before_and_range(w: Writer, found: WhatIf) -> list[float]:
    """As it is now, then the estimate and the ends of its range."""
    before, size = _before(w, found), _stated(w, found).size
    return [before + (change or 0) for change in (0, size.estimate, size.ci_low, size.ci_high)]


def _now_and_then(w: Writer, found: WhatIf) -> Plot:
    """Two bars from zero show how large the change is, which a lone dot would not."""
    before, after, _, _ = _before_and_range(w, found)
    names, figures = [w.say("what_if.now"), shortened(found.name, LONGEST_NAME)], _before_and_after(w, found)
    longest = max(before, after)
    room = min(ROOM_FOR_LETTER * (2 + max(map(len, figures))), MOST_ROOM)

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.barh([0, 1], [before, min(before, after)], 0.55, color=RULE)
        fill = BLUE if after > before else "none"
        axes.barh(1, abs(after - before), 0.55, left=min(before, after), color=fill, edgecolor=BLUE)
        for place, (end, text) in enumerate(zip((before, after), figures, strict=True)):
            is_inside = longest / 2 < end < before  # or it would seem to name the outline's end
            x = end - GAP * longest if is_inside else max(end, before) + GAP * longest
            shown = wrapped(text, axes.bbox.width)
            axes.text(x, place, shown, color=INK, va="center", ha="right" if is_inside else "left")
        axes.grid(False)
        axes.set_xlim(0, longest / (1 - room))
        axes.set_xticks([])
        axes.spines["bottom"].set_visible(False)
        name_rows(axes, names)

    key = f"what_if.title.{'total' if _adds_up(w) else 'mean'}"
    title = phrases.opening(w, w.say(key, outcome=phrases.outcome(w), rows=_whom(w, found)))
    caption = w.say(f"what_if.look_bars.{'higher' if after > before else 'lower'}")
    return Plot(title, caption, draw, 2 * ROW_HEIGHT)
