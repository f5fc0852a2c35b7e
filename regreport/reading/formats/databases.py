"""What differs between databases: how to forbid writing, cancel a query, and tell whose fault an error is."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy
from sqlalchemy.exc import DBAPIError, NoSuchModuleError, OperationalError

_CONNECT_SECONDS = 20
_SQLGLOT_DIALECTS = {"postgresql": "postgres", "mariadb": "mysql", "mssql": "tsql", "sybase": "tsql"}
_DRIVER_PACKAGES = {
    "psycopg": "psycopg[binary]",
    "psycopg2": "psycopg2-binary",
    "pg8000": "pg8000",
    "mysqldb": "mysqlclient",
    "pymysql": "pymysql",
    "pyodbc": "pyodbc",
    "oracledb": "oracledb",
}


class Running(NamedTuple):
    """The driver's own objects, while a statement runs."""

    connection: Any
    cursor: Any


class Database:
    """Any database, as far as the SQL standard and Python's DB-API go."""

    def __init__(self, url: sqlalchemy.URL) -> None:
        self.url = url
        name = url.get_backend_name()
        self.dialect = _SQLGLOT_DIALECTS.get(name, name)

    def connect(self) -> sqlalchemy.Connection:
        return _connect(self.url)

    def driver_package(self) -> str | None:
        """A URL that names no driver gets SQLAlchemy's default, which depends on its version."""
        with suppress(NoSuchModuleError, ImportError):
            return _DRIVER_PACKAGES.get(self.url.get_driver_name())
        return None

    def forbid_writing(self, connection: sqlalchemy.Connection) -> None:
        """Where there is no read-only transaction, an ordinary one is used. Neither is ever committed."""
        try:
            connection.exec_driver_sql("SET TRANSACTION READ ONLY")
        except DBAPIError:
            connection.rollback()

    def limit_time(self, connection: sqlalchemy.Connection, seconds: float) -> None:
        """For a driver that cannot cancel a running query, but can have the server end it."""

    def cancel(self, running: Running) -> None:
        """Stop the query that another thread is waiting for. The DB-API names no way to."""
        if hasattr(running.connection, "interrupt"):  # SQLite, DuckDB
            running.connection.interrupt()
        elif hasattr(running.connection, "cancel"):  # psycopg, oracledb
            running.connection.cancel()
        elif hasattr(running.cursor, "cancel"):  # pyodbc
            running.cursor.cancel()

    def is_at_fault(self, error: DBAPIError) -> bool:
        """Whether the same query may succeed later: after a lock, a time-out or a lack of resources."""
        return isinstance(error, OperationalError)

    def decoded(self, values: Sequence[Any], description: Sequence[Any]) -> Sequence[Any]:
        return values


class _Postgres(Database):
    def connect(self) -> sqlalchemy.Connection:
        uses_libpq = self.url.get_driver_name().startswith("psycopg")
        if uses_libpq and "connect_timeout" not in self.url.query:
            return _connect(self.url, connect_timeout=_CONNECT_SECONDS)
        return super().connect()


class _SQLite(Database):
    # SQLITE_BUSY, LOCKED, NOMEM, INTERRUPT, IOERR, CORRUPT, FULL, CANTOPEN, PROTOCOL and NOTADB.
    _FAILURES = (5, 6, 7, 9, 10, 11, 13, 14, 15, 26)

    def connect(self) -> sqlalchemy.Connection:
        file = self.url.database
        if not file:
            return super().connect()
        uri = file if file.startswith("file:") else sqlite_uri(Path(file).absolute())
        return _connect(self.url.set(database=uri).update_query_dict({"mode": "ro", "uri": "true"}))

    def forbid_writing(self, connection: sqlalchemy.Connection) -> None:
        connection.exec_driver_sql("PRAGMA query_only = ON")

    def is_at_fault(self, error: DBAPIError) -> bool:
        primary_code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
        return primary_code in self._FAILURES


class _DuckDB(Database):
    def connect(self) -> sqlalchemy.Connection:
        is_in_memory = not self.url.database or self.url.database.startswith(":memory:")
        return _connect(self.url, read_only=not is_in_memory)

    def driver_package(self) -> str:
        return "duckdb-engine"

    def forbid_writing(self, connection: sqlalchemy.Connection) -> None:
        """The file is open for reading only."""


class _MySQL(Database):
    """Its drivers call even a misspelt column an OperationalError, so errors go by their numbers."""

    _RESOURCE_FAILURES = (3, 1021, 1030, 1037, 1038, 1041, 1114, 1226)
    _LOCKS_AND_TIME_OUTS = (1053, 1205, 1213, 1317, 1927, 1969, 3024)
    _BIT = 16

    def cancel(self, running: Running) -> None:
        with self.connect() as second:
            second.exec_driver_sql(f"KILL QUERY {running.connection.thread_id():d}")

    def is_at_fault(self, error: DBAPIError) -> bool:
        number = error.orig.args[0] if error.orig and error.orig.args else None
        return number in self._RESOURCE_FAILURES or number in self._LOCKS_AND_TIME_OUTS

    def decoded(self, values: Sequence[Any], description: Sequence[Any]) -> Sequence[Any]:
        """BIT(1) arrives as the byte 0 or 1, but from an expression as the digit. Both end in that bit."""
        _, type_code, _, width, *_ = description
        if type_code != self._BIT or width != 1:
            return values
        return [value[-1] & 1 if isinstance(value, bytes) else value for value in values]


class _Snowflake(Database):
    def limit_time(self, connection: sqlalchemy.Connection, seconds: float) -> None:
        """Its cursor aborts a query only by an id that comes with the answer, but takes a time limit."""

        def execute(cursor: Any, statement: str, _context: object) -> bool:
            cursor.execute(statement, timeout=math.ceil(seconds))
            return True  # so SQLAlchemy does not run it again

        sqlalchemy.event.listen(connection.engine, "do_execute_no_params", execute)


_KINDS = {
    "postgresql": _Postgres,
    "sqlite": _SQLite,
    "duckdb": _DuckDB,
    "mysql": _MySQL,
    "mariadb": _MySQL,
    "snowflake": _Snowflake,
}


def database_at(url: sqlalchemy.URL) -> Database:
    return _KINDS.get(url.get_backend_name(), Database)(url)


def sqlite_uri(file: Path) -> str:
    """SQLite refuses a host in a URI, so the server of a share goes into the path."""
    return re.sub("^file://(?!/)", "file:////", file.as_uri())


def _connect(url: sqlalchemy.URL, **options: object) -> sqlalchemy.Connection:
    return sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool, connect_args=options).connect()
