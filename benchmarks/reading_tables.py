"""Tables learnt from a long CSV, beside pyAgrum; splitting it, beside pyarrow and csv; and the memory that takes.

Run: python -m benchmarks.reading_tables [rows]
"""

import csv
import multiprocessing
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

import engine
from benchmarks.peers import standard_network, to_pyagrum
from engine.editing.reconciling import reconcile
from engine.formats.tables.delimited import read_grid
from engine.formats.tables.grid import Block, Cells, Grid, blocks_of
from engine.inference.sampling import sample_states
from session.columns.editor import ColumnEditor, Columns

REPEATS = 3


def write_cases(network: engine.Network, rows: int, path: Path) -> None:
    drawn = sample_states(network, rows, np.random.default_rng(0))
    table = pa.table({name: pa.array(network.states(name)).take(codes) for name, codes in drawn.items()})
    with path.open("wb") as file:
        file.write(f"{','.join(network.names)}\n".encode())
        pyarrow.csv.write_csv(table, file, pyarrow.csv.WriteOptions(include_header=False, quoting_style="none"))


def write_measurements(rows: int, columns: int, path: Path) -> None:
    """Numbers such as 41.592653, nearly all different."""
    random = np.random.default_rng(0)
    with path.open("wb") as file:
        file.write(f"{','.join(f'x{column}' for column in range(columns))}\n".encode())
        for start in range(0, rows, 50_000):
            letters = random.integers(ord("0"), ord("9") + 1, (min(50_000, rows - start), columns, 10), dtype=np.uint8)
            letters[:, :, 2], letters[:, :, 9], letters[:, -1, 9] = b".,\n"
            file.write(letters.tobytes())


def write_mixed(rows: int, path: Path) -> None:
    """An identifier, and 14 columns of words, 9 of whole numbers and 6 of decimals, with 3% of their cells blank."""
    random, words = np.random.default_rng(0), pa.array(["yes", "no", "maybe", "Strongly agree", "North", "South"])

    def with_blanks(cells: Any) -> Any:
        return pa.array(cells, mask=random.random(rows) < 0.03)

    columns = [pa.array(f"P{number}" for number in random.permutation(rows) + 10**6)]
    columns += [words.take(with_blanks(random.integers(2 + at % 5, size=rows))) for at in range(14)]
    columns += [with_blanks(random.integers((5, 100)[at % 2], size=rows)) for at in range(9)]
    columns += [with_blanks(random.normal(500, 150, rows).round((1, 2, 4)[at % 3])) for at in range(6)]
    table = pa.table(columns, names=[f"x{at}" for at in range(len(columns))])
    pyarrow.csv.write_csv(table, path, pyarrow.csv.WriteOptions(quoting_style="none"))


def ours(network: engine.Network, path: Path) -> engine.Network:
    return engine.learn_parameters(network, engine.read_table(path)).network


def theirs(model: Any, path: Path) -> Any:
    import pyagrum  # noqa: PLC0415 - kept out of the process whose memory is measured

    learner = pyagrum.BNLearner(str(path), model)
    learner.useSmoothingPrior(1)
    return learner.learnParameters(model.dag())


