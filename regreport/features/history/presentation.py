"""The history of a model: for each group the news, charts of what it rests on, and a line for each run."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from regreport.arrays import Floats
from regreport.config import Config
from regreport.features.changes.presentation import alert_of, with_interval
from regreport.features.criteria import presentation as criteria
from regreport.features.criteria.presentation import outcome
from regreport.features.criteria.records import CriterionResult, Quantity, Requirement
from regreport.features.drivers.presentation import leaders, share_of
from regreport.features.drivers.records import Driver
from regreport.features.history.records import History, Run, Series
from regreport.features.validation import presentation as validation
from regreport.features.validation.records import Validation
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import Entry, band, bars, legend, size_columns
from regreport.plots.scales import Scale, label_sequence, set_y
from regreport.plots.style import AMBER, BLUE, GREEN, INK, MUTED, PURPLE, Plot
from regreport.report import amounts, phrases
from regreport.report.blocks import (
    Block,
    Bullets,
    Cell,
    Heading,
    Link,
    Mark,
    Notice,
    Paragraph,
    Picture,
    Section,
    Table,
)
from regreport.report.document import Document, Summary, masthead
from regreport.report.names import shortened
from regreport.report.page_one import others
from regreport.report.wording import Wording
from regreport.report.writer import UNDEFINED, TextWriter, Writer, joined
from regreport.results.answer import Size
from regreport.results.index import Part

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


MOST_IN_DIGEST = 60  # runs, shared among the groups
FEWEST_IN_DIGEST = 3
MOST_SETTINGS = 3
MOST_SKIPPED = 50
MOST_IN_TITLE = 3  # outcomes
MOST_FAILURES = 3  # criteria that are told, and that are charted
LONGEST_VALUE = 60
TONES = ("serious", "warning", "plain")  # the gravest news comes first

MOST_APART = 60  # runs, beyond which they are drawn as a line with a band
MOST_MARKED = 24  # changes, beyond which their lines would hide the chart
LOW_CHART = 62  # mm
DRIVER_LINES = (("o", BLUE), ("D", AMBER), ("s", GREEN), ("^", PURPLE))
VERDICTS = {"fine": ("o", BLUE), "warned": ("D", AMBER), "failed": ("s", INK)}


def history_document(
    w: TextWriter,
    history: History,
    config: Config,
    pictures: Sequence[Sequence[Picture]],
    links: Mapping[str, str],
    most_runs: int | None = None,
) -> Document:
    shown = most_runs and max(most_runs // len(history.series), FEWEST_IN_DIGEST)
    summaries = []
    for place, (series, charts) in enumerate(zip(history.series, pictures, strict=True)):
        own = Writer(series.latest, w.wording)
        headline, tone = _news(own, series)
        parts: dict[str, Sequence[Block]] = {
            "review": [],
            "answer": [Paragraph(joined(*_story(own, series)))],
            "criteria": list(_latest_faults(own, series.runs[-1])),
            "chart": charts,
            "runs": [Heading(w.say("history.runs")), _table(own, series, links, shown)],
        }
        title = shortened(str(Part(series.group, series.outcome)), 80) or w.say("common.sections.summary")
        summaries.append(replace(Summary.of(title, headline, tone, None, parts), name=f"runs-{place}"))
    summaries.sort(key=lambda summary: TONES.index(summary.tone))
    sections: list[Section] = [*summaries]
    if len(summaries) > 1:
        sections.insert(0, _overview(w, history, summaries))
    if history.skipped:
        sections.insert(1, Section("skipped", 0, w.say("history.skipped.title"), _skipped(w, history)))
    sections = [replace(section, number=number) for number, section in enumerate(sections, 1)]
    span = w.say("common.range", low=day(history.runs[0]), high=day(history.runs[-1]))
    writers = [Writer(series.latest, w.wording) for series in history.series]
    head = masthead(writers[0], config, span)
    subject = head.title
    if history.outcomes and not config.title:
        subject = w.wording.listing(tuple(dict.fromkeys(map(phrases.outcome, writers))), MOST_IN_TITLE)
    head = replace(head, title=w.say("history.title", title=subject))
    return Document(head, sections, history.fingerprint)


def day(run: Run) -> str:
    return run.run_time[:10]


def reliable_estimate(run: Run) -> Size | None:
    return None if run.serious else run.followed


def _skipped(w: TextWriter, history: History) -> list[Block]:
    files = [
        Paragraph(each.reason, w.say("common.lead", title=each.file))
        for each in history.skipped[:MOST_SKIPPED]
    ]
    return [
        Notice(w.mark("warning"), w.say("history.skipped.intro", count=len(history.skipped))),
        Bullets(files),
    ]


def _overview(w: TextWriter, history: History, summaries: Sequence[Summary]) -> Summary:
    failing = tuple(each.title for each in summaries if each.tone == "serious")
    warned = tuple(each.title for each in summaries if each.tone == "warning")
    form = "failing" if failing else "warned" if warned else "quiet"
    headline = w.say(f"history.overview.{form}", names=failing or warned)
    head = [
        w.say(f"history.columns.{'group' if history.groups else 'outcome'}"),
        w.say("history.columns.news"),
    ]
    rows = [
        [Mark(each.title, "plain", f"#{each.name}"), Mark(each.headline, each.tone)] for each in summaries
    ]
    parts: dict[str, Sequence[Block]] = {"review": [], "answer": [], "groups": [Table("", head, rows, "ll")]}
    return Summary.of(w.say("common.sections.summary"), headline, summaries[0].tone, None, parts)


def _news(w: Writer, series: Series) -> tuple[str, str]:
    """A headline and its tone. What is wrong, or has come right, goes before what the goal follows."""
    if failing := series.streak(lambda run: run.has_failed):
        return _since(w, "failing", series, failing), "serious"
    if drifting := series.streak(_has_drifted):
        return _since(w, "drifting", series, drifting), "warning"
    tone = "warning" if series.runs[-1].warnings else "plain"
    if recovered := _recovery(series):
        if any(run.relaxations for run in recovered):
            return _since(w, "eased", series, recovered), "warning"
        return _since(w, "recovered", series, recovered), tone
    return phrases.opening(w, _followed_now(w, series)), tone


def _recovery(series: Series) -> list[Run]:
    """The runs since the last failure. A pass that needed no easier rules is news only when it is new."""
    sound = series.streak(lambda run: not run.has_failed)
    if len(sound) == len(series.runs):
        return []
    return sound if len(sound) == 1 or sound[0].relaxations else []


def _since(w: Writer, news: str, series: Series, streak: Sequence[Run]) -> str:
    """By the month, unless that is the latest run's own, and with the year unless that is."""
    first, last = (date.fromisoformat(day(run)) for run in (streak[0], streak[-1]))
    if len(streak) == 1:
        return w.say(f"history.news.{news}.latest")
    form = "year" if first.year != last.year else "month" if first.month != last.month else "day"
    month = w.say(f"common.dates.months.{first.month}")
    when = w.say(f"history.when.{form}", day=first.day, month=month, year=str(first.year))
    if len(streak) == len(series.runs):
        when = w.say("history.when.first_run")
    return w.say(f"history.news.{news}.since", when=when)


