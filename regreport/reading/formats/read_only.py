"""A query must be one statement that only reads, for some databases can neither forbid nor undo a write."""

import logging
import re
from collections.abc import Collection, Iterator

import sqlglot
from sqlglot import Token, TokenType, exp

from regreport.errors import Refusal

QUERY_KEY = ("data", "sql", "query")

_READING_VERBS = (TokenType.SELECT, TokenType.WITH, TokenType.VALUES, TokenType.TABLE, TokenType.FROM)
_READING_NODES = (exp.Query, exp.Values, exp.Pivot)
_WRITING_NODES = (exp.DML, exp.DDL, exp.Into, exp.Command)
_WRITING_WORDS = {"INSERT", "UPDATE", "DELETE", "MERGE", "INTO", "CALL"}
# T-SQL needs no ';' between statements. It reserves these words, but sqlglot can take one for an alias.
_TSQL_STATEMENT_WORDS = {
    *("INSERT", "UPDATE", "DELETE", "TRUNCATE", "UPDATETEXT", "WRITETEXT", "CREATE", "ALTER", "DROP"),
    *("EXEC", "EXECUTE", "GRANT", "DENY", "REVOKE", "SETUSER", "REVERT", "BEGIN", "COMMIT", "ROLLBACK"),
    *("BACKUP", "RESTORE", "CHECKPOINT", "DBCC", "KILL", "RECONFIGURE", "SHUTDOWN"),
}
_EXECUTABLE_COMMENT = re.compile(r"/\*M?!")  # MySQL runs its content; with the M, only MariaDB


def require_read_only(query: str, dialect: str) -> None:
    """Quotes, escapes and comments are read by the rules of the database that will run the query."""
    try:
        tokens = sqlglot.tokenize(query, sqlglot.Dialect.get(dialect))
    except sqlglot.TokenError:
        raise Refusal("The query has a quote or a comment that is never closed.", QUERY_KEY) from None
    fault = next(_faults(query, tokens, dialect), None)
    if fault:
        raise Refusal(f"The query must be one statement that only reads, but {fault}.", QUERY_KEY)


def _faults(query: str, tokens: list[Token], dialect: str) -> Iterator[str]:
    statement = _without_outer_semicolons(tokens)
    kinds = [token.token_type for token in statement]
    if TokenType.SEMICOLON in kinds:
        yield "it has a ';' before its end"
    if next((kind for kind in kinds if kind != TokenType.L_PAREN), None) not in _READING_VERBS:
        yield "it does not start with SELECT or WITH"
    if dialect == "mysql" and _has_executable_comment(query, tokens):
        yield "it has a /*! comment, which the database would run. Write that part as plain SQL"
    if dialect == "tsql":
        yield from _bare_words(query, statement, _TSQL_STATEMENT_WORDS)

    tree = _parsed(query, statement, dialect)
    if tree is not None:
        yield from _writing_parts(tree)
    elif dialect == "tsql":
        yield "it does not parse as one. If it is one, save it as a view and select from that"
    else:  # sqlglot lacks some of every database's grammar, which is no reason to refuse
        yield from _bare_words(query, statement, _WRITING_WORDS)


def _without_outer_semicolons(tokens: list[Token]) -> list[Token]:
    places = [place for place, token in enumerate(tokens) if token.token_type != TokenType.SEMICOLON]
    return tokens[places[0] : places[-1] + 1] if places else []


def _has_executable_comment(query: str, tokens: list[Token]) -> bool:
    starts, ends = [0, *(token.end + 1 for token in tokens)], [*(token.start for token in tokens), len(query)]
    between_tokens = (query[start:end] for start, end in zip(starts, ends, strict=True))
    return any(map(_EXECUTABLE_COMMENT.search, between_tokens))


def _parsed(query: str, statement: list[Token], dialect: str) -> exp.Expr | None:
    logging.getLogger("sqlglot").setLevel(logging.ERROR)  # it warns of grammar that it lacks
    parser = sqlglot.Dialect.get_or_raise(sqlglot.Dialect.get(dialect)).parser()
    try:
        return parser.parse(statement, query)[0]
    except (sqlglot.ParseError, RecursionError):
        return None


def _writing_parts(tree: exp.Expr) -> Iterator[str]:
    for node in tree.find_all(*_WRITING_NODES):
        yield f"it has {node.key.upper()}"
    if not isinstance(tree, _READING_NODES):
        yield f"it has {tree.key.upper()}"


def _bare_words(query: str, tokens: list[Token], words: Collection[str]) -> Iterator[str]:
    for token in tokens:
        as_written = query[token.start : token.end + 1].upper()  # with its quotes, if it has any
        if as_written in words:
            yield f"it has {as_written}. If that is a name, put it in quotes"
