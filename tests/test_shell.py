"""A printed command gives its arguments back when it is pasted. .ci/windows pastes them into cmd.exe."""

import subprocess

import pytest
from internals import command_line

AWKWARD = [
    "my data.csv",
    "Sale price ($)",
    "$HOME",
    "`id`",
    "it's",
    '5" & up',
    "a\\",
    "%PATH%",
    "매출 액",
    "~",
    "",
]


def test_a_posix_shell_gives_every_argument_back():
    line = command_line("printf", "%s|", *AWKWARD, for_windows=False)
    assert subprocess.check_output(["sh", "-c", line]).decode().split("|")[:-1] == AWKWARD


@pytest.mark.parametrize("for_windows", [False, True])
def test_usual_names_are_quoted_alike_for_every_shell(for_windows):
    line = command_line("regreport", "run", "my data/매출.yaml", "--out", "a/b", for_windows=for_windows)
    assert line == 'regreport run "my data/매출.yaml" --out a/b'


@pytest.mark.parametrize(
    ("argument", "written"),
    [
        (r"C:\data\a.yaml", r"C:\data\a.yaml"),
        ("C:\\my data\\", r'"C:\my data\\"'),
        ("Sale price ($)", '"Sale price ($)"'),
        ('5" & up', '"5"" & up"'),
        ("%PATH%", '""%"PATH%"'),
    ],
)
def test_cmd_gets_its_own_quotes(argument, written):
    assert command_line(argument, for_windows=True) == written
