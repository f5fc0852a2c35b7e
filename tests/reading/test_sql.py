import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
import traceback
from contextlib import closing

import pytest
import sqlalchemy
from internals import Database, sql_reader
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.sqlite.base import SQLiteDialect

from regreport import EnvironmentFailure, Refusal

SETUP = [
    "create table {table} (y numeric(8, 2), n integer, ok boolean, day date, g text)",
    "insert into {table} values (0.3, 1, true, '1970-01-02', '50%;:a'), (2, null, false, null, 'b')",
]


SERVERS = {"postgresql": "REGREPORT_TEST_POSTGRES_URL", "mariadb": "REGREPORT_TEST_MARIADB_URL"}
ENDLESS = {
    "sqlite": "with recursive c(x) as (select 1 union all select x + 1 from c) select max(x) from c",
    "duckdb": "select max(hash(range)) from range(1000000000000)",
    "postgresql": "select pg_sleep(60) as {}",
    "mariadb": "select sleep(60) as {}",
}


def sql(query, **keys):
    return {"url_env": "TEST_URL", "query": query, **keys}


def only(*engines):
    return pytest.mark.parametrize("database", engines, indirect=True)


def execute(engine, *statements):
    with engine.begin() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement, execution_options={"no_parameters": True})


def is_running(engine, mark):
    """Whether the server is at work on a query that ends in this word."""
    queries = {
        "postgresql": "select query from pg_stat_activity where wait_event = 'PgSleep'",
        "mariadb": "select info from information_schema.processlist",
    }
    with engine.connect() as connection:
        running = connection.exec_driver_sql(queries[engine.name]).scalars().all()
    # PostgreSQL shows only the FETCH from the query's cursor.
    return any((text and text.endswith(mark)) or str(text).startswith("FETCH") for text in running)


@pytest.fixture(params=["sqlite", "duckdb", "postgresql", "mariadb"])
def database(request, tmp_path, monkeypatch):
    """The name of a table in the database that TEST_URL points to, and an engine that may write."""
    url = f"{request.param}:///{tmp_path}/my data#1.db"
    if variable := SERVERS.get(request.param):
        url = os.environ.get(variable) or pytest.skip(f"{variable} names no server")
    monkeypatch.setenv("TEST_URL", url)
    engine, table = (
        sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool),
        f"regreport_test_{os.getpid()}",
    )
    execute(engine, *(statement.format(table=table) for statement in SETUP))
    yield table, engine
    execute(engine, f"drop table {table}")


def test_a_query_gives_typed_columns_and_a_copy_that_reads_back(read, database):
    query = f"-- all of it; really\nselect * from {database[0]} where g <> '%;:x' order by y;"
    result = read(sql=sql(query))
    expected = {"y": [0.3, 2], "n": [1, None], "ok": [1, 0], "day": [1, None], "g": ["50%;:a", "b"]}
    assert result.as_dict() == expected
    name, content = result.source.attachment()
    again = read(content, name=name)
    assert again.as_dict() == expected
    assert again.table.origin.sha256 == result.table.origin.sha256 == read(sql=sql(query)).table.origin.sha256


@pytest.mark.parametrize(
    "query",
    [
        "delete from {}",
        "select 1; commit; delete from {}",
        "with gone as (delete from {} returning *) select * from gone",
        "with one as (select 1) delete from {} returning *",
        "select 'a\\'; commit; delete from {}; --'' as x",
        "select * from {} into outfile 'copy'",
    ],
)
def test_a_query_cannot_write(read, database, query):
    table, engine = database
    read.refusal(sql=sql(query.format(table)))
    with engine.connect() as connection:
        assert connection.exec_driver_sql(f"select count(*) from {table}").scalar() == 2


@only("sqlite", "duckdb", "postgresql")
def test_the_transaction_is_read_only(read, database):
    setting = {
        "sqlite": "query_only from pragma_query_only",
        "duckdb": "current_setting('access_mode') = 'read_only'",
        "postgresql": "current_setting('transaction_read_only')::bool",
    }[database[1].name]
    assert list(read(sql=sql(f"select {setting}")).as_dict().values()) == [[1]]


@only("mariadb")
def test_mariadb_runs_no_function_that_writes(read, database):
    table, engine = database
    execute(engine, f"create function {table}_f() returns int begin delete from {table}; return 1; end")
    try:
        assert "READ ONLY" in read.refusal(sql=sql(f"select {table}_f()"))
    finally:
        execute(engine, f"drop function {table}_f")


