"""A session needs no Streamlit, pandas or SciPy. The test runs this module in a process that cannot import them."""

import base64
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from engine.formats.native import saved_file
from engine.formats.networks.files import EXPORTS
from session import samples
from tests.session.tab import Tab

ABSENT = ("streamlit", "pandas", "scipy", "pyarrow", "plotly")
ROOT = Path(__file__).parents[2]
LEARNT = ROOT / "tests" / "releases" / "version_1" / "lambs.beliefboard.json"


def test_a_session_runs_without_them():
    code = (
        f"import runpy, sys; sys.modules.update(dict.fromkeys({ABSENT}));"
        "runpy.run_module('tests.session.test_without_libraries', run_name='__main__')"
    )
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=False)
    assert (run.stderr, run.stdout) == ("", "Done\n")


def open_file(tab, path):
    tab.send("OpenFile", name=path.name, content=base64.b64encode(path.read_bytes()).decode())


def edit_a_sample(tab):
    open_file(tab, samples.FOLDER / "networks" / samples.FIRST_NETWORK)
    sample = tab.document
    tab.send("AddNode", name="Cough", position=[0, 0], avoid_others=True)
    tab.send("AddArc", parent="Smoker", child="Cough")
    tab.send("SetCell", node="Cough", given={"Smoker": "yes"}, state="yes", text="80%")
    tab.send("ToggleState", node="Smoker", state="yes")
    assert tab.sections["beliefs"]["Cough"]["texts"] == ["80.0%", "20.0%"]
    tab.send("Inspect", node="Cough")
    assert tab.values["nodePanel"]["why"]["title"] == "Why 80.0%?"
    tab.send("MakeNoisy", node="Cough")
    tab.send("ReverseArc", parent="Smoker", child="Cough")
    tab.send("Copy", nodes=["Cough"])
    tab.send("Paste")
    tab.send("Delete", nodes=["Smoker"])
    while tab.values["undoing"]["undo"]:
        tab.send("Undo")
    assert tab.document == sample


def inspect_a_learnt_network(tab):
    open_file(tab, LEARNT)
    for name in tab.document.nodes:
        tab.send("Inspect", node=name)
    tab.send("Inspect", node="Season")
    [row] = tab.values["nodePanel"]["table"]["rows"]
    assert float(row["cases"]) == pytest.approx(json.loads(LEARNT.read_bytes())["nodes"][0]["cases"][0], abs=0.5)


def save_export_and_share(tab):
    document = tab.document
    assert saved_file.read(base64.b64decode(tab.send("Download")["download"]["content"])) == document
    assert document.title in tab.send("Download", suffix=".html")["picture"]["page"][0]
    fragment = tab.send("MakeLink", is_lesson=False)["link"]["fragment"]
    for export in [tab.send("Download", suffix=suffix, names_experts=True)["download"] for suffix in EXPORTS]:
        tab.send("OpenFile", name=export["name"], content=export["content"])
        assert set(tab.document.nodes) == set(document.nodes)
    tab.send("OpenLink", fragment=fragment)
    assert saved_file.read(tab.autosaved()) == document


if __name__ == "__main__":
    for library in ABSENT:
        with pytest.raises(ImportError):
            import_module(library)
    own = Tab()
    own.mail(stored={})
    edit_a_sample(own)
    inspect_a_learnt_network(own)
    save_export_and_share(own)
    print("Done")