def _followed_now(w: Writer, series: Series) -> str:
    last = series.runs[-1]
    if measure(series) == "miss" and last.validation:
        miss = validation.miss(w, last.validation.mae)
        form = "worse" if last.validation.favours_benchmark else "miss"
        return w.say(f"history.news.{form}", amount=miss)
    if measure(series) == "leader" and last.results.drivers:
        names = _leading(w, last)
        return (
            w.say("history.news.leads", names=names, count=len(names))
            if names
            else w.say("history.no_leader")
        )
    if series.question is None or last.followed is None:
        return w.say("history.news.nothing_fails")
    return w.say("history.news.estimate", question=question(w, series), estimate=_estimate(w, series, last))


def _leading(w: Writer, run: Run) -> tuple[str, ...]:
    """The predictors that the run's own page 1 puts first."""
    return tuple(phrases.variable(w, each.variable) for each in leaders(run.results.drivers))


def _story(w: Writer, series: Series) -> Iterator[str]:
    runs = series.runs
    failing = series.streak(lambda run: run.has_failed)
    if 1 < len(failing) < len(runs):
        yield w.say("history.streak", count=len(failing), total=len(runs), day=day(failing[0]))
    else:
        yield w.say("history.count", count=len(runs))
    if earlier := sum(run.has_failed for run in runs) - len(failing):
        yield w.say("history.tally.failed", count=earlier)
    if not _has_drifted(runs[-1]) and (drifted := sum(map(_has_drifted, runs))):
        yield w.say("history.tally.drifted", count=drifted)
    if relaxed := sum(bool(run.relaxations) for run in runs):
        yield w.say("history.tally.relaxed", count=relaxed)
    yield _departure(w, series) or _movement(w, series)