@only("mariadb")
def test_mysqls_bits_comments_and_escapes_are_read(read, database):
    table, engine = database
    execute(engine, f"alter table {table} add flag bit(1)", f"update {table} set flag = y > 1")
    query = f"#it's all; really\nselect flag, coalesce(flag, flag) again, 'a\\';b' t from {table} order by y"
    assert read(sql=sql(query)).as_dict() == {"flag": [0, 1], "again": [0, 1], "t": ["a';b"] * 2}


@only("duckdb")
def test_a_database_without_read_only_transactions_is_rolled_back(read, database, monkeypatch):
    table, _ = database
    monkeypatch.setattr(sql_reader, "database_at", Database)
    monkeypatch.setattr(sql_reader, "require_read_only", lambda query, dialect: None)
    assert sorted(read(sql=sql(f"delete from {table} returning y"))["y"]) == [0.3, 2]
    assert len(read(sql=sql(f"from {table}")).rows) == 2


@pytest.fixture
def without_server(monkeypatch):
    """Names a database whose driver is missing, so a query that passes the check goes no further."""
    return lambda backend: monkeypatch.setenv("TEST_URL", f"{backend}+absent://")


@pytest.mark.parametrize(
    ("backend", "query", "named"),
    [
        ("bigquery", "with old as (select 1) delete from t where true", "DELETE"),
        ("postgresql", "with gone as (delete from t returning *) select * from gone", "DELETE"),
        (
            "postgresql",
            "with u as (update t set a = 1 returning a) select |/ a from u order by a using >",
            "UPDATE",
        ),
        ("postgresql", "select * into copy from t", "INTO"),
        (
            "snowflake",
            "with n as (select 1 a) merge into t using n on true when matched then delete",
            "MERGE",
        ),
        ("snowflake", "with p as procedure() returns int language sql as 'x' call p()", "CALL"),
        ("sqlite", "with n as (select 1) replace into t select * from n", "only reads"),
        ("db2", "select * from final table (insert into t values (1))", "INSERT"),
        ("mysql", "select * from t /*! into outfile 'copy' */", "/*!"),
        ("mysql", "select * from t /*!50000 into dumpfile 'copy' */;", "/*!"),
        ("mariadb", "select * /*M! into outfile 'copy' */ from t", "/*!"),
        ("mysql", "select 1 --1 into outfile 'copy'", "INTO"),
        ("mysql", "select 1 /* /* */ into outfile 'copy' -- */", "INTO"),
        ("mssql", "select 1 delete from t", "DELETE"),
        ("mssql", "select 1delete from t", "DELETE"),
        ("mssql", "select * from t\ndrop table t", "DROP"),
        ("mssql", "select * from t exec ('drop table t')", "EXEC"),
        ("mssql", "select * from t commit", "COMMIT"),
        ("mssql", "select * from t disable trigger audit on t", "does not parse"),
        ("mssql", "select 1 as a select 2 as b", "does not parse"),
        ("mssql", "; -- nothing", "does not start"),
    ],
)
def test_a_query_that_may_write_never_reaches_the_database(read, without_server, backend, query, named):
    without_server(backend)
    assert named in read.refusal(sql=sql(query))


@pytest.mark.parametrize(
    ("backend", "query"),
    [
        ("postgresql", "select a as update, 'delete; it' as \"into\", copy, merge from t; -- all"),
        ("postgresql", "(select 1) union (values (2)) order by 1"),
        ("postgresql", "select |/ a, $$;delete$$ from only t order by a using >"),
        ("postgresql", "table t"),
        ("postgresql", "select " + "(" * 500 + "1" + ")" * 500),
        ("duckdb", "with n as (from t) pivot n on a using sum(b)"),
        ("mysql", "select /*+ bka(t) */ insert(a, 1, 2, '/*! x */'), replace(a, 'a', 'b') from t #!"),
        ("mysql", "select group_concat(a order by b limit 3), `update` from t"),
        ("mssql", ";with n as (select top 5 [delete], last_update from t with (nolock)) select * from n"),
        ("mssql", "select iif(a > 1, N'drop', 'b') from t cross apply f(t.a) u option (maxdop 1)"),
        ("mssql", "select a from t order by a offset 5 rows fetch next 5 rows only"),
        ("bigquery", "select * except (a) from `p.d.t` qualify row_number() over (partition by b) = 1"),
        ("snowflake", "select a:b::int from t sample (10)"),
        ("oracle", "select a from t, u where t.a = u.a(+) fetch first 5 rows only"),
        ("db2", "select * from t with ur"),
    ],
    ids=lambda text: text[:40],
)
def test_an_ordinary_query_passes_the_check(read, without_server, backend, query):
    without_server(backend)
    with pytest.raises(EnvironmentFailure, match=r"driver .* is not installed"):
        read(sql=sql(query))


