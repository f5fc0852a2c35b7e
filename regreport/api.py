"""regreport from Python."""

import json
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from regreport.config import LoadedConfig, load_config, validate_config
from regreport.engine.workers import Workers, working_with
from regreport.errors import Refusal
from regreport.pipeline.corrections import correcting
from regreport.pipeline.job import Job
from regreport.pipeline.run import run_job
from regreport.render.files import Extras, render
from regreport.render.terminal import terminal_summary
from regreport.report.wording import Wording
from regreport.results import root
from regreport.results.index import Index

if TYPE_CHECKING:
    import distributed
    import pandas as pd
    from matplotlib.figure import Figure

    from regreport.plots.style import Plot

PathName = str | PathLike[str]

_INFERENCE = ("ci_low", "ci_high", "p_value", "significant")
_MAY_BE_UNDEFINED = ("std_error", "t", "df", "ci_low", "ci_high", "p_value")


@dataclass(frozen=True, repr=False)
class Results(root.Results):
    """The fields of results.json as attributes. In a notebook it shows the whole report."""

    files: list[Path] = field(default_factory=list)
    extras: Extras = field(default_factory=Extras)
    data_index: "pd.Index | None" = field(default=None, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The content of results.json."""
        content: dict[str, Any] = json.loads(render(self, ["json"], self.extras)["results.json"])
        return content

    def coefficient_frame(self) -> "pd.DataFrame":
        """Indexed by the coefficients' names."""
        columns = ["name", "term", "estimate", "std_error", "t", "df", *_INFERENCE]
        return _frame(self.coefficients, columns).set_index("name")

    def effect_frame(self) -> "pd.DataFrame":
        """A row for each of `effects`. The estimate is per `step` units, and holds at the values in `at`."""
        what = ["variable", "kind", "level", "reference", "at", "segment", "step", "scale"]
        return _frame(self.effects, [*what, "estimate", *_INFERENCE])

    def difference_frame(self) -> "pd.DataFrame":
        """The averaged comparisons, per unit: the answers or their contrasts, then the rest by strength."""
        contrasted = {contrast.variable for contrast in self.contrasts}
        answers = filter(None, [self.answer, *self.further_answers])
        single = [answer for answer in answers if answer.variable not in contrasted]
        columns = ["variable", "kind", "level", "reference", "scale", "estimate", *_INFERENCE, "adjustment"]
        return _frame([*single, *self.contrasts, *self.other_differences], columns)

    def row_frame(self) -> "pd.DataFrame":
        """Each row used: observed, fitted and residual, on the modelled scale.

        A DataFrame that was given as data lends its index; any other source gives its row numbers.
        """
        import pandas as pd

        if self.fitted_rows is None:
            raise Refusal("Rows are not kept in a pickled or copied result. Run it again.")
        frame = pd.DataFrame(self.fitted_rows()).set_index("row")
        if self.data_index is not None:
            frame.index = self.data_index[frame.index - 1]
        return frame

    @property
    def figure_names(self) -> list[str]:
        """The plots that this run has. `answer` is the chart of page 1."""
        return list(self._plots())

    def figure(self, name: str) -> "Figure":
        """That plot as a new matplotlib Figure, with its title. pyplot does not know of it."""
        from regreport.plots.figures import standalone_figure

        plots = self._plots()
        if name not in plots:
            raise Refusal(f"This run has no figure {name!r}. It has: {', '.join(plots)}.")
        return standalone_figure(plots[name])

    def _plots(self) -> dict[str, "Plot"]:
        from regreport.plots.catalogue import plan

        return plan(self, Wording.for_config(self.config, self.extras.templates))

    def __repr__(self) -> str:
        return terminal_summary(self, Wording.for_config(self.config, self.extras.templates))

    def _repr_html_(self) -> str:
        page = escape(render(self, ["html"], self.extras)["report.html"].decode())
        # A frame keeps the report's styles and the notebook's apart.
        style = "width:100%;height:50em;border:0"
        return f'<iframe title="regreport" sandbox style="{style}" srcdoc="{page}"></iframe>'


def run(
    config: PathName | Mapping[str, Any],
    data: "pd.DataFrame | None" = None,
    *,
    out: PathName | None = None,
    formats: Sequence[str] | None = None,
    baseline: PathName | None = None,
    client: "distributed.Client | None" = None,
) -> Results | Index:
    """Do what `regreport run` does, with `data` in place of the config's if it is given.

    A config given as a dict writes files only if it or `out` names a folder. With `by` or several
    outcomes, their index is returned. Bad input raises `Refusal`. With a Dask `client`, its workers do
    the work, and it is left open.
    """
    written = config if isinstance(config, Mapping) else Path(config)
    with correcting(written, frame=data):
        loaded = _loaded(config)
    if data is not None:  # or the report would record a file or a query that was never read
        loaded = loaded.with_settings(data={"path": None, "sql": None})
    if formats is not None:
        loaded = loaded.with_settings(output={"formats": list(formats)})
    job = Job(
        loaded,
        data,
        Path(out) if out else None,
        baseline,
        always_draw=True,
        keeps_rows=True,
    )
    with correcting(written, frame=data), working_with(_workers_of(client)):
        outcome = run_job(job)
    if isinstance(outcome.found, Index):
        return outcome.found
    values = {each.name: getattr(outcome.found, each.name) for each in fields(root.Results)}
    return Results(**values, files=outcome.files, extras=job.extras(), data_index=_index_of(data))


def export(
    config: PathName | Mapping[str, Any], path: PathName, data: object = None, also: Sequence[str] = ()
) -> None:
    """Do what `regreport export` does: write the columns in use, as they are read, to a new CSV file."""
    from regreport.pipeline.export import export_rows

    export_rows(_loaded(config), Path(path), data, also)


def _loaded(config: PathName | Mapping[str, Any]) -> LoadedConfig:
    return validate_config(config) if isinstance(config, Mapping) else load_config(Path(config))


def _workers_of(client: "distributed.Client | None") -> Workers:
    if client is None:
        return Workers()
    from regreport.engine.cluster import Cluster

    return Cluster(client)


def _index_of(data: object) -> "pd.Index | None":
    pandas = sys.modules.get("pandas")  # without it loaded, the data is no DataFrame
    return data.index if pandas and isinstance(data, pandas.DataFrame) else None


def _frame(records: Sequence[object], columns: Sequence[str]) -> "pd.DataFrame":
    import pandas as pd

    frame = pd.DataFrame([[getattr(record, name) for name in columns] for record in records], columns=columns)
    return frame.astype({name: float for name in _MAY_BE_UNDEFINED if name in columns})
