"""Markdown for pull requests, in which users' text is inert."""

import re

from jinja2 import pass_context
from markupsafe import Markup

from regreport.errors import printable
from regreport.features.changes.presentation.review import alert
from regreport.features.changes.presentation.section import diff
from regreport.render import templating
from regreport.report.blocks import Section
from regreport.report.digest import digest
from regreport.report.document import Document, Masthead
from regreport.report.index.layout import IndexLayout
from regreport.report.names import shortened
from regreport.report.wording import Wording
from regreport.report.writer import TextWriter, Writer
from regreport.results.index import Index
from regreport.results.plain import plain, stored_form
from regreport.results.root import Results

MOST_CHARACTERS = 59_000  # GitHub takes 65,536 in a comment
LONGEST_TEXT = 1_200
MARKUP = re.compile(
    r"""[\\`|]
    | (?<!\s)[*~] | [*~](?!\s)            # emphasis, unless it stands between spaces
    | (?<![^\W_])_ | _(?![^\W_])          # the same, unless it stands inside a word
    | (?<=\])\( | \[(?=\^)                # a link or a footnote
    | ^[-+](?!\w) | ^[=\#>\[] | \#$       # a list, rule, heading or quotation""",
    re.VERBOSE,
)
LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
# GitHub links mentions, issues, addresses and emoji even when escaped; an invisible joiner stops it.
LINKABLE = re.compile(r"(?<=[@#])(?=\S)|(?<=:)(?=//|[\w+-]+:)|(?<=www)(?=\.)|(?<=gh)(?=-\d)", re.IGNORECASE)
JOINER = "\u2060"


def summary_markdown(results: Results, wording: Wording) -> str:
    w = Writer(results, wording)
    return _render("report.md", w, digest(w), results=stored_form(results))


def index_markdown(index: Index, wording: Wording) -> str:
    layout = IndexLayout(index, wording)
    return _render("index.md", layout.w, layout.digest(), index=plain(index))


def changes_markdown(results: Results, wording: Wording) -> str:
    w, changes = Writer(results, wording), results.changes
    assert changes is not None
    title = alert(w) or w.say("common.sections.changes")
    blocks = [block for block in diff(w, changes) if block]
    document = Document(Masthead(title), [Section("changes", 1, title, blocks)], fingerprint="")
    return _render("changes.md", w, document, changes=plain(changes))


def history_markdown(w: TextWriter, document: Document) -> str:
    return _render("history.md", w, document)


def _render(template: str, w: TextWriter, document: Document, **stored: object) -> str:
    context = stored | templating.document_context(w, document)
    filters = {"code": _code, "fenced": _fenced, "shortened": shortened}
    text = templating.render(template, w.wording.overrides, context, escape=_escaped, filters=filters)
    body = _within_limit(w, re.sub(r"\n{3,}", "\n\n", text).strip())
    if not document.fingerprint:
        return body + "\n"
    # Not left to the template, since a later run knows its own files by the first line.
    head = f"<!-- regreport-fingerprint: {document.fingerprint} -->"
    return f"{head}\n{body}\n\n{inert(w.say('audit.entries.fingerprint'))}: `{document.fingerprint}`\n"


def _within_limit(w: TextWriter, body: str) -> str:
    if len(body) <= MOST_CHARACTERS:
        return body
    kept = body[:MOST_CHARACTERS].rpartition("\n")[0].rstrip()
    if kept.count("<details>") > kept.count("</details>"):
        kept += "\n\n</details>"
    return f"{kept}\n\n{inert(w.say('common.cut_short'))}"


@pass_context  # which keeps Jinja from escaping a template's own strings as HTML beforehand
def _escaped(_context: object, value: object) -> Markup:
    """What a template prints. The output of its macros is Markdown already."""
    return value if isinstance(value, Markup) else Markup(inert(str(value)))


def inert(text: str) -> str:
    """The text on one line, meaning nothing to GitHub but itself."""
    text = LINKABLE.sub(JOINER, shortened(printable(text), LONGEST_TEXT))
    text = re.sub(r"&(?=\S+;)", "&amp;", text)
    text = MARKUP.sub(r"\\\g<0>", re.sub(r"<(?=[^\s=])", "&lt;", text))
    text = text.replace("$", "<span>$</span>")  # a backslash does not keep GitHub from seeing a formula
    return LIST_NUMBER.sub(r"\1\\\2", text)


def _code(text: str) -> Markup:
    line = " ".join(printable(text).split())
    fence = _fence(line, shortest=1)
    return Markup(f"{fence} {line} {fence}" if "`" in line else f"`{line}`")


def _fenced(text: str) -> Markup:
    fence = _fence(text, shortest=3)
    return Markup("\n".join([fence, *map(printable, text.split("\n")), fence]))


def _fence(text: str, shortest: int) -> str:
    """More backticks than the text holds in a row."""
    longest = max(map(len, re.findall("`+", text)), default=0)
    return "`" * max(shortest, longest + 1)