def test_duckdb_in_memory_queries_files(read, tmp_path, monkeypatch):
    monkeypatch.setenv("TEST_URL", "duckdb:///:memory:")
    (tmp_path / "a.csv").write_text("x\n1\n2\n")
    assert read(sql=sql(f"select x from '{tmp_path}/a.csv'"))["x"] == [1, 2]


@pytest.mark.xdist_group("sleeping queries")
def test_a_query_past_its_time_limit_is_cancelled(read, database):
    table, engine = database
    threads = set(threading.enumerate())
    with pytest.raises(EnvironmentFailure, match=r"within 0\.5 seconds.*data\.sql\.timeout"):
        read(sql=sql(ENDLESS[engine.name].format(table), timeout=0.5))
    for thread in set(threading.enumerate()) - threads:
        thread.join(10)
        assert not thread.is_alive()
    assert engine.name not in SERVERS or not is_running(engine, table)


def install_driver(monkeypatch, backend, module, connect):
    """A dialect of SQLAlchemy for SQLite through another driver, under the name of any database."""

    class Dialect(SQLiteDialect):
        supports_statement_cache = False
        import_dbapi = classmethod(lambda cls: module)

        def __init__(self, **options):
            sqlalchemy.engine.default.DefaultDialect.__init__(self, **options)

        def connect(self, *_, **__):
            return connect()

    monkeypatch.setitem(registry.impls, backend, lambda: Dialect)
    monkeypatch.setenv("TEST_URL", f"{backend}://")


def test_pyodbc_is_cancelled_on_its_cursor(read, monkeypatch):
    pyodbc = pytest.importorskip("pyodbc", exc_type=ImportError)
    if "SQLite3" not in pyodbc.drivers():
        pytest.skip("needs SQLite's ODBC driver")
    install_driver(monkeypatch, "odbc", pyodbc, lambda: pyodbc.connect("Driver=SQLite3;Database=:memory:"))
    assert read(sql=sql("select 7 as x"))["x"] == [7]
    threads = set(threading.enumerate())
    with pytest.raises(EnvironmentFailure, match="within 1 seconds"):
        read(sql=sql(ENDLESS["sqlite"], timeout=1))
    for thread in set(threading.enumerate()) - threads:
        thread.join(10)
        assert not thread.is_alive()


def test_snowflakes_cursor_is_given_the_time_limit(read, monkeypatch):
    limits = {}

    class Cursor(sqlite3.Cursor):
        def execute(self, statement, parameters=(), *, timeout=None):
            limits.setdefault(statement, []).append(timeout)
            return super().execute(statement, parameters)

    class Connection(sqlite3.Connection):
        def cursor(self):
            return Cursor(self)

    install_driver(monkeypatch, "snowflake", sqlite3, lambda: Connection(":memory:"))
    assert read(sql=sql("select 7 as x", timeout=89.5))["x"] == [7]
    assert limits["select 7 as x"] == [90]


DEAF_DRIVER = """
import sqlite3, threading, time
from regreport.cli import main

class Connection(sqlite3.Connection):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.create_function("wait", 0, self.wait)

    def wait(self):  # in a thread of the driver's own, which Python would join at its exit
        helper = threading.Thread(target=time.sleep, args=[900], daemon=False)
        helper.start()
        helper.join()

    def interrupt(self):
        time.sleep(900)

sqlite3.dbapi2.connect = Connection
main()
"""


def test_the_time_limit_ends_the_command_under_a_driver_that_heeds_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("TEST_URL", "sqlite://")
    config = {"data": {"sql": sql("select wait()", timeout=2)}, "model": {"formula": "y ~ x"}}
    (tmp_path / "a.yaml").write_text(json.dumps(config))
    line = [sys.executable, "-c", DEAF_DRIVER, "run", tmp_path / "a.yaml", "--format", "json"]
    done = subprocess.run(line, capture_output=True, text=True, timeout=60)
    assert done.returncode == 3 and "within 2 seconds" in done.stderr


