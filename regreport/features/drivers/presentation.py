"""The drivers on page 1, their table and chart, and the lesson on splitting R²."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from regreport.features.drivers.records import Driver
from regreport.findings import Fact, undermining
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import AXIS_HEIGHT
from regreport.plots.scales import Scale, name_rows, set_x
from regreport.plots.style import BLUE, RULE, Plot
from regreport.report import numbers, phrases
from regreport.report.blocks import Block, Calculation, Cell, Paragraph, Table
from regreport.report.names import shortened
from regreport.report.page_one import answer, concerns, others, reversal
from regreport.report.page_one.answer import Lead
from regreport.report.sections.sensitivity import analysis_phrase
from regreport.report.writer import UNDEFINED, Blocks, Writer, joined, lesson_anchor
from regreport.results.answer import Difference, Retest
from regreport.results.model import TermTest
from regreport.results.plot_data import PlotData
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure

GOAL, CHARTS = "drivers", ("drivers",)
MOST_ON_PAGE_ONE, MOST_NAMED, MOST_BARS, MOST_LISTED = 5, 3, 8, 40
MOST_INTERACTIONS, MOST_IN_NOTE = 2, 6
MOST_LEVELS_LISTED, INDENT = 4, "\u2003"
LONGEST_IN_HEAD = 20  # characters of the response's name
WEAK = 0.05  # of the variation: with less, to "matter most" is not to matter much
TIED = 0.85  # of the largest share
LARGE = 0.33  # of the largest share
ROW_HEIGHT, LEAST_HEIGHT = 5.5, 50  # mm


def lead(w: Writer) -> Lead | None:
    drivers, first = w.results.drivers, w.results.answer
    if not drivers:
        return None
    if w.results.rows_behind_ranking:
        return _decided_by_rows(w, w.results.rows_behind_ranking)
    is_fragile = first is not None and first.status == "fragile"
    headline, details = _headline(w, drivers), []
    if is_fragile and _clear(drivers):
        headline = w.say("answer.fragile", statement=headline)
    if first and first.chosen_by != "strongest":
        details.append(answer.lead_of(w, first).sentence)
    details += _interactions(w)
    interacting = _interacting(w)
    telling = [
        each
        for each in drivers
        if each.evidence != "unclear" or each.variable in interacting or _is_large(each, drivers)
    ]
    foremost = sorted(telling, key=lambda each: each.evidence != "clear")[:MOST_ON_PAGE_ONE]
    listed = [each for each in drivers if each in foremost or len(drivers) <= MOST_ON_PAGE_ONE + 1]
    blocks: list[Block] = []
    if _has_table(w):
        notes = _chance_note(w, listed), _overlap_note(w, listed), _hidden_note(w), _left_off(w, listed)
        blocks.append(_table(w, "", listed, joined(*notes)))
    tone = "warning" if is_fragile else "plain"
    is_close = 1 < len(leaders(drivers)) <= MOST_NAMED and drivers[0].evidence == "clear"
    order = w.say("drivers.too_close") if is_close else ""
    interval = joined(order, *_directions(w, interacting), *_turns(w), _sizes(w, drivers))
    return Lead(phrases.opening(w, headline), interval, details, tone, blocks)


def _is_large(driver: Driver, drivers: Sequence[Driver]) -> bool:
    """A reader would miss it in the table, since it stands out on the chart."""
    return driver.share >= max(LARGE * drivers[0].share, WEAK)


def _decided_by_rows(w: Writer, retest: Retest) -> Lead:
    """Each link with those rows and without them, since neither list of clear ones is the answer."""
    drivers, analysis = w.results.drivers, analysis_phrase(w, retest)
    rows = w.rows(retest.rows_left_out)
    headline = w.say("drivers.rows.lead", rows=rows, count=retest.rows_left_out, outcome=phrases.outcome(w))
    sentences: list[str] = []
    for turned in ("reveals", "removes", "reverses"):
        if those := [each for each in drivers if _turn(each) == turned]:
            names = _names(w, those, MOST_IN_NOTE)
            opening = w.say("drivers.rows.also") if sentences else analysis
            sentences.append(w.say(f"drivers.rows.{turned}", analysis=opening, names=names, count=len(those)))
    listed = sorted(drivers, key=lambda each: _turn(each) is None)[:MOST_ON_PAGE_ONE]
    lines = [
        [others.row_name(w, each.difference), *_both_estimates(w, each.difference, each.without_rows)]
        for each in drivers
        if each in listed and each.difference and each.without_rows
    ]
    head = [w.say("drivers.predictor"), w.say("drivers.rows.with_all"), analysis]
    table = Table("", head, lines, "lrr", w.say("drivers.rows.note", outcome=phrases.outcome(w)))
    return Lead(phrases.opening(w, headline), joined(*sentences), tone="warning", blocks=[table])


def _turn(driver: Driver) -> reversal.Turn | None:
    retest = driver.without_rows
    return reversal.turn(driver.difference, retest) if driver.difference and retest else None


def _both_estimates(w: Writer, difference: Difference, retest: Retest) -> Iterator[Cell]:
    for size in (difference.per_step, retest.per_step):
        estimate, likely = others.size_cells(w, difference, size)
        yield f"{estimate} ({likely})"


def _directions(w: Writer, interacting: set[str]) -> Iterator[str]:
    """Which way the leader goes, and how far, unless one figure cannot say it or it is said anyway."""
    first = w.results.answer
    told = {first.variable} if first and first.chosen_by != "strongest" else set()
    for driver in _beside_groups(w) or leaders(w.results.drivers)[:1]:
        is_plain = driver.variable not in interacting | told and not phrases.turns(w, driver.variable)
        clear = [each for each in _listed_levels(w, driver) if each.significant]
        difference = max(clear, key=lambda each: abs(each.modelled.estimate), default=_told(w, driver))
        if difference and is_plain:
            rest = len(w.results.drivers) - 1
            yield w.say("drivers.direction", statement=answer.statement(w, difference), count=rest)


def _turns(w: Writer) -> Iterator[str]:
    """The table has no room to say what such a curve does."""
    for driver in _clear(w.results.drivers)[:MOST_NAMED]:
        for turn in phrases.turns(w, driver.variable)[:1]:
            facts = {"outcome": phrases.outcome(w), "variable": phrases.variable(w, driver.variable)}
            yield w.say(
                f"drivers.turns.{turn.kind}", value=w.names.value(driver.variable, turn.value), **facts
            )


def _told(w: Writer, driver: Driver) -> Difference | None:
    """A category's widest gap, unless the page goes on to give other figures for its clearest."""
    first = w.results.answer
    if first is None or first.variable != driver.variable:
        return driver.widest or driver.difference
    is_retold = first.chosen_by != "strongest" or any(
        each.overturns or each.finding for each in first.retests
    )
    return driver.difference if is_retold or first.resizing_retest else driver.widest or driver.difference


