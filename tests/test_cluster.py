"""Runs on Dask: the same results, whatever happens to a worker, and a clear end when the cluster fails."""

import asyncio
import io
import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest
from distributed import Client
from internals import (
    Progress,
    Workers,
    analyse,
    cluster,
    delimited,
    group_run,
    look,
    passes,
    validate_config,
    working_with,
)
from pypdf import PdfReader
from support import command, survey

import regreport
from regreport import EnvironmentFailure, Refusal

pytestmark = pytest.mark.xdist_group("cluster")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def closed_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def own_cluster(folder, workers=2):
    """Its address, and its processes with the scheduler first."""
    port = closed_port()
    address = f"tcp://127.0.0.1:{port}"
    worker = ["worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", str(folder)]
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *line, *LOOPBACK], stderr=subprocess.DEVNULL)
        for line in [["scheduler", "--port", str(port)], *[worker] * workers]
    ]
    try:
        with Client(address, timeout=120, set_as_default=False) as client:
            if workers:
                client.wait_for_workers(workers, timeout=120)
        yield address, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    if given := os.environ.get("REGREPORT_TEST_SCHEDULER"):
        yield given
        return
    with own_cluster(tmp_path_factory.mktemp("workers")) as (address, _):
        yield address


@pytest.fixture(scope="module")
def client(address):
    with Client(address, set_as_default=False) as client:
        yield client


@pytest.fixture(autouse=True)
def streamed(monkeypatch):
    """Even a small table stays in its files, as a large one does."""
    monkeypatch.setattr(look, "HELD_BYTES", 0)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")


def write_parts(folder, table, parts=4):
    folder.mkdir()
    for number, rows in enumerate(np.array_split(np.arange(len(table)), parts)):
        table.iloc[rows].to_parquet(folder / f"part-{number}.parquet", index=False)
    return folder


def made_up(rows):
    rng = np.random.default_rng(2)
    table = survey(rows).drop(columns="t")
    table["code"] = [f"r{row}" for row in range(rows)]
    table["shop"] = rng.integers(400, size=rows)
    table["day"] = np.datetime64("1800-01-01") + np.arange(rows).astype("m8[D]")
    drift = np.convolve(rng.normal(size=rows), 0.7 ** np.arange(40))[:rows]
    table["plain"] = table.x + table.z + rng.normal(size=rows)
    table["by_shop"] = table.plain + rng.normal(size=400)[table.shop] * (table.x - 3)
    table["over_time"] = table.x + drift
    table["wild"] = np.where(np.arange(rows) == 7, 5_000, table.plain)
    table["copies"] = rng.integers(1, 3, size=rows)
    table["patchy"] = table.plain.mask((table.h == "yes") & (table.plain < 5))
    table.loc[[3, 77, 78], "z"] = np.nan
    return table


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """More rows than the excerpt that some checks use, so that those which read on do."""
    return write_parts(tmp_path_factory.mktemp("data") / "rows", made_up(70_000))


def config_for(folder, formula="plain ~ x + z + g", model=None, data=None, **more):
    return {
        "data": {"path": str(folder), **(data or {})},
        "model": {"formula": formula, **(model or {})},
    } | more


MODELS = {
    "plain": {},
    "weights, where and exclusions": {
        "formula": "log(y) ~ center(x) * g + I(z > 5)",
        "model": {"weights": "w", "covariance": "HC3", "compare": {"line": "log(y) ~ x"}},
        "data": {"where": "scale(z) > -1", "id": "code", "exclude": [{"id": "r9", "reason": "A typo."}]},
    },
    "two clusters": {"model": {"covariance": "cluster", "cluster": ["firm", "shop"]}},
    "CR2": {"formula": "y ~ x + I(x**2) + h", "model": {"covariance": "CR2", "cluster": "firm"}},
    "groups left out": {"goal": "predict", "model": {"covariance": "cluster"}, "data": {"unit": "firm"}},
    "a wild row": {"formula": "wild ~ x * z", "predict": {"rows": [{"x": 3, "z": 4}]}},
    "derived columns, a spline and frequencies": {
        "formula": "plain ~ ns(x, 3) + C(band) + month(day)",
        "model": {"weights": "copies", "weights_are": "frequency", "covariance": "HC1"},
        "data": {"derive": {"band": "firm > 10"}},
    },
    "a yes/no response": {"formula": "h ~ x + g", "model": {"focus": "g"}},
    "an experiment with loss": {"formula": "patchy ~ h + x + z", "model": {"focus": "h", "randomized": True}},
    "a what-if": {"model": {"what_if": [{"name": "More", "set": {"x": "x * 1.1"}, "where": "z > 5"}]}},
    "auto finds groups": {"formula": "by_shop ~ x"},
    "auto finds time": {"formula": "over_time ~ x"},
}
GATHERED = {"auto finds groups": "groups", "auto finds time": "serial_correlation"}
# Copies of one row are alike, so a check refits with errors clustered by month.
REFITTED = {"derived columns, a spline and frequencies"}


