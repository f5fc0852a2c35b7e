"""Expressions that remember their data, so that every batch and every new row gets the same constants."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from regreport.engine.passes import RowStream
from regreport.engine.summaries import Moments
from regreport.engine.tasks import together
from regreport.formula.algebra import dates_with_one_origin
from regreport.formula.evaluate import Dates, Frame, numbers
from regreport.formula.syntax import Call, Chain, Name, Node, NumberLiteral, TextLiteral, names_in
from regreport.model.batch import Batch
from regreport.model.plan import Plan
from regreport.model.values import frame_like, series_of
from regreport.reading.table import DataTable


@dataclass(frozen=True)
class Bound:
    node: Node
    template: Frame  # of the columns that it names

    def frame(self, table: DataTable) -> Frame:
        return frame_like(self.template, table)


def frame_of(plan: Plan, table: DataTable, names: list[str]) -> Frame:
    """Dates count from 1970 until `with_origins` says otherwise."""
    return {
        name: series_of(table.columns[name], slice(None), plan.variable(name).match_case) for name in names
    }


def with_origins(template: Frame, expressions: Iterable[Node], earliest: Callable[[str], float]) -> Frame:
    dates = {name: series for name, series in template.items() if isinstance(series, Dates)}
    peers = dates_with_one_origin(expressions, dates)
    origins = {name: min(map(earliest, peers[name])) for name in dates}
    return {**template, **{name: replace(series, origin=origins[name]) for name, series in dates.items()}}


async def bind(node: Node, rows: RowStream[Batch]) -> Node:
    """Write center() and scale() out with these rows' mean and SD. Without them it takes no pass."""
    if isinstance(node, NumberLiteral | TextLiteral | Name):
        return node
    operands = await together(bind(operand, rows) for operand in node.operands)
    node = replace(node, operands=tuple(operands))  # type: ignore[arg-type]
    if not (isinstance(node, Call) and node.function in ("center", "scale")):
        return node
    moments = await _moments_of_known(node.operands[0], rows)
    return rescaled(node.operands[0], moments.mean, moments.sd if node.function == "scale" else 1.0)


async def bind_to_tables(node: Node, plan: Plan, no_rows: DataTable, tables: RowStream[DataTable]) -> Bound:
    """For a condition or a weight, which is needed before the rows in use are settled."""
    template = frame_of(plan, no_rows, names_in(node))

    def batches(like: Frame) -> RowStream[Batch]:
        return tables.map(lambda table: Batch(table, like, np.arange(len(table))))

    dates = [name for name, series in template.items() if isinstance(series, Dates)]
    days = await together(_moments_of_known(Name(name), batches(template)) for name in dates)
    template = with_origins(template, [node], lambda name: days[dates.index(name)].minimum)
    return Bound(await bind(node, batches(template)), template)


async def _moments_of_known(node: Node, rows: RowStream[Batch]) -> Moments:
    def moments(batch: Batch) -> Moments:
        values = np.atleast_1d(numbers(node, batch.frame))
        return Moments.of(values[np.isfinite(values)])

    return await rows.sum(moments) or Moments()


def rescaled(node: Node, centre: float, scale: float) -> Node:
    centred = Chain(("-",), (node, NumberLiteral(centre)))
    return centred if scale in (0, 1) else Chain(("/",), (centred, NumberLiteral(scale)))