def _interactions(w: Writer) -> Iterator[str]:
    """The formula asked about them, and a ranking of single predictors does not tell. Clear ones first."""
    tested = [term for term in _interaction_terms(w) if term.significant is not None]
    for term in sorted(tested, key=lambda term: not term.significant)[:MOST_INTERACTIONS]:
        name, *moderators = sorted(term.variables, key=lambda each: len(w.names.levels(each)))
        key = "drivers.varies" if term.significant else "drivers.may_not_vary"
        named = tuple(phrases.variable(w, each) for each in moderators)
        yield w.say(key, outcome=phrases.outcome(w), variable=phrases.variable(w, name), others=named)
        for driver in w.results.drivers:
            if term.significant and driver.variable == name and driver.difference:
                yield others.by_group(w, driver.difference, moderators[0])


def _interaction_terms(w: Writer) -> list[TermTest]:
    return [term for term in w.results.terms if term.is_interaction and len(term.variables) > 1]


def _makes_clusters(w: Writer, driver: Driver) -> bool:
    """Its groups give the others their ranges, and so are not tested themselves."""
    clusters = w.results.model.covariance_facts.get("cluster")
    return driver.evidence == "untested" and driver.variable == clusters


def _interacting(w: Writer) -> set[str]:
    return {name for term in _interaction_terms(w) if term.significant for name in term.variables}


