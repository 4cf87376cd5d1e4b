"""start.py, and an installation that the user cannot write to."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import start
from server import command_line

SLOW_TO_STOP = """
import time
try:
    print("up", flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(0.5)
    print("done")
"""


def run(code):
    return subprocess.run([sys.executable, "-c", code], cwd=start.ROOT, capture_output=True, text=True)


def test_an_old_python_is_told_before_anything_of_ours_is_imported():
    ended = run(
        "import runpy, sys, venv, subprocess; sys.version_info = (3, 9, 0); sys.modules['server'] = None;"
        "runpy.run_path('start.py', run_name='__main__')"
    )
    assert (ended.returncode, ended.stderr.partition(" Get")[0]) == (
        1,
        "Beliefboard needs Python 3.11 or later, and this is 3.9.",
    )


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy in which installing only records pip's command."""
    (root := tmp_path / "checkout").mkdir()
    shutil.copy(start.ROOT / "requirements.txt", root)
    commands = []

    def pip(command):
        commands.append(command)
        Path(command[0]).parent.mkdir(parents=True)
        Path(command[0]).touch()
        return 0

    for name in ("XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "user"))
    monkeypatch.setattr(start, "ROOT", root)
    monkeypatch.setattr(start.venv, "create", lambda *_, **__: None)
    monkeypatch.setattr(start.subprocess, "call", pip)
    return commands


def test_it_installs_once_and_prefers_what_needs_no_compiler(checkout):
    assert start.python_with("requirements.txt") == start.python_with("requirements.txt")
    [command] = checkout
    assert "--prefer-binary" in command
    assert Path(command[0]).is_relative_to(start.ROOT / ".venv")


@pytest.mark.usefixtures("checkout")
def test_a_checkout_that_cannot_be_written_installs_into_the_users_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(start, "is_writable", lambda _: False)
    assert start.python_with("requirements.txt").is_relative_to(tmp_path / "user/beliefboard")


@pytest.mark.parametrize("has_home", [True, False])
def test_compiled_code_finds_a_place_outside_such_an_installation(monkeypatch, tmp_path, has_home):
    home = tmp_path / "home"
    if not has_home:
        home.touch()  # nobody, not even root, can make a folder inside a file
    monkeypatch.setattr(os, "environ", {"XDG_CACHE_HOME": str(home), "LOCALAPPDATA": str(home)})
    monkeypatch.setattr(command_line, "ROOT", tmp_path / "absent")
    command_line._place_compiled_code()
    folder = Path(os.environ["NUMBA_CACHE_DIR"])
    assert (folder.is_dir(), folder.is_relative_to(home)) == (True, has_home)


@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl+C as a signal to a group of processes")
def test_on_windows_ctrl_c_lets_the_server_finish_and_shows_no_traceback():
    code = f"import start, sys; start.IS_WINDOWS = True; start.run(sys.executable, '-c', {SLOW_TO_STOP!r})"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code], cwd=start.ROOT, start_new_session=True, **pipes) as process:
        assert process.stdout.readline() == "up\n"
        os.killpg(process.pid, signal.SIGINT)
        assert (*process.communicate(), process.returncode) == ("done\n", "", 0)


def test_every_requirement_has_both_bounds():
    for line in (start.ROOT / "requirements.txt").read_text().splitlines():
        requirement = line.partition("#")[0]
        assert not requirement or (">=" in requirement and ",<" in requirement), line