def _departure(w: Writer, series: Series) -> str:
    """The size of a drift that stands, if every run since it began missed to the same side."""
    drifting = series.streak(_has_drifted)
    scored = [run.new_rows for run in drifting if run.new_rows and _has_latest_response(series, run)]
    misses = [(each.n, each.bias) for each in scored if each.bias]
    if len({bias < 0 for _, bias in misses}) != 1:
        return ""
    mean = sum(count * bias for count, bias in misses) / sum(count for count, _ in misses)
    return w.say(
        f"history.departure.{'above' if mean < 0 else 'below'}",
        amount=validation.miss(w, abs(mean)),
        outcome=phrases.outcome(w),
        day=day(drifting[0]),
    )


def _has_drifted(run: Run) -> bool:
    return "drift" in run.warnings


def _latest_faults(w: Writer, last: Run) -> Iterator[Block]:
    failed = [criterion for criterion in last.results.criteria if not criterion.passed]
    own = Writer(last.results, w.wording)
    yield from (criteria.line(own, criterion) for criterion in failed[:MOST_FAILURES])
    if last.warnings:
        text = w.say("history.latest.warned", day=day(last), names=tuple(map(w.finding_name, last.warnings)))
        yield Notice(w.mark("serious" if last.serious else "warning"), text)


def _movement(w: Writer, series: Series) -> str:
    """Of what the goal follows, from the first run that has it to the last."""
    if measure(series) == "leader":
        return _change_of_leader(w, series)
    known = [(day(run), amount) for run in series.runs if (amount := followed_amount(w, series, run))]
    if len(known) < 2:
        return ""
    (first, old), (last, new) = known[0], known[-1]
    if measure(series) == "miss":
        return w.say("history.miss_moved", old=old, new=new, first=first, last=last)
    return w.say("history.moved", question=question(w, series), old=old, new=new, first=first, last=last)


def followed_amount(w: Writer, series: Series, run: Run) -> str:
    """The run's average miss or its estimate, if it has one that compares with the latest run's."""
    if measure(series) == "miss":
        tried = _comparable_misses(series, run)
        return validation.miss(w, tried.mae) if tried else ""
    size = reliable_estimate(run)
    return _amounts(w, series, size).estimate(signed=True) if size else ""


def _comparable_misses(series: Series, run: Run) -> Validation | None:
    """Those of the latest run's response, measured in the latest run's way."""
    own, latest = run.validation, series.latest.validation
    if own is None or latest is None or (own.method, own.group) != (latest.method, latest.group):
        return None
    return own if _has_latest_response(series, run) else None


def _has_latest_response(series: Series, run: Run) -> bool:
    return run.results.model.response.inner == series.latest.model.response.inner


def _change_of_leader(w: Writer, series: Series) -> str:
    ranked = [run for run in series.runs if _ranking(series, run)]
    if len(ranked) < 2:
        return ""
    largest = [run.results.drivers[0] for run in ranked]
    facts = {"name": phrases.variable(w, largest[-1].variable), "share": share_of(largest[-1].share)}
    others_ahead = [place for place, each in enumerate(largest) if each.variable != largest[-1].variable]
    if not others_ahead:
        return w.say("history.largest.always", **facts)
    earlier, since = largest[others_ahead[-1]], ranked[others_ahead[-1] + 1]
    return w.say(
        "history.largest.since", earlier=phrases.variable(w, earlier.variable), day=day(since), **facts
    )


def _ranking(series: Series, run: Run) -> list[Driver]:
    return run.results.drivers if _has_latest_response(series, run) and not run.serious else []


def question(w: Writer, series: Series) -> str:
    assert series.question is not None
    return w.say(
        "history.question", outcome=phrases.outcome(w), comparison=others.comparison(w, series.question)
    )


def _amounts(w: Writer, series: Series, size: Size) -> amounts.Amounts:
    return amounts.of_change(w, size, series.scale == "percent")