def _has_table(w: Writer) -> bool:
    """Not a long one of nothing clear."""
    drivers = w.results.drivers
    return len(drivers) <= MOST_ON_PAGE_ONE + 1 or any(
        each.evidence in ("clear", "untested") for each in drivers
    )


def _clear(drivers: Sequence[Driver]) -> list[Driver]:
    return [each for each in drivers if each.evidence == "clear"]


def leaders(drivers: Sequence[Driver]) -> list[Driver]:
    """The first, and those that chance alone could have put behind it."""
    near = (each for each in _clear(drivers) if not each.trails_first)
    return [each for each in near if each.share >= LARGE * drivers[0].share]


def _names(w: Writer, drivers: Sequence[Driver], most: int = MOST_NAMED) -> str:
    return w.wording.listing(tuple(phrases.variable(w, each.variable) for each in drivers), most)


def _headline(w: Writer, drivers: Sequence[Driver]) -> str:
    facts: dict[str, Fact] = {"outcome": phrases.outcome(w)}
    clear, foremost = _clear(drivers), leaders(drivers)
    if not clear and (pair := _acting_together(w)):
        return w.say("drivers.lead.acting_together", names=pair, **facts)
    if not clear:
        together = {True: "overlap", False: "none", None: "untested"}[w.results.fit.f_significant]
        return w.say(f"drivers.lead.{together}", **facts)
    if beside := _beside_groups(w):
        return w.say("drivers.lead.beside", groups=_names(w, drivers[:1]), names=_names(w, beside), **facts)
    has_unclear_rival = any(each not in clear and not each.trails_first for each in drivers)
    if drivers[0].evidence != "clear" or (has_unclear_rival and len(clear) <= MOST_NAMED):
        return w.say("drivers.lead.only_clear", names=_names(w, clear), count=len(clear), **facts)
    facts |= {"names": _names(w, foremost), "count": len(foremost)}
    if len(foremost) > MOST_NAMED:
        return w.say("drivers.lead.even", **facts)
    is_firm = w.results.answer is None or w.results.answer.status != "fragile"
    return w.say(f"drivers.lead.{'all' if len(foremost) == len(drivers) and is_firm else 'most'}", **facts)


def _beside_groups(w: Writer) -> list[Driver]:
    """The answer's, where the largest share is that of the groups that the errors are clustered by."""
    first, largest = w.results.answer, w.results.drivers[0]
    if first is None or first.chosen_by != "strongest" or first.variable == largest.variable:
        return []
    return [each for each in _clear(w.results.drivers) if each.variable == first.variable]


def _acting_together(w: Writer) -> tuple[str, ...]:
    """The two whose interaction the checks found, though the formula lacks it."""
    misfits = (each.statement.facts for each in undermining(w.results.findings, "shape"))
    pair = next((facts["columns"] for facts in misfits if "columns" in facts), ())
    return tuple(concerns.named(w, each) for each in pair) if isinstance(pair, tuple) else ()


def _is_weak(w: Writer) -> bool:
    return sum(each.share for each in w.results.drivers) < WEAK and not w.results.absorbed


def _is_tied(drivers: Sequence[Driver]) -> bool:
    """The first two look alike on the chart, so neither is said to follow the other."""
    foremost = leaders(drivers)
    return (
        foremost[:2] == list(drivers[:2]) and len(foremost) > 1 and drivers[1].share > TIED * drivers[0].share
    )


