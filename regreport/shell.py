"""Commands that are printed for the user to paste."""

import re
import shlex
import sys

from regreport.errors import printable

_BARE = re.compile(r"[\w./:=+-]+")
_ACTS_IN_DOUBLE_QUOTES = re.compile(r'["\\`!$]')  # in a POSIX shell
_VARIABLE_OF_CMD = re.compile(r"%(?=[^%]+%)")


def command_line(*arguments: object, for_windows: bool = sys.platform == "win32") -> str:
    """The arguments as one line, in the double quotes that every shell reads wherever those will do."""
    quoted = _for_cmd if for_windows else _for_posix
    return " ".join(quoted(printable(str(argument))) for argument in arguments)


def _for_posix(argument: str) -> str:
    if _BARE.fullmatch(argument):
        return argument
    return shlex.quote(argument) if _ACTS_IN_DOUBLE_QUOTES.search(argument) else f'"{argument}"'


def _for_cmd(argument: str) -> str:
    """A quote is doubled, since cmd.exe takes no notice of a backslash, and a program takes one to escape."""
    if _BARE.fullmatch(argument.replace("\\", "/")):
        return argument
    return "%".join(map(_in_doubled_quotes, _VARIABLE_OF_CMD.split(argument)))


def _in_doubled_quotes(text: str) -> str:
    guarded = re.sub(r'(\\+)(?="|$)', r"\1\1", text)
    return '"' + guarded.replace('"', '""') + '"'
