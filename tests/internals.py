"""What is not in the documented interface, found by its name, so that moving it breaks no test.

Prefer `regreport.run`, the command and the written files. Come here for a part that is tested against its own
reference, for a limit that a test must shrink, or for a fault that it must inject.
"""

import re
from collections import defaultdict
from functools import cache
from importlib import import_module
from pathlib import Path

import regreport

DEFINITION = re.compile(
    r"^(?:class |def |async def |(?=\w[\w, ]*(?:: [^=\n]+)? = ))(\w+(?:, \w+)*)", re.MULTILINE
)

# Where several things have one name, a pattern that only the wanted one's path matches.
AMBIGUOUS = {
    "provenance": ("provenance", "analysis"),
    "quantiles": ("quantiles", "engine"),
    "workers": ("workers", "engine"),
    "group_run": ("index", "pipeline"),
    "parse": ("parse", "formula"),
    "stream": ("stream", r"\.stream$"),
    "diagnostic_plot_data": ("diagnostics", "plot_data"),
    "Scale": ("Scale", "plots"),
    "publish": ("publish", ":"),
    "cell_grid": ("grid", "reading"),
    "column_table": ("table", "reading"),
    "sql_reader": ("sql", "reading"),
    "render": ("render", "files"),
    "blocks": ("blocks", "report.blocks"),
    "numbers": ("numbers", "report.numbers"),
    "r_fixed_effects": ("fixed_effects", "r_code"),
    "plain": ("plain", ":"),
}


@cache
def places():
    """The dotted paths of the package's modules and of their top-level names, by the last part."""
    found, root = defaultdict(list), Path(regreport.__file__).parent
    for file in root.rglob("*.py"):
        module = ".".join(file.relative_to(root.parent).with_suffix("").parts).removesuffix(".__init__")
        found[module.rpartition(".")[2]].append(module)
        for name in set(", ".join(DEFINITION.findall(file.read_text("utf-8"))).split(", ")):
            found[name].append(f"{module}:{name}")
    return dict(found)


def __getattr__(wanted):
    name, pattern = AMBIGUOUS.get(wanted, (wanted, ""))
    matching = [place for place in places().get(name, []) if re.search(pattern, place)]
    if wanted.startswith("__") or not matching:
        raise AttributeError(wanted)
    assert len(matching) == 1, f"Say in AMBIGUOUS which {wanted} is meant: {matching}"
    module, _, member = matching[0].partition(":")
    return getattr(import_module(module), member) if member else import_module(module)
