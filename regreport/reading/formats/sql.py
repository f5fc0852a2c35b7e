"""One query in a read-only transaction. Neither the URL nor any part of it reaches a message."""

import os
import re
from pathlib import Path

import pyarrow as pa
import sqlalchemy

from regreport.config.settings import Sql
from regreport.errors import EnvironmentFailure, Refusal
from regreport.reading.formats.typed import Typed, array_of
from regreport.reading.grid import Grid

_QUERY, _URL = ("data", "sql", "query"), ("data", "sql", "url_env")
_QUOTED_OR_COMMENT = re.compile(
    r"""\b[eE]'(?:[^'\\]|\\.)*'|'[^']*'|"[^"]*"|`[^`]*`|(\$\w*\$).*?\1|--[^\n]*|/\*.*?\*/""", re.DOTALL
)
_READS = re.compile(r"[\s(]*(?:select|with|values|table)\b", re.IGNORECASE)
_CONNECT_SECONDS = 20


def open_query(sql: Sql) -> Grid:
    _check_statement(sql.query)
    try:
        return Typed("SQL", "sql", _run(sql))
    except (Refusal, EnvironmentFailure) as error:
        failure = error.with_traceback(None)
    failure.__cause__ = failure.__context__ = None  # a driver's own error quotes the host and the user
    raise failure


def _check_statement(query: str) -> None:
    bare = _QUOTED_OR_COMMENT.sub(" ", query).strip().removesuffix(";")
    if ";" in bare:
        raise Refusal("The query must be one statement, but it has a ';' before its end.", _QUERY)
    if not _READS.match(bare):
        raise Refusal("The query must only read: it must start with SELECT or WITH.", _QUERY)


def _run(sql: Sql) -> pa.Table:
    url = _url(sql.url_env)
    try:
        connection = sqlalchemy.create_engine(_for_reading(url), poolclass=sqlalchemy.NullPool).connect()
    except (ImportError, sqlalchemy.exc.NoSuchModuleError):
        raise EnvironmentFailure(
            f"The driver for the database in {sql.url_env} is not installed. "
            "Install it; for PostgreSQL: pip install 'psycopg[binary]'"
        ) from None
    except Exception:  # drivers raise what they like
        raise EnvironmentFailure(
            f"The database in {sql.url_env} cannot be reached. Check that it is running or that its file "
            "exists, and the address, user and password in that variable."
        ) from None
    with connection:  # closing it rolls back
        _forbid_writing(connection)
        try:
            options = {"no_parameters": True, "stream_results": True}
            result = connection.exec_driver_sql(sql.query, execution_options=options)
            names, rows = list(result.keys()), result.fetchall()
        except sqlalchemy.exc.SQLAlchemyError as error:
            if getattr(error, "connection_invalidated", False):
                raise EnvironmentFailure(
                    f"The connection to the database in {sql.url_env} was lost."
                ) from None
            reason = str(getattr(error, "orig", error)).partition("\n")[0]
            raise Refusal(
                f"The database refused the query: {_without_secrets(reason, url)}", _QUERY
            ) from None
    if not rows:
        raise Refusal("The query returned no rows.", _QUERY)
    return pa.Table.from_arrays([array_of(column) for column in zip(*rows, strict=True)], names)


def _url(variable: str) -> sqlalchemy.URL:
    if not (text := os.environ.get(variable, "").strip()):
        raise Refusal(f"The environment variable {variable} is not set. Put the database URL in it.", _URL)
    try:
        return sqlalchemy.make_url(re.sub("^postgres://", "postgresql://", text))
    except (sqlalchemy.exc.ArgumentError, ValueError):
        message = f"{variable} does not hold a database URL, such as dialect://user:password@host/database."
        raise Refusal(message, _URL) from None


def _for_reading(url: sqlalchemy.URL) -> sqlalchemy.URL:
    if url.get_backend_name() == "sqlite" and url.database:  # so that a missing file is not created
        uri = url.database if url.database.startswith("file:") else Path(url.database).absolute().as_uri()
        return url.set(database=uri).update_query_dict({"mode": "ro", "uri": "true"})
    if url.get_backend_name() == "postgresql" and "connect_timeout" not in url.query:
        is_libpq = url.get_driver_name().startswith("psycopg")
        return url.update_query_dict({"connect_timeout": str(_CONNECT_SECONDS)}) if is_libpq else url
    return url


def _forbid_writing(connection: sqlalchemy.Connection) -> None:
    is_sqlite = connection.dialect.name == "sqlite"
    try:
        connection.exec_driver_sql("PRAGMA query_only = ON" if is_sqlite else "SET TRANSACTION READ ONLY")
    except sqlalchemy.exc.SQLAlchemyError:
        message = (
            "This database offers no read-only transaction. Export the rows to a file and use data.path."
        )
        raise Refusal(message, _URL) from None


def _without_secrets(text: str, url: sqlalchemy.URL) -> str:
    options = [value for values in url.normalized_query.values() for value in values]
    parts = filter(None, (url.password, url.username, url.host, url.database, *options))
    for part in sorted(parts, key=len, reverse=True):
        text = re.sub(rf"(?<![^\W_]){re.escape(part)}(?![^\W_])", "***", text)
    return text