def _sizes(w: Writer, drivers: Sequence[Driver]) -> str:
    together = numbers.percent(sum(each.share for each in drivers))  # as R² is given
    key = "drivers.together_absorbed" if w.results.absorbed else "drivers.together"
    absorbed = dict.fromkeys(name for effect in w.results.absorbed for name in effect.variables)
    groups = tuple(phrases.variable(w, name) for name in absorbed)
    sentences = [w.say(key, share=together, outcome=phrases.outcome(w), groups=groups, count=len(drivers))]
    if _acting_together(w) and not _clear(drivers):
        return w.say("drivers.only_on_average")
    if not _clear(drivers):
        sentences.append(w.say("drivers.like_chance") if w.results.fit.f_significant is False else "")
    elif _is_weak(w):
        sentences.append(w.say("drivers.weak"))
    elif drivers[0].evidence not in ("clear", "untested"):
        first = drivers[:1]
        sentences.append(w.say("drivers.borrowed", name=_names(w, first), share=share_of(first[0].share)))
    return joined(*sentences)


def share_of(share: float) -> str:
    """One rounding wherever a share is stated."""
    return numbers.percent(share) if share >= 0.1 else f"{share:.1%}"


def _add_up(drivers: Sequence[Driver]) -> bool:
    """Whether the shares, as they are printed, come to their printed total."""
    printed = sum(float(share_of(each.share).removesuffix("%")) for each in drivers)
    return f"{printed:.1f}%" == share_of(sum(each.share for each in drivers))


def _left_off(w: Writer, listed: Sequence[Driver]) -> str:
    rest = [each for each in w.results.drivers if each not in listed]
    if not rest:
        return "" if _add_up(listed) else w.say("drivers.rounded")
    unclear = [each for each in rest if each.evidence == "unclear" and each.variable not in _interacting(w)]
    smaller = [each for each in rest if each not in unclear]
    curved = [each for each in unclear if others.has_missed_curve(w, each.variable)]
    unclear = [each for each in unclear if each not in curved and not _is_hidden_by_rows(each)]
    return joined(
        w.say("summary.others.along_curve", names=_names(w, curved)) if curved else "",
        w.say("drivers.smaller", names=_names(w, smaller, MOST_IN_NOTE)) if smaller else "",
        w.say("drivers.unlinked", names=_names(w, unclear, MOST_IN_NOTE)) if unclear else "",
    )


def _is_hidden_by_rows(driver: Driver) -> bool:
    return bool(driver.without_rows and driver.without_rows.overturns) and _turn(driver) == "reveals"


def _hidden_note(w: Writer) -> str:
    hidden = list(filter(_is_hidden_by_rows, w.results.drivers))
    retest = hidden[0].without_rows if hidden else None
    if retest is None:
        return ""
    analysis = analysis_phrase(w, retest)
    return w.say("drivers.rows.reveals", analysis=analysis, names=_names(w, hidden), count=len(hidden))


def _chance_note(w: Writer, listed: Sequence[Driver]) -> str:
    has_doubt = any(each.evidence == "may_be_chance" for each in listed)
    tested = sum(each.evidence != "untested" for each in w.results.drivers)
    return w.say("drivers.chance_note", total=tested) if has_doubt else ""


def _overlap_note(w: Writer, listed: Sequence[Driver]) -> str:
    """Why a large share can go with no clear link. The lead has said it of the largest."""
    those = [
        each
        for each in listed[1:]
        if each.evidence == "unclear"
        and each.share >= WEAK
        and each.gain_by_place
        and each.gain_by_place[-1] < each.share / 2
        and not others.has_missed_curve(w, each.variable)
    ]
    return w.say("drivers.overlap_note", names=_names(w, those)) if those else ""


def _table(w: Writer, caption: str, drivers: Sequence[Driver], note: str) -> Table:
    difference = (
        "drivers.difference" if len(phrases.outcome(w)) <= LONGEST_IN_HEAD else "summary.others.difference"
    )
    keys = "drivers.predictor", "drivers.share", difference, "summary.others.range"
    head = [w.say(key, outcome=phrases.outcome(w)) for key in keys]
    return Table(caption, head, [row for each in drivers for row in _rows_of(w, each)], "lrrr", note)