@pytest.mark.parametrize("name", MODELS)
def test_a_cluster_gives_the_same_report(name, folder, client, caplog):
    config = config_for(folder, **MODELS[name])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Workers, "distribute", None)
        remote = regreport.run(config, client=client)
    local = regreport.run(config)
    assert remote.provenance.fingerprint == local.provenance.fingerprint
    assert remote._repr_html_() == local._repr_html_()
    assert ("this machine's memory" in caplog.text) == (name in {*GATHERED, *REFITTED})
    if name in GATHERED:
        assert remote.model.covariance_reason == GATHERED[name]


def test_no_rows_travel_and_every_worker_takes_part(tmp_path, client, monkeypatch):
    """Twice the rows in each file move the same bytes."""
    moved, keys = [], []
    submit, wait = cluster.Cluster._submit, cluster.Cluster._wait

    def counted_submit(self, function, *arguments):
        moved[-1] += sum(len(each) for each in arguments if isinstance(each, bytes))
        return submit(self, function, *arguments)

    def counted_wait(self, task):
        result = wait(self, task)
        moved[-1] += len(result)
        keys.extend(client.who_has([task])[task.key])
        return result

    monkeypatch.setattr(cluster.Cluster, "_submit", counted_submit)
    monkeypatch.setattr(cluster.Cluster, "_wait", counted_wait)
    for rows in (600_000, 1_200_000):
        x, noise = np.random.default_rng(0).normal(size=(2, rows))
        table = survey(rows)[["z", "g"]].assign(x=x, plain=x + noise)
        moved.append(0)
        regreport.run(config_for(write_parts(tmp_path / str(rows), table)), client=client)
    assert moved[1] < 1.1 * moved[0]
    assert len(set(keys)) == 2


@pytest.mark.parametrize(
    ("settings", "reason"),
    [({"formula": "plain ~ x | firm"}, "fixed effects"), ({"data": {"order_by": "day"}}, "data.order_by")],
)
def test_a_model_that_needs_all_rows_says_so_first(settings, reason, folder, client, caplog, monkeypatch):
    config = config_for(folder, **settings)
    remote = regreport.run(config, client=client)
    assert remote.provenance.fingerprint == regreport.run(config).provenance.fingerprint
    assert caplog.text.count(f"With {reason}, every row must be in this machine's memory") == 1

    memory = cluster.psutil.virtual_memory()._replace(total=1_000)
    monkeypatch.setattr(cluster.psutil, "virtual_memory", lambda: memory)
    monkeypatch.setattr(passes.Engine, "_make_pass", None)
    with pytest.raises(Refusal, match=f"With {reason}.*larger machine"):
        regreport.run(config, client=client)


def test_a_fault_in_the_data_is_refused_as_it_is_without_dask(folder, client):
    config, messages = config_for(folder, "plain ~ log(z)"), []
    for each in (client, None):
        with pytest.raises(Refusal, match="undefined") as refusal:
            regreport.run(config, client=each)
        messages.append(str(refusal.value))
    assert messages[0] == messages[1]


def test_a_text_file_on_disk_is_sent_to_the_workers(tmp_path, client, monkeypatch):
    monkeypatch.setattr(delimited, "HELD_BYTES", 0)
    survey(500).to_csv(tmp_path / "rows.csv", index=False)
    config = config_for(tmp_path / "rows.csv", "y ~ x + g")
    remote, local = regreport.run(config, client=client), regreport.run(config)
    assert remote.provenance.fingerprint == local.provenance.fingerprint


def test_the_command_writes_the_same_files_without_the_address(tmp_path, address):
    write_parts(tmp_path / "rows", survey(300))
    (tmp_path / "c.yaml").write_text("data: {path: rows}\nmodel: {formula: y ~ x + g}\n")
    remote = command("run", "c.yaml", "--out", "remote", "--scheduler", address, cwd=tmp_path)
    local = command("run", "c.yaml", "--out", "local", cwd=tmp_path)
    assert (remote.returncode, remote.stderr) == (local.returncode, "")
    files = {file.name: file.read_bytes() for file in (tmp_path / "remote").iterdir()}
    assert files == {file.name: file.read_bytes() for file in (tmp_path / "local").iterdir()}
    attachments = PdfReader(io.BytesIO(files["report.pdf"])).attachments
    for content in [*files.values(), *(each for named in attachments.values() for each in named)]:
        assert b"127.0.0.1" not in content
    verified = command("verify", "remote/report.pdf", "--data", "rows", "--scheduler", address, cwd=tmp_path)
    assert verified.returncode == 0, verified.stdout


def test_groups_are_reported_on_the_workers(tmp_path, client, monkeypatch):
    config = config_for(write_parts(tmp_path / "rows", survey(300)), "y ~ x", by="h")
    local = regreport.run(config, out=tmp_path / "local", formats=["pdf", "md"])
    monkeypatch.setattr(group_run, "compute", None)
    remote = regreport.run(config, out=tmp_path / "remote", formats=["pdf", "md"], client=client)
    assert remote == local
    assert (tmp_path / "remote/yes/report.md").read_text() == (tmp_path / "local/yes/report.md").read_text()
    assert (tmp_path / "remote/yes/report.pdf").is_file()