def _table(w: Writer, series: Series, links: Mapping[str, str], most: int | None) -> Table:
    days = [day(run) for run in series.runs]
    needs_time = len(set(days)) < len(days)

    def line(run: Run) -> list[Cell]:
        when = run.run_time[:16].replace("T", " ") if needs_time else day(run)
        return [
            Link(when, links[run.folder]) if run.folder in links else when,
            _followed(w, series, run),
            f"{run.rows_used:,}",
            w.share(run.r_squared),
            _verdict(w, run),
            _changes(w, run, was_rerun=run.is_superseded and days.count(day(run)) > 1),
        ]

    rows = [line(run) for run in series.runs[::-1][:most]]
    head = [w.say(f"history.columns.{name}") for name in ("run", measure(series))]
    head += [w.say(f"common.columns.{name}") for name in ("rows_used", "r_squared", "verdict")]
    head.append(w.say("history.columns.changed"))
    cut = w.say("history.cut", shown=len(rows), total=len(days)) if len(rows) < len(days) else ""
    about = ""
    if measure(series) == "answer" and series.question:
        about = w.say("history.same_question", question=question(w, series))
    note = joined(w.say("history.note"), about, w.dash_note("history.dash", rows), cut)
    shown = len(head) if any(row[-1] for row in rows) else len(head) - 1
    return Table("", head[:shown], [row[:shown] for row in rows], "llrrll"[:shown], note, stacks=True)


def measure(series: Series) -> str:
    """What the goal follows from run to run."""
    if series.latest.goal in ("predict", "forecast") and series.latest.validation:
        return "miss"
    return "leader" if series.latest.goal == "drivers" else "answer"


def _followed(w: Writer, series: Series, run: Run) -> str:
    if run.serious:
        return w.say("summary.others.unreliable")
    match measure(series):
        case "miss":
            return followed_amount(w, series, run) or UNDEFINED
        case "leader" if _ranking(series, run):
            return phrases.opening(w, w.wording.listing(_leading(w, run)) or w.say("history.no_leader"))
        case "leader":
            return UNDEFINED
    return _estimate(w, series, run)


def _estimate(w: Writer, series: Series, run: Run) -> str:
    if run.followed is None:
        return UNDEFINED
    text = with_interval(w, _amounts(w, series, run.followed))
    answer, followed = run.answer, series.question
    if answer and followed and answer.variable == followed.variable and answer.status == "fragile":
        return w.say("summary.others.fragile", comparison=text)
    return text


def _verdict(w: Writer, run: Run) -> Cell:
    remarks = [w.say("groups.not_met", names=tuple(run.failed_criteria))] if run.failed_criteria else []
    remarks += map(w.finding_name, run.warnings)
    if remarks:
        is_grave = run.failed_criteria or run.serious
        return Mark(phrases.opening(w, "; ".join(remarks)), "serious" if is_grave else "warning")
    if run.status == "no_criteria":
        return w.say("history.no_warning")
    passed = outcome(w, passed=True)
    return passed.text if run.relaxations else passed


def _changes(w: Writer, run: Run, was_rerun: bool) -> Cell:
    def change(name: str, *values: str | None) -> str:
        old, new = (shortened(value or w.say("changes.absent"), LONGEST_VALUE) for value in values)
        return w.say("history.change", name=name, old=old, new=new)

    settings = [each for each in run.config_changed if each.key != "data.exclude"]  # which would name rows
    texts = [w.say("history.replaced") if was_rerun else "", alert_of(w, run.relaxations)]
    if versions := run.software_changed.get("regreport"):
        texts.append(change("regreport", *versions))
    elif run.software_changed:
        texts.append(w.say("history.software", names=tuple(run.software_changed)))
    texts += [change(each.key, each.old, each.new) for each in settings[:MOST_SETTINGS]]
    if len(settings) < len(run.config_changed) and not run.relaxations:
        texts.append("data.exclude")
    if len(settings) > MOST_SETTINGS:
        texts.append(w.say("history.more_settings", count=len(settings) - MOST_SETTINGS))
    text = "; ".join(filter(None, texts))
    return Mark(text, "warning") if run.relaxations else text


def history_plots(series: Series, wording: Wording) -> Iterator[tuple[str, Plot]]:
    labels, runs = PlotLabels(series.latest, wording), series.runs
    if len(runs) < 2:
        return
    failed = _failed_criteria(runs)[:MOST_FAILURES]
    yield from ((f"criterion-{place}", _criterion(runs, each, labels)) for place, each in enumerate(failed))
    if any(map(_has_drifted, runs)):
        yield "new-rows", _new_rows(series, labels)
    if measure(series) == "miss":
        if all(each.requirement.quantity.name != "validation.mae" for each in failed):
            yield "miss", _misses(series, labels)
    elif measure(series) == "leader" and series.latest.drivers:
        yield "drivers", _drivers(series, labels)
    elif any(map(reliable_estimate, runs)):
        yield "answer", _answers(series, labels)


