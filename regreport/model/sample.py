"""The first pass: settle which rows are used, account for every other one, and measure each column."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from regreport.arrays import Booleans, Floats, Integers, row_keys
from regreport.engine.passes import RowStream
from regreport.engine.quantiles import nearest_quantile
from regreport.engine.summaries import Extent, Moments
from regreport.engine.tasks import Later, shared, start
from regreport.errors import Refusal
from regreport.formula.evaluate import Dates, Frame, numbers
from regreport.formula.syntax import Name, Node, spell
from regreport.model.batch import Batch, checked_sum, join, rows_where
from regreport.model.binding import frame_of, with_origins
from regreport.model.frequencies import refuse_undeclared_counts, repeated
from regreport.model.plan import Plan
from regreport.model.selection import Dropped, RowFilter, account, make_filter
from regreport.model.stream import Stretch, needs_all_rows, stream
from regreport.model.time_order import times_of
from regreport.model.values import LARGEST, cells, refuse_undefined, stored
from regreport.reading.table import Batches, Categories, DataTable

EXCERPT_ROWS = 65_536
MOST_ROWS_RANKED = 5_000_000  # by their values, which takes memory for each
_RUNS = 16  # of neighbouring rows, in a sample that keeps them together
_FEWEST_WHOLE_GROUPS = 100  # in an excerpt. Larger groups are better shown by a part of each.
_COLUMNS_HASHED = 3
_DISTINCT_SHARE = 0.95  # of the rows. With more copies, a sample by value would come in lumps.


@dataclass(frozen=True)
class ColumnSummaries:
    """What some rows hold in each column, missing values apart."""

    count: int
    numbers: dict[str, Moments]  # a date in days since 1970
    labels: dict[str, Integers]  # how many rows have each level

    @staticmethod
    def of(table: DataTable, names: list[str], is_complete: bool) -> "ColumnSummaries":
        moments, counts = {}, {}
        for name in names:
            column = table.columns[name]
            if isinstance(column, Categories):
                counts[name] = np.bincount(column.codes + 1, minlength=len(column.levels) + 1)[1:]
            else:
                known = column.values if is_complete else column.values[~np.isnan(column.values)]
                moments[name] = Moments.of(known)
        return ColumnSummaries(len(table), moments, counts)

    def __add__(self, other: "ColumnSummaries") -> "ColumnSummaries":
        return ColumnSummaries(
            self.count + other.count,
            {name: moments + other.numbers[name] for name, moments in self.numbers.items()},
            {name: counts + other.labels[name] for name, counts in self.labels.items()},
        )


@dataclass(frozen=True)
class _Census:
    used: ColumnSummaries
    lost: ColumnSummaries
    dropped: Dropped
    weights: Extent
    counts: dict[int, int]  # of the rows used in each batch, by where it starts in the table
    times: list[Floats]

    def __add__(self, later: "_Census") -> "_Census":
        return _Census(
            self.used + later.used,
            self.lost + later.lost,
            {reason: count + later.dropped[reason] for reason, count in self.dropped.items()},
            self.weights + later.weights,
            self.counts | later.counts,
            self.times + later.times,
        )


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows of the fit, in time order if one is declared."""

    table: DataTable  # without rows: the source's origin and repairs, and each column's kind, unit and levels
    template: Frame  # likewise without rows
    rows: RowStream[Batch]
    lost_rows: RowStream[Batch]  # those that a missing value cost, without weights
    used: ColumnSummaries
    lost: ColumnSummaries  # of those
    read: int
    dropped: Dropped
    weight_rule: Node | None  # gives the weight of a new row
    order: Floats | None  # each row's time
    before_repeating: int | None  # the rows of the source, under frequency weights
    _moments: dict[tuple[Node, bool], Later[Moments]] = field(default_factory=dict)
    _quantiles: dict[tuple[str, float], Later[float]] = field(default_factory=dict)
    _picked: dict[int, Later[Batch | None]] = field(default_factory=dict)

    def __len__(self) -> int:
        return self.used.count

    def account(self) -> str:
        return account(self.read, self.dropped)

    @property
    def lost_share(self) -> float:
        """Of the rows that would have been used if no value were missing."""
        return self.lost.count / (self.lost.count + len(self))

    @cached_property
    def has_strict_order(self) -> bool:
        return self.order is not None and bool(np.diff(self.order).all())

    def moments(self, node: Node, weighted: bool = False) -> Later[Moments]:
        """Of a numeric expression, which is refused if it is undefined in any row."""
        key = (node, weighted and self.weight_rule is not None)
        if key not in self._moments:
            self._moments[key] = start(self._measure(*key))
        return self._moments[key]

    async def _measure(self, node: Node, weighted: bool) -> Moments:
        numbers(node, self.template)  # refuses labels
        if isinstance(node, Name) and not weighted:
            series, moments = self.template[node.name], self.used.numbers[node.name]
            return _counted_from(series.origin, moments) if isinstance(series, Dates) else moments
        return await checked_sum(self.rows, partial(_moments_of, node, weighted))

    def quantile(self, name: str, share: float) -> Later[float]:
        """The nearest value that the column has, a date in days since 1970."""
        if (name, share) not in self._quantiles:
            found = nearest_quantile(
                self.rows, lambda batch: np.asarray(stored(batch.frame[name]), float), len(self), share
            )
            self._quantiles[name, share] = start(found)
        return self._quantiles[name, share]

    @shared
    async def excerpt(self) -> Batch:
        """Every row up to EXCERPT_ROWS, and beyond that about so many, whatever their order in the file."""
        if picked := await self.picked_by_value(EXCERPT_ROWS):
            return picked
        order = np.argsort(await self.keys) if len(self) <= MOST_ROWS_RANKED else None
        return await self.picked_by_rank(order, EXCERPT_ROWS)

    def picked_by_value(self, size: int) -> Later[Batch | None]:
        """About so many rows. None if they are too coarse to tell apart, and would come in lumps.

        A declared series gives stretches of time, and many declared groups give whole groups.
        """
        if size not in self._picked:
            self._picked[size] = start(self._pick_by_value(size))
        return self._picked[size]

    async def _pick_by_value(self, size: int) -> Batch | None:
        n, share = len(self), size / len(self)
        if n <= size or self.has_strict_order:
            return await self.rows_where(lambda batch: is_in_runs(batch.indices, n, size))
        levels = {name: len(column.levels) for name, column in self.table.groupings.items()}
        finest = max(levels, key=levels.__getitem__, default="")
        keeps_groups = levels.get(finest, 0) * share >= _FEWEST_WHOLE_GROUPS
        names = [finest] if keeps_groups else self._most_detailed_columns()

        def keys(batch: Batch) -> list[Floats | Integers]:
            columns = batch.table.groupings if keeps_groups else batch.table.columns
            return [cells(columns[name]) for name in names]

        rows = await rows_where(self.rows, lambda batch: is_sampled(keys(batch), share))
        if rows is None or not size / 2 < len(rows) < 2 * size:
            return None
        is_lumpy = not keeps_groups and len(np.unique(row_keys(keys(rows)))) < _DISTINCT_SHARE * len(rows)
        return None if is_lumpy else rows

    async def picked_by_rank(self, order: Integers | None, size: int) -> Batch:
        """The rows at about so many places in this order, or else in the file's. The places are fixed."""
        share = size / len(self)
        if order is None:
            return await self.rows_where(lambda batch: is_sampled([batch.indices], share))
        return await self.rows_at(order[is_sampled([np.arange(len(order))], share)])

    @shared
    async def keys(self) -> Integers:
        """A hash of each row's values in the columns in use. Its memory grows with the rows."""
        return await self.rows.gather(lambda batch: batch.keys)

    def _most_detailed_columns(self) -> list[str]:
        def is_coarse(name: str) -> bool:
            return name not in self.used.numbers or self.used.numbers[name].is_whole

        return sorted([*self.used.numbers, *self.used.labels], key=is_coarse)[:_COLUMNS_HASHED]

    @shared
    async def all_rows(self) -> Batch:
        """Its memory grows with the rows."""
        if len(self) <= EXCERPT_ROWS:
            return await self.excerpt
        return join(await self.rows.sum(lambda batch: [batch]))

    async def all_weights(self) -> Floats | None:
        if self.weight_rule is None:
            return None
        return await self.rows.gather(lambda batch: np.asarray(batch.weights))

    async def rows_at(self, indices: Integers) -> Batch:
        """In the order of the sample."""
        if len(self) <= EXCERPT_ROWS:
            return (await self.excerpt).take(np.sort(indices))
        return await self.rows_where(lambda batch: np.isin(batch.indices, indices))

    async def rows_where(self, is_wanted: Callable[[Batch], Booleans]) -> Batch:
        found = await rows_where(self.rows, is_wanted)
        assert found is not None
        return found


