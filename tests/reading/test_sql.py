import os
import socket
import sqlite3
import sys
import traceback
from contextlib import closing

import pytest
import sqlalchemy

from regreport.errors import EnvironmentFailure, Refusal

SETUP = [
    "create table {table} (y numeric(8, 2), n integer, ok boolean, day date, g text)",
    "insert into {table} values (0.3, 1, true, '1970-01-02', '50%;:a'), (2, null, false, null, 'b')",
]


def sql(query):
    return {"url_env": "TEST_URL", "query": query}


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path, monkeypatch):
    """The name of a table in the database that TEST_URL points to, and an engine that may write."""
    url = f"sqlite:///{tmp_path}/my data#1.db"
    if request.param == "postgresql":
        url = os.environ.get("REGREPORT_TEST_POSTGRES_URL") or pytest.skip("no PostgreSQL server is named")
    monkeypatch.setenv("TEST_URL", url)
    engine, table = (
        sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool),
        f"regreport_test_{os.getpid()}",
    )
    with engine.begin() as connection:
        for statement in SETUP:
            connection.exec_driver_sql(
                statement.format(table=table), execution_options={"no_parameters": True}
            )
    yield table, engine
    with engine.begin() as connection:
        connection.exec_driver_sql(f"drop table {table}")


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
    ],
)
def test_a_query_cannot_write(read, database, query):
    table, engine = database
    read.refusal(sql=sql(query.format(table)))
    with engine.connect() as connection:
        assert connection.exec_driver_sql(f"select count(*) from {table}").scalar() == 2


def test_the_transaction_is_read_only(read, database):
    is_sqlite = database[1].dialect.name == "sqlite"
    setting = (
        "query_only from pragma_query_only" if is_sqlite else "current_setting('transaction_read_only')::bool"
    )
    assert list(read(sql=sql(f"select {setting}")).as_dict().values()) == [[1]]


def test_a_faulty_or_empty_query_is_refused(read, database):
    assert "wages" in read.refusal(sql=sql(f"select wages from {database[0]}"))
    assert "no rows" in read.refusal(sql=sql(f"select * from {database[0]} where y < 0"))


def test_mixed_types_in_sqlite_follow_the_rules_for_cells(read, tmp_path, monkeypatch):
    with closing(sqlite3.connect(tmp_path / "a.db")) as connection:
        connection.executescript("create table t (x); insert into t values (1.234), ('2'), ('<1'), (null)")
    monkeypatch.setenv("TEST_URL", f"sqlite:///{tmp_path}/a.db")
    result = read(sql=sql("select x from t"))
    assert (result["x"], result.table.columns["x"].unreadable) == ([1.234, 2, None, None], {2: "<1"})


def test_a_missing_sqlite_file_is_not_created(read, tmp_path, monkeypatch):
    monkeypatch.setenv("TEST_URL", f"sqlite:///{tmp_path}/absent.db")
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
    with pytest.raises(EnvironmentFailure, match=r"regreport\[sql\]"):
        read(sql=sql("select 1"))
