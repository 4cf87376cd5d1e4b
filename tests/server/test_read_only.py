"""The command line, in an installation that the user cannot write to."""

import os
import subprocess
import sys
from pathlib import Path

from server.command_line import ROOT
from tests.browser.server import free_port

# Root may write anywhere, so the refusal is made up. In place of serving, it asks Numba where its cache is.
START = """
from server import command_line, folders
from streamlit.web import cli

def report(_):
    import numba
    print(numba.config.CACHE_DIR)

folders.is_writable, cli.main, command_line._announce = lambda _: False, report, lambda *_: None
command_line.main()
"""


def test_numba_keeps_its_cache_in_the_users_folder(tmp_path):
    environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path), "LOCALAPPDATA": str(tmp_path)}
    environment.pop("NUMBA_CACHE_DIR", None)
    command = [sys.executable, "-c", START, "--port", str(free_port())]
    ended = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=60)
    assert (Path(ended.stdout.strip()), ended.stderr) == (tmp_path / "beliefboard" / "numba", "")