async def settle(plan: Plan, batches: Batches) -> Sample:
    table, listed = batches.template, len(batches)
    batches = repeated(plan, batches, is_held=bool(needs_all_rows(plan)))
    stretches = stream(plan, batches)
    row_filter = await make_filter(plan, table, stretches.map(lambda stretch: stretch.table))
    census: _Census | None = await checked_sum(stretches, partial(_take_census, row_filter))

    read = len(batches) + table.total_rows
    every_reason: Dropped = {("total_row", None): table.total_rows, **(census.dropped if census else {})}
    dropped = {reason: count for reason, count in every_reason.items() if count}
    if not census or not census.used.count:
        raise Refusal(f"{table.origin.name}: no row is left to fit. {account(read, dropped)}")
    if plan.weights and census.weights.maximum < 1 / LARGEST:
        message = f"{spell(plan.weights)} is below 1e-100 in every row, which is past the limit. Rescale it."
        raise Refusal(message, ("model", "weights"))

    used = census.used
    refuse_undeclared_counts(plan, used.numbers)
    expressions = [node for formula in plan.formulas for node in (formula.response, *formula.factors)]
    template = with_origins(
        frame_of(plan, table, plan.needed),
        [*expressions, *filter(None, [plan.weights])],
        lambda name: used.numbers[name].minimum,
    )
    return Sample(
        table=table,
        template=template,
        rows=stretches.map(partial(_rows_in_use, row_filter, template, _indices_by_start(census))),
        lost_rows=stretches.map(partial(_lost_rows, row_filter, template)),
        used=used,
        lost=census.lost,
        read=read,
        dropped=dropped,
        weight_rule=row_filter.weight_rule.node if row_filter.weight_rule and plan.weights else None,
        order=np.concatenate(census.times) if plan.order_by else None,
        before_repeating=listed + table.total_rows if plan.frequencies else None,
    )


