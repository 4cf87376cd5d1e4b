"""A class on one server: python -m benchmarks.classroom [--students 60] [--seconds 300] [--learners 1]

It starts its own server on loopback, and stops it. Each student clicks a state of alarm every 2 seconds, whether or
not the last click has been answered; half have a node selected, so that "Why?" is worked out too. Meanwhile each
learner runs EM again and again.
"""

import argparse
import asyncio
import base64
import json
import random
import socket
import subprocess
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import psutil
from streamlit.proto.WidgetStates_pb2 import WidgetState

import engine
from benchmarks.simulated_browser import Tab, open_tab
from engine.analysis.simulation import simulate
from engine.editing.finding_edits import ToggleState
from engine.formats.native import saved_file
from engine.formats.tables.writing import csv_bytes
from session import samples
from session.protocol.mail import Stored
from session.protocol.table_commands import Inspect

SECONDS_BETWEEN_CLICKS = 2
MOST_FINDINGS = 6
EM_CASES = 20_000  # with a fifth of the cells blank, and one node hidden
TARGET_SECONDS = 0.3  # for 95% of clicks
LEVEL = 0.02  # memory is level if the last fifth of the run is no further than this above the fifth before

ALARM = samples.open_network("alarm.beliefboard.json")
TREE = engine.JunctionTree(ALARM.network)


@dataclass
class Tally:
    clicks: int = 0
    lost: int = 0  # unanswered, or answered with other findings or beliefs than the clicks should give
    resends: int = 0
    waits: list[float] = field(default_factory=list)
    fits: int = 0
    megabytes: list[float] = field(default_factory=list)  # the server's resident memory, once a second
    cpu_seconds: float = 0.0


async def click(tab: Tab, seed: int, end: float, tally: Tally) -> None:
    chance, findings = random.Random(seed), dict[str, str]()
    case = {name: str(cells[0]) for name, cells in simulate(ALARM.network, 1, seed=seed).columns.items()}
    due = time.monotonic() + chance.uniform(0, SECONDS_BETWEEN_CLICKS)
    while due < end:
        await asyncio.sleep(due - time.monotonic())
        tally.lost += not (tab.pending or shows(tab, findings))
        name = chance.choice(list(findings if len(findings) == MOST_FINDINGS else case))
        if findings.pop(name, None) is None:
            findings[name] = case[name]
        await tab.send(ToggleState(name, case[name]))
        tally.clicks += 1
        due += SECONDS_BETWEEN_CLICKS
    with suppress(TimeoutError):
        await tab.settle()
    tally.lost += len(tab.pending) or not shows(tab, findings)
    tally.resends += tab.resends
    tally.waits += tab.waits


def shows(tab: Tab, findings: dict[str, str]) -> bool:
    shown = [value for name in ALARM.network.names if (belief := tab.beliefs[name]) for value in belief.values]
    observed = {name for name, _ in tab.values["status"].findings}
    return observed == set(findings) and np.allclose(shown, TREE.query(findings).flat, rtol=0, atol=0.00051)


async def learn(tab: Tab, tally: Tally) -> None:
    """Until it is cancelled."""
    await tab.until(lambda: "Learn the tables" in tab.widgets)
    while True:
        tab.prose = []
        seed = WidgetState(id=tab.widgets["Random seed"], string_value=str(tally.fits + 1))
        await tab.rerun(seed, WidgetState(id=tab.widgets["Learn the tables"], trigger_value=True))
        await tab.until(lambda: any("log-likelihood" in line for line in tab.prose), seconds=3_600)
        tally.fits += 1


def kept_table() -> dict[str, str]:
    """The Learn page's settings after an upload."""
    columns = simulate(ALARM.network, EM_CASES, blank_share=0.2, hidden=["LVFAILURE"]).columns
    upload = {"name": "cases.csv", "packed": base64.b64encode(zlib.compress(csv_bytes(columns))).decode()}
    return {"learn.source": json.dumps("Upload"), "learn.upload": json.dumps(upload)}


async def measure_memory(server: psutil.Process, tally: Tally) -> None:
    while True:
        tally.megabytes.append(server.memory_info().rss / 1e6)
        await asyncio.sleep(1)