def largest_difference(network: engine.Network, model: Any) -> float:
    return max(
        float(np.abs(model.cpt(name).reorganize([*network.factor(name).names][::-1]).toarray() - table).max())
        for name, table in ((name, network.table(name)) for name in network.names)
    )


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds by the clock, and of processor time."""
    clock, processor = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - clock, time.process_time() - processor


def split_by_us(path: Path) -> Grid:
    with path.open(encoding="utf-8") as text:
        return read_grid(text, path.stat().st_size, path.name, ",")[0]


def split_by_arrow(path: Path, width: int) -> Grid:
    """Straight from the file, with no check of its text, into coded columns; in blocks of the size that suits it."""

    def blocks() -> Iterator[Block]:
        names, line = list(map(str, range(width))), 1
        types = dict.fromkeys(names, pa.dictionary(pa.int32(), pa.string()))
        reading = pyarrow.csv.ReadOptions(column_names=names, block_size=2**22)
        converting = pyarrow.csv.ConvertOptions(column_types=types, check_utf8=False)
        for batch in pyarrow.csv.open_csv(path, reading, convert_options=converting):
            columns = [Cells.narrowed(column.dictionary, np.asarray(column.indices)) for column in batch.columns]
            yield Block(
                columns, np.arange(line, line + len(batch), dtype=np.int32), np.full(len(batch), width, np.int32)
            )
            line += len(batch)

    return Grid.of(blocks())


def split_by_csv(path: Path) -> Grid:
    with path.open(encoding="utf-8") as text:
        return Grid.of(blocks_of(enumerate(csv.reader(text), 1)))


def show_beside_libraries(path: Path, rows: int, width: int) -> None:
    """Why engine/formats/tables/kernels.py exists."""
    texts = pa.array(np.random.default_rng(0).integers(10**8, size=rows)).cast(pa.string())
    jobs: dict[str, Callable[[], object]] = {
        "Splitting the cases: Beliefboard": lambda: split_by_us(path),
        "Splitting the cases: pyarrow.csv": lambda: split_by_arrow(path, width),
        "Splitting the cases: csv": lambda: split_by_csv(path),
        "Numbering a column of different texts: Beliefboard": lambda: Cells.of(texts),
        "Numbering a column of different texts: pyarrow": texts.dictionary_encode,
    }
    own, other = split_by_us(path), split_by_arrow(path, width)
    if own.rows(some := np.arange(0, rows, 997)) != other.rows(some):
        raise SystemExit("pyarrow.csv reads other cells than Beliefboard.")
    best = np.min([list(map(timed, jobs.values())) for _ in range(REPEATS)], axis=0)
    print(f"\n| {rows:,} rows, best of {REPEATS} | Clock time, s | Processor time, s |\n|---|---|---|")
    for title, (clock, processor) in zip(jobs, best, strict=True):
        print(f"| {title} | {clock:.2f} | {processor:.2f} |")


def to_the_editor(path: Path) -> None:
    read = reconcile(engine.Document(), engine.read_table(path))
    ColumnEditor().view(Columns(lambda: read, print, "learning"))


def peak_megabytes(path: Path) -> float:
    """Of a whole process that has done nothing else. Linux only."""
    to_the_editor(path)
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def main(rows: int = 1_000_000) -> None:
    network = standard_network("alarm")
    model = to_pyagrum(network)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "alarm.csv"
        write_cases(network, rows, path)
        if not (gap := largest_difference(ours(network, path), theirs(model, path))) < 1e-9:
            raise SystemExit(f"pyAgrum differs from Beliefboard by {gap}.")
        runs = [(timed(lambda: ours(network, path)), timed(lambda: theirs(model, path))) for _ in range(REPEATS)]
        print(f"| Tables from {rows:,} cases of alarm, best of {REPEATS} | Beliefboard | pyAgrum | Times faster |")
        print("|---|---|---|---|")
        for kind, (own, peer) in zip(("Clock", "Processor"), np.min(runs, axis=0).T, strict=True):
            print(f"| {kind} time, s | {own:.2f} | {peer:.2f} | {peer / own:.1f} |")
        show_beside_libraries(path, rows, len(network))
        if sys.platform == "linux":
            write_measurements(rows, len(network), measurements := Path(folder) / "measurements.csv")
            write_mixed(rows, mixed := Path(folder) / "mixed.csv")
            print(
                f"\n| To the column editor, {rows:,} rows | File, MB | Clock time, s | Processor time, s | Peak, MB |"
            )
            print("|---|---|---|---|---|")
            files = {
                "37 columns of alarm's states": path,
                "30 of words, numbers and blanks, with an identifier": mixed,
                "37 of six decimals, nearly all different": measurements,
            }
            for title, file in files.items():
                clock, processor = timed(partial(to_the_editor, file))
                with multiprocessing.get_context("spawn").Pool(1) as pool:
                    peak = pool.apply(peak_megabytes, (file,))
                print(f"| {title} | {file.stat().st_size / 1e6:,.0f} | {clock:.2f} | {processor:.2f} | {peak:,.0f} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