def test_outcomes_give_the_same_index_on_a_cluster(tmp_path, client):
    config = config_for(write_parts(tmp_path / "rows", survey(300)), "c(y, log(x)) ~ h")
    assert regreport.run(config, client=client) == regreport.run(config)


def test_forecasts_of_groups_are_the_same_on_a_cluster(tmp_path, client):
    table = survey(48).assign(shop=np.repeat(["a", "b"], 24), period=np.tile(np.arange(24), 2))
    settings = {"data": {"order_by": "period"}, "predict": {"periods": 3}, "by": "shop"}
    config = config_for(write_parts(tmp_path / "rows", table), "y ~ period", **settings)
    remote = regreport.run(config, client=client)
    assert all(group.results.forecast for group in remote.groups)
    assert remote.fingerprint == regreport.run(config).fingerprint


@pytest.mark.parametrize("effects", ["| shop + year", "+ C(shop) + C(year)"])
def test_staggered_adoption_is_the_same_on_a_cluster(effects, tmp_path, client):
    shop, year = np.divmod(np.arange(240), 8)
    since = year - (3 + shop % 7)
    table = survey(240)[["y"]].assign(shop=shop, year=2010 + year, treated=1 * (since >= 0))
    table["y"] += table.treated * (1 + since)
    config = config_for(write_parts(tmp_path / "rows", table), f"y ~ treated {effects}", {"focus": "treated"})
    remote = regreport.run(config, client=client)
    assert remote.adoption
    assert remote.provenance.fingerprint == regreport.run(config).provenance.fingerprint


class Saboteur(Progress):
    """Kills a process when the first part of a pass over the model is done."""

    def __init__(self, process):
        self.process, self.passes = process, 0

    @contextmanager
    def counting(self, total, unit):
        self.passes += 1
        yield lambda amount: self.passes == 3 and self.process.kill()


def test_a_killed_worker_changes_nothing_and_a_lost_scheduler_ends_the_run(tmp_path):
    loaded = validate_config(config_for(write_parts(tmp_path / "rows", made_up(70_000), parts=40)))
    with own_cluster(tmp_path / "workers") as (address, (scheduler, worker, _)):
        with cluster.connected(address, Saboteur(worker)) as workers, working_with(workers):
            remote = analyse(loaded)
        assert worker.poll() is not None
        assert remote.provenance.fingerprint == analyse(loaded).provenance.fingerprint

        with (
            pytest.raises(EnvironmentFailure, match="scheduler was lost"),
            cluster.connected(address, Saboteur(scheduler)) as workers,
            working_with(workers),
        ):
            analyse(loaded)


def test_a_scheduler_without_workers_is_not_awaited_for_ever(tmp_path, folder, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_WITHOUT_WORKERS", 0.2)
    monkeypatch.setattr(cluster, "_SECONDS_BETWEEN_CHECKS", 0.2)
    with (
        own_cluster(tmp_path, workers=0) as (address, _),
        Client(address, set_as_default=False) as client,
        pytest.raises(EnvironmentFailure, match="has had no worker"),
    ):
        regreport.run(config_for(folder), client=client)


def test_a_slow_download_is_made_once_and_awaited(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_BETWEEN_CHECKS", 0.05)

    def delay_first_downloads(dask_scheduler):
        gather, dask_scheduler.asked = dask_scheduler.handlers["gather"], []

        async def slowly(keys, **options):
            dask_scheduler.asked += keys
            await asyncio.sleep(0.5 if len(dask_scheduler.asked) < 3 else 0)
            return await gather(keys=keys, **options)

        dask_scheduler.handlers["gather"] = slowly

    config = config_for(write_parts(tmp_path / "rows", survey(300), parts=2), "y ~ x")
    with own_cluster(tmp_path, workers=1) as (address, _), Client(address, set_as_default=False) as client:
        client.run_on_scheduler(delay_first_downloads)
        remote = regreport.run(config, client=client)
        asked = client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.asked)
    assert len(asked) == len(set(asked)) > 2
    assert remote.provenance.fingerprint == regreport.run(config).provenance.fingerprint


def test_a_worker_with_other_versions_is_not_believed(folder, client, monkeypatch):
    monkeypatch.setattr(cluster, "_versions", lambda: "regreport 0.0.1")
    with pytest.raises(EnvironmentFailure, match=re.escape("and not regreport 0.0.1")):
        regreport.run(config_for(folder), client=client)


@pytest.mark.parametrize(
    ("written", "status"), [("tcp://127.0.0.1:{port}", 3), ("", 2), ("odd://127.0.0.1", 2)]
)
def test_a_scheduler_that_cannot_be_reached(written, status, tmp_path):
    survey().to_csv(tmp_path / "rows.csv")
    (tmp_path / "c.yaml").write_text("data: {path: rows.csv}\nmodel: {formula: y ~ x}\n")
    done = command("run", "c.yaml", "--scheduler", written.format(port=closed_port()), cwd=tmp_path)
    assert done.returncode == status
    assert re.fullmatch("Error: .*scheduler.*\n", done.stderr)
    assert not (tmp_path / "c_report").exists()
