"""One query that only reads, within a time limit. Neither the URL nor any part of it reaches a message."""

import logging
import os
import re
from collections.abc import Collection, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from threading import Thread
from typing import Any

import pyarrow as pa
import sqlalchemy
import sqlglot
from sqlglot import Token, TokenType, exp

from regreport.config.settings import Sql
from regreport.errors import EnvironmentFailure, Refusal
from regreport.reading.formats.databases import Database, Running, database_at
from regreport.reading.formats.typed import Typed, array_of
from regreport.reading.grid import Grid
from regreport.shell import command_line

_URL = ("data", "sql", "url_env")
_CANCEL_SECONDS = 5  # then the run ends, whatever the driver does
_CANCELS_A_SECOND = 5
_ROWS_AT_A_TIME = 2_000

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


def open_query(sql: Sql) -> Grid:
    try:
        database = database_at(_url(sql.url_env))
        require_read_only(sql.query, database.dialect)
        return Typed("SQL", "sql", _Query(sql, database).run())
    except (Refusal, EnvironmentFailure) as error:
        failure = error.with_traceback(None)
    failure.__cause__ = failure.__context__ = None  # a driver's own error quotes the host and the user
    raise failure


def _url(variable: str) -> sqlalchemy.URL:
    text = os.environ.get(variable, "").strip()
    if not text:
        raise Refusal(f"The environment variable {variable} is not set. Put the database URL in it.", _URL)
    try:
        return sqlalchemy.make_url(re.sub("^postgres://", "postgresql://", text))
    except (sqlalchemy.exc.ArgumentError, ValueError):
        message = f"{variable} does not hold a database URL, such as dialect://user:password@host/database."
        raise Refusal(message, _URL) from None


class _Query:
    """Runs in a thread of its own: a driver that waits for its database heeds no clock and no signal."""

    def __init__(self, sql: Sql, database: Database) -> None:
        self._sql = sql
        self._database = database
        self._subject = f"The database in {sql.url_env}"
        self._result: Future[pa.Table] = Future()
        self._running: Running | None = None

    def run(self) -> pa.Table:
        try:
            Thread(target=self._work, daemon=True).start()
            if not wait([self._result], self._sql.timeout).done:
                raise EnvironmentFailure(
                    f"{self._subject} did not answer within {self._sql.timeout:g} seconds. "
                    "To wait longer, raise data.sql.timeout."
                )
            return self._result.result()
        finally:
            if not self._result.done():
                canceller = Thread(target=self._cancel, daemon=True)
                canceller.start()
                canceller.join(_CANCEL_SECONDS)

    def _cancel(self) -> None:
        """Again and again, since a request that arrives before the query is ignored."""
        for _ in range(_CANCEL_SECONDS * _CANCELS_A_SECOND):
            if self._running:
                with suppress(Exception):  # the reason for cancelling is what must be reported
                    self._database.cancel(self._running)
            if wait([self._result], 1 / _CANCELS_A_SECOND).done:
                return

    def _work(self) -> None:
        try:
            with self._connect() as connection:  # closing it rolls back
                sqlalchemy.event.listen(connection, "before_cursor_execute", self._note_cursor)
                table = self._fetch(connection)
        except BaseException as error:
            self._result.set_exception(error)
        else:
            self._result.set_result(table)

    def _note_cursor(self, connection: sqlalchemy.Connection, cursor: Any, *_: object) -> None:
        self._running = Running(connection.connection.driver_connection, cursor)

    def _connect(self) -> sqlalchemy.Connection:
        try:
            return self._database.connect()
        except (ImportError, sqlalchemy.exc.NoSuchModuleError):
            package = self._database.driver_package()
            install = command_line("pip", "install", package)
            advice = f"Install it: {install}" if package else "Install its SQLAlchemy dialect."
            message = f"The driver for the database in {self._sql.url_env} is not installed. {advice}"
        except Exception:  # drivers raise what they like
            message = (
                f"{self._subject} cannot be reached. Check that it is running, or that its file exists and "
                "is not locked, and the address, user and password in that variable."
            )
        raise EnvironmentFailure(message)

    def _fetch(self, connection: sqlalchemy.Connection) -> pa.Table:
        options = {"no_parameters": True, "stream_results": True}
        try:
            self._database.forbid_writing(connection)
            self._database.limit_time(connection, self._sql.timeout)
            result = connection.exec_driver_sql(self._sql.query, execution_options=options)
            names = list(result.keys())
            descriptions = result.cursor.description
            values: list[list[object]] = [[] for _ in names]
            for rows in result.partitions(_ROWS_AT_A_TIME):
                for column, more in zip(values, zip(*rows, strict=True), strict=True):
                    column.extend(more)
        except sqlalchemy.exc.SQLAlchemyError as error:
            raise self._explained(error) from None
        if not any(values):
            raise Refusal("The query returned no rows.", QUERY_KEY)
        columns = map(self._database.decoded, values, descriptions)
        return pa.Table.from_arrays([array_of(column) for column in columns], names)

    def _explained(self, error: sqlalchemy.exc.SQLAlchemyError) -> Exception:
        if getattr(error, "connection_invalidated", False):
            return EnvironmentFailure(f"The connection to the database in {self._sql.url_env} was lost.")
        first_line = str(getattr(error, "orig", error)).partition("\n")[0]
        reason = _without_secrets(first_line, self._database.url)
        if isinstance(error, sqlalchemy.exc.DBAPIError) and self._database.is_at_fault(error):
            return EnvironmentFailure(f"{self._subject} could not finish the query: {reason}")
        return Refusal(f"The database refused the query: {reason}", QUERY_KEY)


def _without_secrets(text: str, url: sqlalchemy.URL) -> str:
    options = [value for values in url.normalized_query.values() for value in values]
    parts = filter(None, (url.password, url.username, url.host, url.database, *options))
    for part in sorted(parts, key=len, reverse=True):
        text = re.sub(rf"(?<![^\W_]){re.escape(part)}(?![^\W_])", "***", text)
    return text


def require_read_only(query: str, dialect: str) -> None:
    """One statement that only reads, since some databases can neither forbid nor undo a change.

    Quotes, escapes and comments are read by the rules of the database that will run the query.
    """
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
