"""Predictions on page 1: the lead, its table and its chart."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from regreport.column_roles.names import is_named_as_time, is_named_as_year
from regreport.features.prediction.records import Accuracy, Prediction
from regreport.features.validation import presentation as validation
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import AXIS_HEIGHT, NamedInterval, bars, forest, legend, scatter, size_columns
from regreport.plots.predicted import row_by_row, scattered
from regreport.plots.scales import set_x, set_y, wrapped
from regreport.plots.style import BLUE, Plot
from regreport.report import amounts, numbers, phrases
from regreport.report.blocks import Block, Paragraph, Table
from regreport.report.grammar import one_of
from regreport.report.names import shortened
from regreport.report.page_one.answer import Lead
from regreport.report.writer import UNDEFINED, Writer, joined
from regreport.results.answer import Size
from regreport.results.data import Value
from regreport.results.model import LOG_BASES
from regreport.results.plot_data import Cloud, PlotData, PredictedRows
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure


GOAL = "predict"
CHARTS = ("asked", "predicted", "validation")

MOST_ROWS = 50
MOST_ON_PAGE_ONE = 10
MOST_PREDICTIONS = 2
MOST_CONDITIONS = 3
MOST_COLUMNS = 5  # of predictors, in the table on page 1
MOST_IN_HEADLINE = 3
LONGEST_NAME, LONGEST_CELL = 30, 60
ROW_HEIGHT = 9.5  # mm
SLIGHT_GAP = 0.01  # unless it is clear, a smaller one is no news


def lead(w: Writer) -> Lead | None:
    """What happened against what was expected, else the predictions, else how far off they would be."""
    file = w.results.predicted_file
    if file and file.accuracy and not file.accuracy.is_of_fitted_rows:
        opening: Lead | None = against_outcomes(w, file.accuracy)
    else:
        opening = _of_listed_rows(w) or _of_file(w) or _of_validation(w)
    return opening and replace(opening, details=[*opening.details, *_about_file(w)])


def _of_listed_rows(w: Writer) -> Lead | None:
    asked = listed_rows(w)
    if len(asked) == 1:
        return _of_one_row(w, asked[0], described(w, asked[0].at))
    return _of_several(w, asked) if asked else None


def _of_several(w: Writer, asked: Sequence[Prediction]) -> Lead:
    """Each by its name if they are few, else the lowest and the highest."""
    ranked = sorted(zip(asked, _case_names(w, asked), strict=True), key=lambda each: each[0].estimate)
    (lowest, low_name), *_, (highest, high_name) = ranked
    low, high = _amount(w, lowest), _amount(w, highest)
    if len(asked) > MOST_ON_PAGE_ONE or low == high:
        return replace(_of_range(w, lowest, highest, len(asked)), blocks=list(_short_table(w, asked)))
    low_name, high_name = shortened(low_name, LONGEST_NAME), shortened(high_name, LONGEST_NAME)
    headline = w.say(
        "summary.predicted.ends", subject=_subject(w), low=low, lowest=low_name, high=high, highest=high_name
    )
    along = _naming_number(w, asked)
    if along:
        facts = {"low": low, "lowest": low_name, "high": high, "highest": high_name}
        headline = w.say("summary.predicted.along", subject=_subject(w), variable=along, **facts)
    elif len(asked) <= MOST_IN_HEADLINE:
        each = tuple(
            w.say("summary.predicted.of_case", amount=_amount(w, one), name=shortened(name, LONGEST_NAME))
            for one, name in zip(asked, _case_names(w, asked), strict=True)
        )
        headline = w.say(
            "summary.predicted.each", subject=_subject(w), each=w.wording.listing(each, len(each))
        )
    return replace(_with_validation(w, headline, "", asked), blocks=list(_short_table(w, asked)))


def _naming_number(w: Writer, asked: Sequence[Prediction]) -> str:
    """The name of the one number in which they differ, if they go by that."""
    naming = None if w.results.config.data.id and asked[0].id else _naming_predictor(asked)
    return phrases.variable(w, naming) if naming and not isinstance(asked[0].at[naming], str) else ""


def described(w: Writer, at: Mapping[str, Value]) -> str:
    """Floor area: 120 m² · Garage: yes."""
    return "\xa0· ".join(
        f"{phrases.opening(w, w.names.term(name))}:\xa0{_as_given(w, name, value)}"
        for name, value in at.items()
    )


def _as_given(w: Writer, name: str, value: Value) -> str:
    """60,000 miles, though the unit is a thousand miles."""
    unit = w.names.unit(name)
    if value and not isinstance(value, str) and amounts.MULTIPLE.fullmatch(unit or ""):
        return amounts.Amounts(w, Size(value, None, None), unit).exact(value)
    return w.names.value(name, value, as_given=True)


def listed_rows(w: Writer) -> list[Prediction]:
    return [each for each in w.results.predictions if not each.rests_on_one_row]


def _few_of_file(w: Writer) -> list[Prediction]:
    """All its new rows, if page 1 can give them all."""
    file = w.results.predicted_file
    if not (file and 0 < file.new_rows <= MOST_ON_PAGE_ONE):
        return []
    return [] if any(each.rests_on_one_row for each in file.first_rows) else file.first_rows


def _of_file(w: Writer) -> Lead | None:
    file = w.results.predicted_file
    if not (file and file.lowest and file.highest):
        return None
    if file.lowest.rests_on_one_row or file.highest.rests_on_one_row:
        return None
    if file.new_rows == 1:
        return _of_one_row(w, file.lowest, point="")
    if len(few := _few_of_file(w)) > 1:
        return _of_several(w, few)
    opening = _of_range(w, file.lowest, file.highest, file.new_rows)
    return replace(opening, interval=w.say("summary.predicted.in_file"))


def _of_one_row(w: Writer, prediction: Prediction, point: str) -> Lead:
    written = figure_of(w, prediction)
    amount = written.value(written.size.estimate)
    headline = w.say("summary.predicted.one", subject=_subject(w), amount=amount)
    likely = joined(_likely(w, prediction), validation.cut_off_note(w, [_size(w, prediction)]))
    opening = _with_validation(w, headline, likely, [prediction])
    case = Paragraph(point, lead=w.say("summary.predicted.case"))
    return replace(opening, blocks=[case] if point else [])


def _of_range(w: Writer, lowest: Prediction, highest: Prediction, count: int) -> Lead:
    low, high = (_amount(w, each) for each in (lowest, highest))
    cases = w.rows(count, otherwise="summary.predicted.cases")
    facts = {"subject": _subject(w), "rows": cases, "low": low, "high": high}
    return _with_validation(
        w, w.say(f"summary.predicted.{'alike' if low == high else 'range'}", **facts), "", [lowest, highest]
    )


def _subject(w: Writer) -> str:
    return phrases.subject(w, phrases.outcome(w))


def _with_validation(w: Writer, headline: str, interval: str, told: Sequence[Prediction]) -> Lead:
    found = w.results.validation
    tone = "warning" if found and found.loses_to_benchmark else "plain"
    return Lead(
        phrases.opening(w, headline),
        interval,
        validation.how_far_off(w, [_size(w, each).estimate for each in told]),
        tone,
    )


def _of_validation(w: Writer) -> Lead | None:
    found = w.results.validation
    if found is None or w.results.model.perfect:
        return None
    facts = {"outcome": phrases.outcome(w), "amount": validation.miss_with_percent(w, found.mae, found.mape)}
    tried = phrases.opening(w, validation.how_it_was_tried(w, found))
    details = [validation.against_benchmark(w, found)] if w.results.fit.df_model else []
    if found.loses_to_benchmark:
        return Lead(
            w.say("summary.predicted.loses", **facts), validation.how_far_off(w)[0], details, "warning"
        )
    headline = phrases.opening(w, w.say("summary.predicted.off_by", **facts))
    return Lead(headline, tried, [*validation.about_yes_or_no(w), *details])


def _about_file(w: Writer) -> Iterator[str]:
    file = w.results.predicted_file
    if file and file.fitted:
        form = "some" if file.new_rows else "all"
        yield phrases.opening(w, w.say(f"summary.predicted.fitted.{form}", rows=w.rows(file.fitted)))
    if file and file.incomplete:
        yield phrases.opening(w, w.say("summary.predicted.unpredicted", rows=w.rows(file.incomplete)))


def _short_table(w: Writer, predictions: Sequence[Prediction]) -> Iterator[Table]:
    """For page 1: a row goes by its id, else by the values in which it differs from the others."""
    if not 1 < len(predictions) <= MOST_ON_PAGE_ONE:
        return
    first, id_column = predictions[0], w.results.config.data.id
    differing = _differing(predictions)
    most_varied = sorted(differing, key=lambda name: -len({each.at[name] for each in predictions}))
    shown = [name for name in differing if name in most_varied[:MOST_COLUMNS]]
    columns = {_head(w, name): [_bare(w, name, each.at[name]) for each in predictions] for name in shown}
    notes = []
    if id_column and all(each.id for each in predictions):
        columns = {_head(w, id_column): [str(each.id) for each in predictions]}
    else:
        if naming := _naming_predictor(predictions):
            columns = {
                _head(w, naming): [_bare(w, naming, each.at[naming]) for each in predictions]
            } | columns
        else:
            columns = dict([_numbered(w, predictions)]) | columns
        if others := tuple(phrases.variable(w, name) for name in differing if name not in shown):
            notes.append(w.say("summary.predicted.also", names=w.wording.listing(others, MOST_COLUMNS)))
        elif 0 < len(first.at) - len(differing) <= MOST_COLUMNS:
            shared = {name: first.at[name] for name in first.at if name not in differing}
            notes.append(w.say("summary.predicted.shared", point=described(w, shared)))
    rows = [
        [*cells, _amount(w, each) + "†" * each.extrapolates, _ends(w, each) or UNDEFINED]
        for each, cells in zip(predictions, zip(*columns.values(), strict=True), strict=True)
    ]
    notes.append(validation.cut_off_note(w, [_size(w, each) for each in predictions]))
    if any(each.extrapolates for each in predictions):
        notes.append(dagger_note(w, predictions))
    head = [*columns, *(w.say(f"summary.predicted.head.{column}") for column in ("expected", "range"))]
    yield Table("", head, rows, "l" * len(columns) + "rr", joined(*notes), stacks=len(columns) > 1)


def dagger_note(w: Writer, predictions: Sequence[Prediction]) -> str:
    """It names the predictors, if each marked row has one that is out of range."""
    marked = [each for each in predictions if each.extrapolates]
    if not all(each.outside for each in marked):
        return w.say("summary.predicted.dagger")
    names = dict.fromkeys(phrases.variable(w, name) for each in marked for name in each.outside)
    return w.say("summary.predicted.dagger_named", names=w.wording.listing(tuple(names), MOST_CONDITIONS))


def _case_names(w: Writer, predictions: Sequence[Prediction]) -> list[str]:
    """As the first column of the table on page 1 has them."""
    if w.results.config.data.id and all(each.id for each in predictions):
        column = phrases.variable(w, w.results.config.data.id, may_quote=False)
        ids = (str(each.id) for each in predictions)  # a bare number would read as an amount
        return [f"{column}\xa0{each}" if each.isdecimal() else each for each in ids]
    if naming := _naming_predictor(predictions):
        return [_as_given(w, naming, each.at[naming]) for each in predictions]
    word, places = _numbered(w, predictions)
    return [f"{word}\xa0{place}" for place in places]


def _numbered(w: Writer, predictions: Sequence[Prediction]) -> tuple[str, list[str]]:
    """In turn, or by their rows in the file if some of those are not among them."""
    file, noun = w.results.predicted_file, w.results.config.report.row_noun
    if file and (file.incomplete or file.fitted) and predictions[0].row:
        return w.say("common.columns.row"), [str(each.row) for each in predictions]
    is_named = noun and w.is_in_language(one_of(noun)) and not is_named_as_time(one_of(noun))  # not Day 1
    word = phrases.opening(w, one_of(noun)) if noun and is_named else w.say("summary.predicted.head.case")
    return word, [str(place + 1) for place in range(len(predictions))]


def _naming_predictor(predictions: Sequence[Prediction]) -> str | None:
    """The only one in which they differ. With more, it would seem to account for the whole difference."""
    differing = _differing(predictions)
    return differing[0] if len(differing) == 1 else None


def _differing(predictions: Sequence[Prediction]) -> list[str]:
    return [name for name in predictions[0].at if len({each.at[name] for each in predictions}) > 1]


def _head(w: Writer, name: str) -> str:
    return w.names.with_unit(phrases.opening(w, w.names.term(name)), w.names.unit(name))


def _bare(w: Writer, name: str, value: Value) -> str:
    """As it was given, without the unit."""
    if isinstance(value, str) or not w.names.unit(name) or is_named_as_year(name):
        return shortened(w.names.value(name, value, as_given=True), LONGEST_CELL)
    return numbers.exact(value)


def beside_the_lead(w: Writer) -> Iterator[Block]:
    """For the minor results of page 1: what was predicted, as far as the lead has not said it."""
    file = w.results.predicted_file
    has_outcomes = file and file.accuracy and not file.accuracy.is_of_fitted_rows
    if file and file.accuracy and has_outcomes and w.results.goal != GOAL:
        opening = against_outcomes(w, file.accuracy)
        yield Paragraph(joined(opening.sentence, *opening.details[:1]), lead=w.say("summary.prediction.lead"))
    if w.results.goal != GOAL or has_outcomes or w.results.calibration:
        yield from predictions(w)
    elif w.results.predictions:
        yield from _short_table(w, _few_of_file(w))


def against_outcomes(w: Writer, accuracy: Accuracy) -> Lead:
    """New outcomes against what the model expected of them."""
    actual, expected = accuracy.observed_mean, accuracy.observed_mean + accuracy.bias
    is_yes_no = w.results.model.response.event is not None
    written = amounts.of_outcome(w, Size(actual, 0, max(abs(accuracy.bias), accuracy.rmse)))
    side = "below" if accuracy.bias > 0 else "above"
    if accuracy.gap is not None and written.unit != "%":
        side = "above" if accuracy.gap >= 0 else "below"
        gap = numbers.percent(round(abs(accuracy.gap), 3))
    else:
        gap = amounts.of_miss(w, written.size).written(accuracy.bias)
    if accuracy.gap is not None and abs(accuracy.gap) < SLIGHT_GAP and not accuracy.is_shifted:
        side = "in_line"
    headline = w.say(f"summary.predicted.{side}", outcome=phrases.outcome(w), gap=gap)
    rows = w.rows(accuracy.n)
    averages = w.say(
        "summary.predicted.averages",
        rows=rows,
        actual=written.value(actual),
        expected=written.value(expected),
    )
    if w.results.model.response.transform in LOG_BASES:  # plain averages would not match the headline
        averages = w.say("summary.predicted.typically", rows=rows)
    details = []
    if not w.results.model.perfect and side != "in_line":
        details.append(
            w.say("summary.predicted.shifted" if accuracy.is_shifted else "summary.predicted.chance")
        )
    if accuracy.mae and accuracy.n > 1 and not is_yes_no:
        amount = validation.miss_with_percent(w, accuracy.mae, accuracy.mape)
        details.append(w.say("summary.predicted.each_off_by", amount=amount))
    if accuracy.coverage is not None and not is_yes_no:
        outside = round(accuracy.n * (1 - accuracy.coverage))
        portion = phrases.portion(outside, accuracy.n)
        details.append(w.say(f"summary.predicted.outside.{portion}", outside=outside, rows=rows))
    if (found := w.results.validation) and found.loses_to_benchmark:
        details += validation.how_far_off(w)
    tone = "warning" if w.reliability.departs_from_forecast else "plain"
    return Lead(phrases.opening(w, headline), averages, details, tone)


def predictions(w: Writer) -> Iterator[Block]:
    """The rows that the config asks for, if they are few."""
    asked = w.results.predictions
    if len(asked) <= MOST_PREDICTIONS:
        for prediction in asked:
            if len(prediction.at) <= MOST_CONDITIONS and not prediction.rests_on_one_row:
                yield _prediction(w, prediction)


def _prediction(w: Writer, prediction: Prediction) -> Paragraph:
    point = w.names.point(prediction.at, as_given=True)
    expected = w.say("summary.prediction.expected", point=point, amount=_amount(w, prediction))
    beyond = w.say("summary.prediction.beyond") if prediction.extrapolates else ""
    return Paragraph(joined(expected, _likely(w, prediction), beyond), lead=w.say("summary.prediction.lead"))


def _is_for_one_row(w: Writer, prediction: Prediction) -> bool:
    return (prediction.original or prediction).pi_low is not None and w.results.model.response.event is None


def _size(w: Writer, prediction: Prediction) -> Size:
    """With the range of one row or, where there is none, of the average of such rows."""
    shown = prediction.original or prediction
    if _is_for_one_row(w, prediction):
        return Size(shown.estimate, shown.pi_low, shown.pi_high)
    return Size(shown.estimate, shown.ci_low, shown.ci_high)


def figure_of(w: Writer, prediction: Prediction) -> amounts.Amounts:
    """The rows of a table are rounded alike, unless one's range is far wider than another's."""
    file = w.results.predicted_file
    of_file = [*file.first_rows, *filter(None, (file.lowest, file.highest))] if file else []
    peers = w.results.predictions if prediction.row is None else of_file
    places = (validation.predicted_place(amounts.of_outcome(w, _size(w, each))) for each in peers[:MOST_ROWS])
    place = min((each for each in places if each is not None), default=None)
    written = amounts.of_outcome(w, validation.within_reach(w, _size(w, prediction)))
    own = written.place()
    return replace(written, shared_place=place if place is None or own is None else max(place, own - 1))


def _amount(w: Writer, prediction: Prediction) -> str:
    written = figure_of(w, prediction)
    return written.value(written.size.estimate)


def _ends(w: Writer, prediction: Prediction) -> str:
    return amounts.range_of(w, figure_of(w, prediction).ends(signed=True, plus=False))


def _likely(w: Writer, prediction: Prediction) -> str:
    ends = figure_of(w, prediction).ends(signed=True, plus=False)
    key = "summary.prediction.one_row" if _is_for_one_row(w, prediction) else "summary.prediction.mean"
    return w.say(key, low=ends[0], high=ends[1]) if ends else ""


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    accuracy = results.predicted_file.accuracy if results.predicted_file else None
    if labels.writer.reliability.withheld_by and not accuracy:  # it would show what page 1 withholds
        return
    if chart := _of_asked(labels, has_outcomes=bool(accuracy)):
        yield "asked", chart
    elif isinstance(plot_data.predicted, PredictedRows):
        yield "predicted", row_by_row(plot_data.predicted, accuracy, labels)
    elif plot_data.predicted:
        title = labels.say("predicted.title.plain")
        if accuracy and accuracy.coverage is not None and not labels.is_yes_no:
            title = labels.say("predicted.title.coverage", share=accuracy.coverage)
        yield "predicted", scattered(plot_data.predicted, title, labels)


def _of_asked(labels: PlotLabels, has_outcomes: bool) -> Plot | None:
    w, tried = labels.writer, labels.writer.results.validation
    asked = listed_rows(w) or _few_of_file(w)
    if w.results.goal != GOAL or has_outcomes or labels.is_yes_no:
        return None
    if 1 < len(asked) <= MOST_ON_PAGE_ONE:
        return _side_by_side(asked, labels)
    return (
        _among_past_cases(asked[0], tried.points, labels)
        if len(asked) == 1 and tried and tried.points
        else None
    )


def _side_by_side(asked: Sequence[Prediction], labels: PlotLabels) -> Plot:
    w = labels.writer
    estimates, low, high = size_columns(figure_of(w, each).size for each in asked).tolist()
    names, notes = _case_names(w, asked), [_amount(w, each) for each in asked]
    along = _naming_number(w, asked)
    rows = [NamedInterval(*row, holds=True) for row in zip(names, estimates, low, high, notes, strict=True)]

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        forest(axes, rows, labels.response_scale(), marks_zero=False)
        axes.set_ylabel(wrapped(labels.opening(along), axes.bbox.height))

    lowest, highest = (names[estimates.index(end(estimates))] for end in (min, max))
    is_close = max(estimates) - min(estimates) < (w.results.validation.mae if w.results.validation else 0)
    form = "close" if is_close else "along" if along else "pair" if len(asked) == 2 else "ends"
    title = labels.say(f"predicted.title.{form}", low=lowest, high=highest, variable=along)
    return Plot(title, w.say("index.predicted.look"), draw, AXIS_HEIGHT + ROW_HEIGHT * len(rows))


def _among_past_cases(asked: Prediction, points: Cloud, labels: PlotLabels) -> Plot:
    """One prediction with its range, over how the fitted rows came out against theirs."""
    estimate, low, high = size_columns([figure_of(labels.writer, asked).size])

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        scatter(axes, points, faint=True)
        likely = bars(axes, estimate, low, high, color=BLUE, linewidth=2)
        (expected,) = axes.plot(estimate, estimate, "s", color=BLUE, markersize=6)
        set_x(axes, labels.expected_scale(points.log_x))
        set_y(axes, labels.response_scale(points.log_y))
        legend(figure, [(expected, labels.say("key.expected")), (likely, labels.say("key.expected_range"))])

    title = labels.say("predicted.title.asked", amount=_amount(labels.writer, asked))
    return Plot(title, labels.caption(labels.say("predicted.look_asked"), points=points), draw)
