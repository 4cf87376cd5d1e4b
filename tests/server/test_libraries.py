"""No page meets a library that another thread has half imported."""

import ast
import subprocess
import sys

from server import libraries
from server.command_line import ROOT

# One thread stops halfway through importing pandas. A lesson that starts then draws its chart.
RACE = """
import sys, threading, time
from server import admission_queue

halfway = threading.Event()

class Slow:
    def find_spec(self, name, *_):
        if name == "pandas.core.api":
            halfway.set()
            time.sleep(1)

def first_page():
    with admission_queue.admit_page():
        import pandas

sys.meta_path.insert(0, Slow())
threading.Thread(target=first_page).start()
assert halfway.wait(60)
with admission_queue.admit_page():
    import plotly.graph_objects as go
    import numpy as np
    print(len(go.Figure(go.Bar(y=np.arange(3))).data))
"""


def run(code):
    return subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)


def test_a_lesson_waits_for_pandas():
    ended = run(RACE)
    assert (ended.stdout, ended.stderr) == ("1\n", "")


def imports():
    for path in (path for folder in ("engine", "session", "ui", "pages") for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


def test_no_page_imports_a_library_that_is_not_loaded_before_it():
    own = {"engine", "session", "server", "ui", "pages", *sys.stdlib_module_names}
    used = {name for name in imports() if name.partition(".")[0] not in own}
    loaded = run("import sys; from server import libraries, startup; libraries.load(); print(*sys.modules)")
    late = {name for name in used - set(loaded.stdout.split()) if not name.startswith(("streamlit", "numpy.typing"))}
    assert late == set(), f"Add these to {libraries.__name__}.LATE"