async def hold_class(port: int, server: psutil.Process, students: int, learners: int, seconds: float) -> Tally:
    tally, stored = Tally(), Stored(text=saved_file.write(ALARM).decode())
    async with asyncio.timeout(seconds + 300), AsyncExitStack() as stack:
        learning = [
            await stack.enter_async_context(open_tab(port, Stored(text=stored.text, kept=kept_table()), "learn"))
            for _ in range(learners)
        ]
        start = time.monotonic()
        tabs = await asyncio.gather(*(stack.enter_async_context(open_tab(port, stored)) for _ in range(students)))
        print(f"{students} students joined at once, in {time.monotonic() - start:.1f} s.", flush=True)
        for seed, tab in enumerate(tabs[::2]):
            await tab.send(Inspect(random.Random(seed).choice(ALARM.network.names)))
            await tab.settle()
            tab.waits.clear()
        chores = [*map(asyncio.create_task, [measure_memory(server, tally), *(learn(t, tally) for t in learning)])]
        end, spent = time.monotonic() + seconds, sum(server.cpu_times()[:2])
        await asyncio.gather(*(click(tab, seed, end, tally) for seed, tab in enumerate(tabs)))
        tally.cpu_seconds = sum(server.cpu_times()[:2]) - spent
        for chore in chores:
            if not chore.cancel():
                chore.result()  # raises whatever stopped it early
    return tally


@contextmanager
def classroom_server(port: int) -> Iterator[psutil.Process]:
    command_line = Path(__file__).parents[1] / "server/command_line.py"
    options = ["--classroom", "--address", "127.0.0.1", "--port", str(port), "--no-browser"]
    with subprocess.Popen([sys.executable, command_line, *options], stdout=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + 120
            server = psutil.Process(process.pid)
            while not any(entry.status == psutil.CONN_LISTEN for entry in server.net_connections()):
                if process.poll() is not None or time.monotonic() > deadline:
                    sys.exit("The server did not start.")
                time.sleep(0.2)
            yield server
        finally:
            process.kill()


def report(tally: Tally, seconds: float, learners: int) -> bool:
    """Print the figures, and say whether they meet the targets."""
    median, slow, slower, slowest = 1000 * np.percentile(tally.waits, [50, 95, 99, 100])
    fifths = [float(np.median(part)) for part in np.array_split(tally.megabytes, 5)]
    print(f"{tally.clicks:,} clicks: {tally.lost} lost, {tally.resends} sent again. {tally.fits} runs of EM finished.")
    print(f"Answered in {median:.0f} ms at the median; 95% in {slow:.0f}, 99% in {slower:.0f}, all in {slowest:.0f}.")
    print(f"Server memory in each fifth of the run: {', '.join(f'{size:.0f}' for size in fifths)} MB.")
    each = "" if learners else f", or {1000 * tally.cpu_seconds / tally.clicks:.1f} ms a click"
    print(f"Server CPU: {tally.cpu_seconds / seconds:.0%} of one core{each}.")
    targets = {
        "no click lost": not tally.lost,
        f"95% within {1000 * TARGET_SECONDS:.0f} ms": slow <= 1000 * TARGET_SECONDS,
        "memory level": fifths[-1] <= (1 + LEVEL) * fifths[-2],
    }
    if learners:
        targets["EM finished"] = tally.fits > 0
    print("; ".join(f"{name}: {'yes' if is_met else 'NO'}" for name, is_met in targets.items()))
    return all(targets.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=60, choices=range(1, 191), metavar="1..190")
    parser.add_argument("--learners", type=int, default=1, choices=range(11), metavar="0..10")
    parser.add_argument("--seconds", type=int, default=300, choices=range(10, 3_601), metavar="10..3600")
    parser.add_argument("--port", type=int, default=0, help="default: any that is free")
    arguments = parser.parse_args()
    with socket.create_server(("127.0.0.1", arguments.port)) as probe:
        port = probe.getsockname()[1]
    with classroom_server(port) as server:
        tally = asyncio.run(hold_class(port, server, arguments.students, arguments.learners, arguments.seconds))
    sys.exit(not report(tally, arguments.seconds, arguments.learners))


if __name__ == "__main__":
    main()