def _listed_levels(w: Writer, driver: Driver) -> list[Difference]:
    """A leading category with few levels gives each against the first, since a reader looks for all."""
    first, *levels = w.names.levels(driver.variable) or [""]
    pairs = (*w.results.other_differences, *w.results.contrasts)
    own = {each.level: each for each in pairs if (each.variable, each.reference) == (driver.variable, first)}
    shown = [own[level] for level in levels if level in own and own[level].fewest_rows > 1]
    is_telling = 1 < len(shown) <= MOST_LEVELS_LISTED and any(each.significant for each in shown)
    return shown if is_telling and driver in leaders(w.results.drivers)[:1] else []


def _rows_of(w: Writer, driver: Driver) -> Iterator[list[Cell]]:
    if not (shown := _listed_levels(w, driver)):
        yield row_of(w, driver)
        return
    first = shown[0].reference or ""
    name = phrases.opening(w, phrases.variable(w, driver.variable, w.names.is_guessed(driver.variable)))
    yield [
        w.say("drivers.against", name=name, reference=_level(w, driver, first)),
        share_of(driver.share),
        "",
        "",
    ]
    for pair in shown:
        level = _level(w, driver, pair.level or "")
        level = level if pair.significant else w.say("drivers.unclear", name=level)
        yield [INDENT + level, "", *others.size_cells(w, pair)]


def _level(w: Writer, driver: Driver, level: str) -> str:
    return phrases.noun(w, driver.variable, level) or shortened(level, phrases.LONGEST_LABEL)


def row_of(w: Writer, driver: Driver) -> list[Cell]:
    whole = phrases.opening(w, phrases.variable(w, driver.variable, w.names.is_guessed(driver.variable)))
    name, size, interval = whole, UNDEFINED, UNDEFINED
    turns, first = phrases.turns(w, driver.variable), w.results.answer
    if turns and driver.evidence == "clear":  # a mean slope would hide that it goes both ways
        size = w.say(f"drivers.{turns[0].kind}")
    elif difference := _told(w, driver):
        name = others.row_name(w, difference)
        size, interval = others.size_cells(w, difference)
        groups = len(w.names.levels(driver.variable))
        is_arbitrary = difference != driver.widest and (first is None or first.variable != driver.variable)
        if groups > 2 and (driver.evidence == "unclear" or (is_arbitrary and groups > MOST_LEVELS_LISTED)):
            name, size, interval = w.say("drivers.groups", name=whole, count=groups), UNDEFINED, UNDEFINED
        elif groups > 2:
            key = "drivers.widest_pair" if difference == driver.widest else "drivers.one_pair"
            name = w.say(key, name=name, count=groups)
    if driver.evidence == "untested":  # whose interval would read as a test
        interval = UNDEFINED
    if driver.evidence == "unclear" and driver.variable in _interacting(w):  # its links cancel out
        name = w.say("drivers.averaged", name=name)
    elif _makes_clusters(w, driver):
        name = w.say("drivers.allowed_for", name=name)
    elif driver.evidence != "clear" and not others.has_missed_curve(w, driver.variable):
        name = w.say(f"drivers.{driver.evidence}", name=name)
    elif first and first.variable == driver.variable and first.status == "fragile":
        name = w.say("summary.others.fragile", comparison=name)
    in_one_bracket = re.sub(r"\) ?\((?=[^()]*\)$)", "; ", name)
    return [in_one_bracket, share_of(driver.share), size, interval]


def change(w: Writer, old: Driver | None, new: Driver | None) -> str:
    """Of the largest share, since the baseline."""
    if old is None or new is None:
        return ""
    facts = {"name": _names(w, [new]), "new": share_of(new.share), "old": share_of(old.share)}
    if old.variable != new.variable:
        return w.say("drivers.change.overtook", earlier=_names(w, [old]), **facts)
    return w.say("drivers.change.kept", **facts)


