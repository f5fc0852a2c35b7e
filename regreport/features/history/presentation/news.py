"""A series' headline, and the sentences under it."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import TYPE_CHECKING

from regreport.features.criteria import presentation as criteria
from regreport.features.drivers.presentation import share_of
from regreport.features.history.presentation.measures import (
    day,
    estimate_text,
    followed_amount,
    has_drifted,
    has_latest_response,
    leading_names,
    measure,
    question,
    ranking,
)
from regreport.features.history.records import Run, Series
from regreport.features.validation import presentation as validation
from regreport.report import phrases
from regreport.report.blocks import (
    Block,
    Notice,
)
from regreport.report.writer import Writer

if TYPE_CHECKING:
    pass

MOST_FAILURES = 3  # criteria that are told, and that are charted


def headline_and_tone(w: Writer, series: Series) -> tuple[str, str]:
    """A headline and its tone. What is wrong, or has come right, goes before what the goal follows."""
    if failing := series.streak(lambda run: run.has_failed):
        return _since(w, "failing", series, failing), "serious"
    if drifting := series.streak(has_drifted):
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
        names = leading_names(w, last)
        return (
            w.say("history.news.leads", names=names, count=len(names))
            if names
            else w.say("history.no_leader")
        )
    if series.question is None or last.followed is None:
        return w.say("history.news.nothing_fails")
    return w.say(
        "history.news.estimate", question=question(w, series), estimate=estimate_text(w, series, last)
    )


def story(w: Writer, series: Series) -> Iterator[str]:
    runs = series.runs
    failing = series.streak(lambda run: run.has_failed)
    if 1 < len(failing) < len(runs):
        yield w.say("history.streak", count=len(failing), total=len(runs), day=day(failing[0]))
    else:
        yield w.say("history.count", count=len(runs))
    if earlier := sum(run.has_failed for run in runs) - len(failing):
        yield w.say("history.tally.failed", count=earlier)
    if not has_drifted(runs[-1]) and (drifted := sum(map(has_drifted, runs))):
        yield w.say("history.tally.drifted", count=drifted)
    if relaxed := sum(bool(run.relaxations) for run in runs):
        yield w.say("history.tally.relaxed", count=relaxed)
    yield _departure(w, series) or _movement(w, series)


def _departure(w: Writer, series: Series) -> str:
    """The size of a drift that stands, if every run since it began missed to the same side."""
    drifting = series.streak(has_drifted)
    scored = [run.new_rows for run in drifting if run.new_rows and has_latest_response(series, run)]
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


def latest_faults(w: Writer, last: Run) -> Iterator[Block]:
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


def _change_of_leader(w: Writer, series: Series) -> str:
    ranked = [run for run in series.runs if ranking(series, run)]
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
