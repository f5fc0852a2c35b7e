"""Made-up tables for the benchmark. Each is written to the working folder once, and its name returned."""

import gzip
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import make_table
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

YEARS = 10


def _once(name: str, write: Callable[[str], object]) -> str:
    if not Path(name).exists():
        unfinished = f"unfinished-{name}"
        Path(unfinished).unlink(missing_ok=True)
        write(unfinished)
        Path(unfinished).rename(name)
    return name


def _save(frame: pd.DataFrame, name: str) -> None:
    match name.partition(".")[2]:
        case "csv":
            pa.csv.write_csv(pa.Table.from_pandas(frame, preserve_index=False), name)
        case "csv.gz":
            with gzip.open(name, "wb", compresslevel=1) as file:
                pa.csv.write_csv(pa.Table.from_pandas(frame, preserve_index=False), file)
        case "parquet":
            frame.to_parquet(name, index=False)
        case "folder":
            Path(name).mkdir()
            for start in range(0, len(frame), 2_000):
                frame[start : start + 2_000].to_parquet(f"{name}/part-{start:09}.parquet", index=False)
        case "arrow":
            frame.to_feather(name)
        case "xlsx":
            frame.to_excel(name, index=False)
        case "dta":
            frame.to_stata(name, write_index=False, convert_dates={"day": "td"})
        case "sqlite":
            with closing(sqlite3.connect(name)) as database:
                frame.to_sql("orders", database, index=False)


def table(rows: int, suffix: str = "csv") -> str:
    """The table that the peers are timed on."""
    return _once(f"{rows}.{suffix}", lambda name: make_table.main(rows, name))


def labelled_table(rows: int, column: str, labels: int) -> str:
    """The same with `column` holding this many labels, equally often."""

    def write(name: str) -> None:
        frame = make_table.block(np.random.default_rng(0), rows).to_pandas()
        frame[column] = [f"{column}{row % labels:03}" for row in range(rows)]
        _save(frame, name)

    return _once(f"{column}-{rows}-{labels}.csv", write)


def orders(rows: int, suffix: str = "parquet", seed: int = 1) -> str:
    """A less tidy table: skewed, with gaps, unused columns, shops of 50 days each and uneven noise."""

    def write(name: str) -> None:
        rng = np.random.default_rng(seed)
        shop, day = np.divmod(np.arange(rows), 50)
        price, reach = rng.lognormal(3, 0.4, rows).round(2), rng.gamma(4, 5, rows).round(1)
        channel = rng.choice(["post", "shop", "web"], rows, p=[0.1, 0.5, 0.4])
        noise = rng.standard_t(6, rows) * (3 + reach / 10)
        frame = pd.DataFrame(
            {
                "sales": (90 - 0.8 * price + 0.5 * reach + 4 * (channel == "web") + noise).round(2),
                "price": price,
                "reach": np.where(rng.random(rows) < 0.01, np.nan, reach),
                "channel": channel,
                "weight": rng.integers(1, 4, rows),
                "shop": shop,
                "day": np.datetime64("2026-01-01") + day.astype("m8[D]"),
                "serial": np.arange(rows),
            }
        )
        _save(frame, name)

    return _once(f"orders-{rows}-{seed}.{suffix}", write)


def survey(rows: int) -> str:
    """30 related predictors x0..., 20 outcomes y0..., and teams of 25 that resemble each other."""

    def write(name: str) -> None:
        rng = np.random.default_rng(4)
        team = np.arange(rows) // 25
        x = rng.normal(size=(rows, 30)) + 0.5 * rng.normal(size=(rows, 1))
        y = x @ rng.normal(0, 0.3, (30, 20)) + rng.normal(size=(rows, 20)) + rng.normal(size=rows)[team, None]
        columns = {f"x{j}": x[:, j] for j in range(30)} | {f"y{j}": y[:, j] for j in range(20)}
        labels = {f"label{j}": rng.choice(list("abcdefgh")[: 2 + j % 7], rows) for j in range(10)}
        arm = rng.choice(["control", "treated"], rows)
        _save(pd.DataFrame(columns | labels).round(3).assign(team=team, arm=arm), name)

    return _once(f"survey-{rows}.parquet", write)


def monthly_sales(shops: int) -> str:
    """Six years of each shop, with a trend, a season and lasting shocks."""

    def write(name: str) -> None:
        rng = np.random.default_rng(5)
        shop, month = np.divmod(np.arange(72 * shops), 72)
        shocks = rng.normal(0, 0.02, (shops, 72)).cumsum(axis=1).ravel() + rng.normal(0, 0.05, len(shop))
        sales = np.exp(9 + 0.004 * month + 0.2 * np.sin(month * np.pi / 6) + shocks).round()
        days = (np.datetime64("2021-01") + month.astype("m8[M]")).astype("M8[D]")
        _save(pd.DataFrame({"shop": shop, "day": days, "sales": sales}), name)

    return _once(f"monthly-{shops}.parquet", write)


def panel(rows: int, is_hard: bool) -> str:
    """Workers at firms over ten years. Where it is hard, each year's firm is next door to the last."""

    def write(name: str) -> None:
        rng = np.random.default_rng(3)
        workers, firms = rows // YEARS, rows // 230
        worker, year = np.repeat(np.arange(workers), YEARS), np.tile(np.arange(YEARS), workers)
        firm = (worker * YEARS + year) % firms if is_hard else rng.integers(0, firms, rows)
        frame = pd.DataFrame({f"x{j}": rng.standard_normal(rows) for j in (1, 2, 3)})
        pay = frame.x1 + 0.4 * frame.x2 - 0.3 * frame.x3 + rng.standard_normal(rows)
        pay += rng.standard_normal(workers)[worker] + rng.standard_normal(firms)[firm] + 0.1 * year
        _save(frame.assign(y=pay, worker=worker, firm=firm, year=year), name)

    return _once(f"panel-{rows}-{'hard' if is_hard else 'easy'}.parquet", write)


def rollout(rows: int) -> str:
    """Stores over ten years. Three in four adopt a treatment, in six waves, and its effect then grows."""

    def write(name: str) -> None:
        rng = np.random.default_rng(4)
        store, year = np.divmod(np.arange(rows), YEARS)
        since = year - rng.choice([3, 4, 5, 6, 7, 8, YEARS, YEARS], rows // YEARS)[store]
        treated, x = (since >= 0).astype(int), rng.standard_normal(rows)
        y = treated * (1 + 0.3 * since) + 0.5 * x + 0.1 * year + rng.standard_normal(rows)
        y += rng.standard_normal(rows // YEARS)[store]
        _save(pd.DataFrame({"store": store, "year": 2010 + year, "treated": treated, "x": x, "y": y}), name)

    return _once(f"rollout-{rows}.parquet", write)


def amounts(is_spelt: bool) -> str:
    """500,000 amounts and times: as $1,234.50 and 01/31/2026 06:05:00 PM, or as a program writes them."""

    def write(name: str) -> None:
        rng = np.random.default_rng(0)
        pairs, seconds = rng.lognormal(7, 1.5, (500_000, 2)), rng.integers(1.6e9, 1.8e9, 500_000)
        money, moment = ('"${:,.2f}"', "{:%m/%d/%Y %I:%M:%S %p}") if is_spelt else ("{:.2f}", "{}")
        row = f"{money},{money},{moment}\n".format
        lines = (row(*pair, at) for pair, at in zip(pairs, seconds.astype("M8[s]").tolist(), strict=True))
        Path(name).write_text("y,x,at\n" + "".join(lines))

    return _once("spelt.csv" if is_spelt else "clean.csv", write)
