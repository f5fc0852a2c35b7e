"""`regreport init`: a commented config for a data file, which runs as written."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

from regreport.config.loading import starter_path
from regreport.errors import listing
from regreport.init import questions
from regreport.init.proposal import Proposal, propose
from regreport.init.starter import starter_text
from regreport.init.survey import survey_of
from regreport.publish import new_file

_MOST_FAULTS = 3  # the config has them all
_LONGEST_ADDITION = 30  # characters of a response, in a file's name


def write_starter_config(
    data: Path, response: str | None, focus: str | None, sheet: str | None, may_ask: bool
) -> tuple[Path, Proposal]:
    """Writes the config beside the data, and never over another file."""
    data = data.resolve() if data.name in ("", "..") else data
    wanted = [name for name in (response, focus) if name]
    survey = survey_of(data, sheet, wanted, questions.ask_for_sheet if may_ask else None)
    if may_ask:
        response, focus = questions.ask_for_columns(survey, focus)
    proposal = propose(survey, response, focus)
    text = starter_text(survey, proposal)
    path = _free_path(starter_path(data), proposal.response)
    with new_file(path) as file:
        file.write(text)
    return path, proposal


def _free_path(usual: Path, response: str) -> Path:
    """A further config is named for its response, and takes no name whose report folder is there."""
    if not os.path.lexists(usual):
        return usual
    stem = "_".join([usual.stem, *re.findall(r"\w+", response[:_LONGEST_ADDITION])])
    stems = chain([stem], (f"{stem}_{number}" for number in count(2)))
    paths = ((usual.with_name(f"{each}.yaml"), usual.with_name(f"{each}_report")) for each in stems)
    return next(path for path, folder in paths if not (os.path.lexists(path) or os.path.lexists(folder)))


def omissions(proposal: Proposal) -> Iterator[str]:
    """The columns and the rows that the config leaves out."""
    by_reason = defaultdict(list)
    for name, reason in proposal.left_out.items():
        by_reason[reason].append(name)
    for reason, names in by_reason.items():
        yield f"Left out, as {reason}: {listing(names)}"
    yield from proposal.faults[:_MOST_FAULTS]
    for name in (proposal.response, *proposal.predictors):
        if name in proposal.variables and (marks := proposal.variables[name].missing):
            yield f"Taken for missing, so their rows are left out: {listing(map(repr, marks))} in {name}"