def section(w: Writer) -> Blocks:
    if w.results.goal == GOAL and w.results.drivers:
        yield from results_blocks(w)


def lessons(w: Writer) -> Blocks:
    if w.results.goal == GOAL and w.results.drivers:
        yield lesson(w)


def results_blocks(w: Writer) -> Blocks:
    drivers = w.results.drivers
    shown = drivers[:MOST_LISTED]
    note = joined(w.say("drivers.note"), _chance_note(w, shown), w.shortlisted(len(shown), len(drivers)))
    yield Paragraph(w.say("drivers.intro"), see=lesson_anchor("drivers.lesson"))
    yield _table(w, w.say("drivers.caption"), shown, note)


def lesson(w: Writer) -> Block:
    first = w.results.drivers[0]
    facts: dict[str, Fact] = {"name": phrases.variable(w, first.variable), "total": len(w.results.drivers)}
    meaning = [w.say("drivers.lesson.meaning", share=share_of(first.share), **facts)]
    worked: list[Calculation | Paragraph]
    if gains := {f"g{place}": gain for place, gain in enumerate(first.gain_by_place)}:
        pattern = f"({' + '.join(gains)}) / {len(gains)}"
        worked = [w.paragraph("drivers.lesson.gains", **facts), w.work("s", pattern, first.share, 3, **gains)]
        alone, last = share_of(first.gain_by_place[0]), share_of(first.gain_by_place[-1])
        meaning.append(w.say("drivers.lesson.ends", alone=alone, last=last))
    else:
        sampled = w.paragraph("drivers.lesson.sampled", orders=first.orders_sampled or 0, **facts)
        worked = [sampled, w.given("s", first.share, 3)]
    formulas = ["s = (g_1 + g_2 + … + g_p) / p"]
    return w.lesson("drivers.lesson", formulas, worked, meaning, **facts)


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    if results.goal != GOAL or not results.drivers:
        return
    if labels.writer.reliability.withheld_by:  # the chart would give the answer that page 1 withholds
        return
    drivers, shown = results.drivers, results.drivers[:MOST_BARS]
    is_unsettled = results.rows_behind_ranking is not None
    doubtful = [
        each
        for each in shown
        if each.evidence != "clear" and not is_unsettled and not _makes_clusters(labels.writer, each)
        if not (_clear(drivers) and others.has_missed_curve(labels.writer, each.variable))
    ]
    caption = labels.caption(
        labels.say("drivers.look"),
        labels.say("drivers.grey") if doubtful else "",
        labels.say("drivers.cut", count=len(shown), total=len(drivers)) if len(shown) < len(drivers) else "",
    )

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        colors = [RULE if each in doubtful else BLUE for each in shown]
        axes.barh(range(len(shown)), [each.share for each in shown], 0.62, color=colors)
        axes.grid(False, axis="y")
        axes.set_xlim(0, 1.04 * max(shown[0].share, 0.01))
        room = name_rows(axes, [labels.opening(labels.name(each.variable)) for each in shown])
        set_x(axes, Scale(labels.say("drivers.axis"), "share"), room)

    form = "with_all_rows" if is_unsettled else "largest" if _clear(drivers) else "none"
    form = "tied" if form == "largest" and _is_tied(drivers) else form
    is_less_certain = drivers[0].evidence not in ("clear", "untested")
    form = "not_clear" if form in ("largest", "tied") and is_less_certain else form
    alike = [each for each in drivers if each.share >= TIED * drivers[0].share]
    names = tuple(labels.phrase(each.variable) for each in alike[:MOST_NAMED])
    title = labels.say(f"drivers.title.{form}", name=names[0], names=names, share=share_of(drivers[0].share))
    height = max(AXIS_HEIGHT + ROW_HEIGHT * len(shown), LEAST_HEIGHT)
    yield "drivers", Plot(labels.opening(title), caption, draw, height)