@only("postgresql", "mariadb")
@pytest.mark.xdist_group("sleeping queries")
@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_an_interrupted_run_cancels_its_query(database, tmp_path, sent, status):
    table, engine = database
    config = {"data": {"sql": sql(ENDLESS[engine.name].format(table))}, "model": {"formula": "y ~ x"}}
    (tmp_path / "a.yaml").write_text(json.dumps(config))
    line = [sys.executable, "-m", "regreport", "run", tmp_path / "a.yaml", "--format", "json"]
    # A shell's background job inherits an ignored SIGINT, and the run would honour that.
    with subprocess.Popen(line, preexec_fn=lambda: signal.signal(sent, signal.SIG_DFL)) as run:
        while run.poll() is None and not is_running(engine, table):
            time.sleep(0.05)
        run.send_signal(sent)
    assert run.returncode == status
    assert not is_running(engine, table)


@only("sqlite", "postgresql", "mariadb")
def test_a_lock_or_the_servers_own_time_limit_is_no_fault_of_the_query(read, database, monkeypatch):
    table, engine = database
    lock, impatient = {
        "sqlite": ("begin exclusive", {"timeout": "0.1"}),
        "postgresql": (f"lock table {table}", {"options": "-c statement_timeout=300"}),
        "mariadb": (f"lock tables {table} write", {"init_command": "set max_statement_time = 0.3"}),
    }[engine.name]
    monkeypatch.setenv("TEST_URL", engine.url.update_query_dict(impatient).render_as_string(False))
    with engine.connect() as holder:
        holder.exec_driver_sql(lock)
        with pytest.raises(EnvironmentFailure, match=r"could not finish the query: .*(lock|time)"):
            read(sql=sql(f"select * from {table}"))


def test_a_faulty_or_empty_query_is_refused(read, database):
    assert "wages" in read.refusal(sql=sql(f"select wages from {database[0]}"))
    assert "no rows" in read.refusal(sql=sql(f"select * from {database[0]} where y < 0"))


def test_mixed_types_in_sqlite_follow_the_rules_for_cells(read, tmp_path, monkeypatch):
    with closing(sqlite3.connect(tmp_path / "a.db")) as connection:
        connection.executescript("create table t (x); insert into t values (1.234), ('2'), ('<1'), (null)")
    monkeypatch.setenv("TEST_URL", f"sqlite:///{tmp_path}/a.db")
    result = read(sql=sql("select x from t"))
    assert (result["x"], result.table.columns["x"].unreadable) == ([1.234, 2, None, None], {2: "<1"})


@pytest.mark.parametrize("engine", ["sqlite", "duckdb"])
def test_a_missing_file_is_not_created(read, tmp_path, monkeypatch, engine):
    monkeypatch.setenv("TEST_URL", f"{engine}:///{tmp_path}/absent.db")
    with pytest.raises(EnvironmentFailure, match="TEST_URL cannot be reached"):
        read(sql=sql("select 1"))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("url", "failure"),
    [
        ("postgresql+psycopg://{0}:{1}@127.0.0.1:{2}/{0}", EnvironmentFailure),
        ("unknown://{0}:{1}@127.0.0.1:{2}/{0}", EnvironmentFailure),
        ("postgresql://{0}:{1}@127.0.0.1:{1}/{0}", Refusal),
        ("{0} {1}", Refusal),
        ("", Refusal),
    ],
)
def test_no_failure_shows_the_url(read, monkeypatch, url, failure):
    secrets = ["ana" + "lyst", "hun" + "ter2"]
    with socket.socket() as ours:  # bound but not listening, so it refuses
        ours.bind(("127.0.0.1", 0))
        monkeypatch.setenv("TEST_URL", url.format(*secrets, ours.getsockname()[1]))
        with pytest.raises(failure, match="TEST_URL") as caught:
            read(sql=sql("select 1"))
    assert caught.value.__context__ is caught.value.__cause__ is None
    shown = "".join(traceback.format_exception(caught.value))
    assert not any(secret in shown for secret in [*secrets, "127.0.0.1"])


def test_a_missing_extra_says_how_to_install_it(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "sqlalchemy", None)
    with pytest.raises(EnvironmentFailure, match=r"pip install sqlalchemy$"):
        read(sql=sql("select 1"))


def test_a_missing_driver_is_the_one_that_sqlalchemy_asked_for(read, tmp_path, monkeypatch):
    for driver in ("psycopg", "psycopg2"):
        monkeypatch.setitem(sys.modules, driver, None)
    monkeypatch.setenv("TEST_URL", f"postgresql:///db?host={tmp_path}")
    default = "psycopg2-binary" if sqlalchemy.__version__.startswith("2.0") else r'"psycopg\[binary\]"'
    with pytest.raises(EnvironmentFailure, match=f"pip install {default}$"):
        read(sql=sql("select 1"))