def without_lone_unit(plan: Plan, sample: Sample) -> Plan:
    """The rows of a single unit are one series, and no cluster."""
    model = plan.config.model
    if not plan.unit or model.cluster or model.covariance != "auto":
        return plan
    units = sample.excerpt.result().table.groupings[plan.unit].codes
    return plan if np.ptp(units) else replace(plan, clusters=())


def _take_census(row_filter: RowFilter, stretch: Stretch) -> _Census:
    plan, table = row_filter.plan, stretch.table
    tally = row_filter.sift(table)
    used, lost = tally.remaining(), table.take(np.flatnonzero(tally.incomplete))
    weights = row_filter.weights(used)
    return _Census(
        used=ColumnSummaries.of(used, plan.needed, is_complete=True),
        lost=ColumnSummaries.of(lost, plan.formula.columns, is_complete=False),
        dropped=tally.dropped,
        weights=Extent(1, 1) if weights is None else Extent.of(weights),
        counts={stretch.start: len(used)},
        times=[times_of(used, plan.order_by)] if plan.order_by else [],
    )


def _indices_by_start(census: _Census) -> dict[int, range]:
    indices, first = {}, 0
    for position, count in census.counts.items():
        indices[position] = range(first, first + count)
        first += count
    return indices


def _rows_in_use(
    row_filter: RowFilter, template: Frame, indices: dict[int, range], stretch: Stretch
) -> Batch:
    own = indices[stretch.start]
    table = stretch.table
    if len(own) < len(table):  # most batches lose no row, and need no second look
        table = row_filter.sift(table).remaining()
    shows_ids = row_filter.plan.config.shows_ids
    return Batch(table, template, np.arange(own.start, own.stop), row_filter.weights(table), shows_ids)


def _lost_rows(row_filter: RowFilter, template: Frame, stretch: Stretch) -> Batch:
    places = np.flatnonzero(row_filter.sift(stretch.table).incomplete)
    return Batch(stretch.table.take(places), template, places)


def _moments_of(node: Node, weighted: bool, batch: Batch) -> Moments:
    values = np.broadcast_to(numbers(node, batch.frame), len(batch))
    if not np.abs(values).max() < LARGEST:
        refuse_undefined(node, batch.frame, batch.place)
    return Moments.of(values, batch.weights if weighted else None)


def _counted_from(origin: float, days: Moments) -> Moments:
    return replace(
        days, mean=days.mean - origin, minimum=days.minimum - origin, maximum=days.maximum - origin
    )


def is_in_runs(places: Integers, n: int, size: int) -> Booleans:
    """Of evenly spaced runs that hold about `size` of n places."""
    if n <= size:
        return np.ones(len(places), dtype=bool)
    run = size // _RUNS
    spacing = (n - run) // (_RUNS - 1)
    return (places % spacing < run) & (places < spacing * _RUNS)


def is_sampled(keys: Sequence[Floats | Integers], share: float) -> Booleans:
    """About this share of the distinct keys, picked by a hash."""
    return np.abs(row_keys(keys)) < share * 2.0**63
