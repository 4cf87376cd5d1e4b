"""The ways to start."""

import os
import signal
import socket
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.editor import Editor
from tests.browser.server import ROOT, Server


def launch(*arguments):
    return subprocess.run(
        [sys.executable, ROOT / "server/command_line.py", *arguments], capture_output=True, text=True, timeout=60
    )


def test_the_wheel_runs_from_any_folder(new_context, tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    venv.create(tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", scripts / "python", "install", "--quiet", "--no-deps", "--no-index"]
    subprocess.run([*pip, *tmp_path.glob("*.whl")], check=True)
    # The dependencies come from this environment, so that the test needs no network.
    [packages] = (tmp_path / "env").glob("**/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    with Server(tmp_path / "log", command=[scripts / "beliefboard"], cwd=tmp_path) as server:
        page = new_context().new_page()
        page.goto(f"{server.url}/samples")
        page.locator(".st-key-open-sprinkler button").click(timeout=90_000)
        editor = Editor(page)
        editor.state("Wet grass", "yes").click()
        editor.expect_belief("Rain", "yes", "70.8%")
    assert "usage statistics" not in server.log.read_text().lower()


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="reads Linux's table of sockets")
def test_it_listens_on_loopback_only(server):
    tables = [Path("/proc/net", name) for name in ("tcp", "tcp6")]
    rows = [line.split() for table in tables if table.exists() for line in table.read_text().splitlines()[1:]]
    listening = {row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{server.port:04X}")}
    assert listening == {f"0100007F:{server.port:04X}"}


def test_a_missing_file_and_a_busy_port_get_plain_messages():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        assert f"Port {port} is not free" in launch("--port", port).stderr
    refusal = launch("nowhere.bif", "--port", port)
    assert (refusal.returncode, refusal.stderr.startswith("Could not read “nowhere.bif”")) == (1, True)


@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl+C as a signal")
def test_ctrl_c_stops_it_without_a_complaint(tmp_path):
    with Server(tmp_path / "log") as server:
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 130
    assert not any(word in server.log.read_text() for word in ("Traceback", "Aborted", "Error"))


def test_every_sample_opens_laid_out(editor):
    for name, count in [("dog", 5), ("hidden-node", 4), ("burglar-alarm", 5), ("monty-hall", 3), ("alarm", 37)]:
        editor.go_to("Samples")
        editor.page.locator(f".st-key-open-{name} button").click()
        expect(editor.nodes).to_have_count(count)
        assert editor.settle().overlaps() == 0
        assert "Source:" in editor.cell("Network description").input_value()