class Limit(NamedTuple):
    """One side of a criterion, as the latest run that failed it had it."""

    criterion: CriterionResult
    requirement: Requirement


def _failed_criteria(runs: Sequence[Run]) -> list[Limit]:
    """Those that hold a number against a limit. The most recent failure comes first."""
    found: dict[str, Limit] = {}
    for criterion in (each for run in reversed(runs) for each in run.results.criteria if not each.passed):
        missed = [each for each in criterion.requirements if not each.passed and each.value is not None]
        if missed:
            found.setdefault(criterion.name, Limit(criterion, missed[0]))
    return list(found.values())


def _same_requirement(run: Run, limit: Limit) -> Requirement | None:
    def identity(requirement: Requirement) -> tuple[object, ...]:
        quantity = requirement.quantity
        return quantity.kind, quantity.name, quantity.part, quantity.absolute, requirement.relation[0]

    named = (each for each in run.results.criteria if each.name == limit.criterion.name)
    requirements = (requirement for each in named for requirement in each.requirements)
    return next((each for each in requirements if identity(each) == identity(limit.requirement)), None)


def _criterion(runs: Sequence[Run], limit: Limit, labels: PlotLabels) -> Plot:
    """Each run is drawn against its own limit, so that a limit that was moved shows as a step."""
    judged = [_same_requirement(run, limit) for run in runs]
    values = np.array([each and each.value for each in judged], dtype=float)
    limits = np.array([each and each.limit for each in judged], dtype=float)
    is_missed = np.array([each is not None and not each.passed for each in judged]) & np.isfinite(values)
    x, scale = np.arange(float(len(runs))), _scale_of(limit.requirement.quantity, labels)

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        steps = np.stack([x - 0.5, x + 0.5], axis=1).ravel()
        (bound,) = axes.plot(steps, np.repeat(limits, 2), color=AMBER, linewidth=1.3)
        axes.plot(x, values, color=BLUE, linewidth=1)
        entries: list[Entry] = [(bound, labels.say("history.key.limit"))]
        for chosen, key, verdict in ((~is_missed, "within", "fine"), (is_missed, "beyond", "failed")):
            entries += _markers(
                axes, np.where(chosen, values, np.nan), verdict, labels.say(f"history.key.{key}")
            )
        _finish(figure, axes, runs, scale, entries, labels)

    name, total = shortened(limit.criterion.name, LONGEST_VALUE), int(np.isfinite(values).sum())
    title = labels.say("history.title.criterion", name=name, count=int(is_missed.sum()), total=total)
    return Plot(title, labels.say("history.look_criterion"), draw, LOW_CHART)


def _scale_of(quantity: Quantity, labels: PlotLabels) -> Scale:
    words = labels.opening(criteria.in_words(labels.writer, quantity).removesuffix(",")) or quantity.name
    return Scale(words, "share" if criteria.is_share(quantity) else "amount")


def _new_rows(series: Series, labels: PlotLabels) -> Plot:
    runs = series.runs
    scored = [run.new_rows if _has_latest_response(series, run) else None for run in runs]
    excess = -np.array([each and each.bias for each in scored], dtype=float)

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.axhline(0, color=MUTED, linewidth=0.8)
        axes.plot(excess, color=BLUE, linewidth=1)
        scale = _in_outcome_units(series, "history.excess_axis", labels)
        _finish(figure, axes, runs, scale, _mark_verdicts(axes, runs, excess, labels), labels)

    return Plot(labels.say("history.title.new_rows"), labels.say("history.look_new_rows"), draw, LOW_CHART)


def _misses(series: Series, labels: PlotLabels) -> Plot:
    runs = series.runs
    tried = [_comparable_misses(series, run) for run in runs]
    misses = np.array([each and each.mae for each in tried], dtype=float)
    guesses = np.array([each and each.benchmark.mae for each in tried], dtype=float)

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        (guess,) = axes.plot(guesses, "_-", color=MUTED, linewidth=1)
        axes.plot(misses, color=BLUE, linewidth=1)
        entries = [*_mark_verdicts(axes, runs, misses, labels), (guess, labels.say("history.key.guess"))]
        axes.set_ylim(0, 1.1 * np.nanmax([misses, guesses]) or 1)
        _finish(figure, axes, runs, _in_outcome_units(series, "history.miss_axis", labels), entries, labels)

    assert series.latest.validation is not None
    amount = validation.miss(labels.writer, series.latest.validation.mae)
    return Plot(labels.say("history.title.miss", amount=amount), labels.say("history.look_miss"), draw)


