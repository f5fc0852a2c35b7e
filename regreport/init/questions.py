"""What `init` asks on a terminal."""

from collections.abc import Callable, Sequence

import click

from regreport.errors import Refusal, did_you_mean, printable
from regreport.init.columns import Columns
from regreport.init.survey import Survey
from regreport.text import name_key


def ask_for_sheet(sheets: list[str]) -> str:
    _show(sheets, lambda sheet: "")
    return _ask("Which sheet holds the data?", sheets, sheets[0])


def ask_for_columns(survey: Survey, focus: str | None) -> tuple[str, str | None]:
    """The response and the focus. A column that cannot be one is asked for again."""
    names, columns = survey.source.names, Columns(survey)
    focus = focus and survey.source.resolve(focus)
    _show(names, survey.description)
    guess = columns.likely_response(focus)
    question = "Which column is the result that you want to explain or forecast?"
    response = _ask(question, names, guess, columns.check_response)
    focus = focus or _ask(
        printable(f"Which one column's effect on {response} do you most want to know?"),
        names,
        "",
        lambda name: columns.check_focus(name, response),
    )
    return response, focus or None


def _show(names: Sequence[str], description: Callable[[str], str]) -> None:
    click.echo()
    for number, name in enumerate(names, 1):
        about = description(name)
        click.echo(printable(f"{number:>3}. {name}" + (f"  ({about})" if about else "")))
    click.echo("\nType a number from this list, or a name, and press Enter.")


def _ask(
    question: str, names: Sequence[str], default: str | None, check: Callable[[str], None] | None = None
) -> str:
    def meant(answer: str) -> str:
        if not answer.strip() and default == "":
            return ""
        try:
            name = _named(answer.strip(), names)
            if check:
                check(name)
        except Refusal as refusal:
            raise click.UsageError(printable(str(refusal))) from None
        return name

    if default is not None:
        question += f"\n(Enter alone: {printable(default) or 'none in particular'})"
    return str(click.prompt(question, default, value_proc=meant, prompt_suffix=" > ", show_default=False))


def _named(answer: str, names: Sequence[str]) -> str:
    """A name goes before a place in the list, as a column may be called 2024."""
    if answer in names:
        return answer
    if answer.isdecimal() and 1 <= int(answer[:9]) <= len(names):
        return names[int(answer[:9]) - 1]
    alike = [name for name in names if name_key(name) == name_key(answer.strip("\"'`"))]
    if len(alike) != 1:
        raise Refusal(f"There is no '{answer}' in the list. {did_you_mean(answer, names)}")
    return alike[0]