def _in_outcome_units(series: Series, key: str, labels: PlotLabels) -> Scale:
    if labels.is_yes_no:
        return Scale(labels.say(key), "share")
    unit = labels.names.unit(series.latest.model.response.inner)
    return Scale(labels.names.with_unit(labels.say(key), unit), "amount")


def _drivers(series: Series, labels: PlotLabels) -> Plot:
    runs, largest = series.runs, series.latest.drivers
    shares = [{each.variable: each.share for each in _ranking(series, run)} for run in runs]

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        entries: list[Entry] = []
        for driver, (marker, color) in zip(largest, DRIVER_LINES, strict=False):
            own = np.array([each.get(driver.variable) for each in shares], dtype=float)
            size = 0 if len(runs) > MOST_APART else 4
            (line,) = axes.plot(own, marker=marker, markersize=size, color=color, linewidth=1.2)
            entries.append((line, labels.name(driver.variable)))
        axes.set_ylim(bottom=0)
        _finish(figure, axes, runs, Scale(labels.say("history.share_axis"), "share"), entries, labels)

    title = labels.say("history.title.drivers", name=labels.phrase(largest[0].variable))
    return Plot(title, labels.say("history.look_drivers"), draw)


def _finish(
    figure: "Figure",
    axes: "Axes",
    runs: Sequence[Run],
    scale: Scale,
    entries: list[Entry],
    labels: PlotLabels,
) -> None:
    changes = _mark_changes(axes, runs, labels)
    label_sequence(axes, [day(run) for run in runs])
    set_y(axes, scale)
    legend(figure, [*entries, *changes])


def _answers(series: Series, labels: PlotLabels) -> Plot:
    runs = series.runs
    x = np.arange(float(len(runs)))
    estimates, low, high = size_columns(map(reliable_estimate, runs))
    if series.scale == "percent" or labels.is_yes_no:
        scale = Scale(labels.say("history.axis"), "percent" if series.scale == "percent" else "share")
    else:
        scale = Scale(labels.names.with_unit(labels.say("history.axis"), labels.names.response_unit))

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        if len(runs) > MOST_APART:
            band(axes, x, low, high)
            axes.plot(x, estimates, color=BLUE, linewidth=1)
        else:
            bars(axes, x, low, high, color=BLUE)
        entries = _mark_verdicts(axes, runs, estimates, labels)
        axes.set_ylim(axes.get_ylim())  # zero is shown only if it is near
        axes.axhline(0, color=MUTED, linewidth=0.8)
        _finish(figure, axes, runs, scale, entries, labels)

    title = labels.say("history.title.answer", question=question(labels.writer, series))
    return Plot(title, labels.say("history.look"), draw)


def _mark_verdicts(axes: "Axes", runs: Sequence[Run], y: Floats, labels: PlotLabels) -> list[Entry]:
    verdicts = np.array([_chart_verdict(run) for run in runs])
    entries: list[Entry] = []
    for verdict in VERDICTS:
        own = np.where(verdicts == verdict, y, np.nan)
        entries += _markers(axes, own, verdict, labels.say(f"history.key.{verdict}"))
    return entries


def _markers(axes: "Axes", y: Floats, verdict: str, name: str) -> list[Entry]:
    """On the runs that have a value. Among very many runs, only what is amiss is marked."""
    x, is_crowded = np.flatnonzero(np.isfinite(y)), len(y) > MOST_APART
    if not len(x) or (is_crowded and verdict == "fine"):
        return []
    marker, color = VERDICTS[verdict]
    (markers,) = axes.plot(x, y[x], marker, color=color, markersize=2.5 if is_crowded else 5)
    return [(markers, name)]


def _chart_verdict(run: Run) -> str:
    if run.has_failed:
        return "failed"
    return "warned" if run.warnings else "fine"


def _mark_changes(axes: "Axes", runs: Sequence[Run], labels: PlotLabels) -> list[Entry]:
    """A line just before each run that has other settings, or other software."""
    config = [place - 0.55 for place, run in enumerate(runs) if run.config_changed]
    software = [place - 0.45 for place, run in enumerate(runs) if run.software_changed]
    entries: list[Entry] = []
    for key, places, dashes in (("config", config, "--"), ("software", software, ":")):
        lines = [axes.axvline(x, color=MUTED, linewidth=0.8, linestyle=dashes) for x in places[-MOST_MARKED:]]
        if lines:
            entries.append((lines[0], labels.say(f"history.key.{key}")))
    return entries
