"""The libraries that the editor does without, and that the other pages import when they first need them.

Python makes a thread wait for a module that another is importing, but only at an `import`. Plotly, Arrow and Streamlit
look for pandas in `sys.modules`, and would find it half made. So all are imported, by one thread, before such a page.
"""

import threading
from importlib import import_module

LATE = (
    "pandas",
    "pyarrow.compute",
    "scipy.linalg",
    "scipy.optimize",
    "scipy.sparse",
    "scipy.special",
    "networkx",
    "plotly.graph_objects",
    "plotly.io.json",
    "defusedxml.ElementTree",
    "pyreadstat",
    "python_calamine",
    "xlsxwriter",
)
IMPORTING = threading.Lock()  # also held while Numba first compiles, for it imports parts of SciPy

_are_loaded = threading.Event()


def load() -> None:
    if _are_loaded.is_set():
        return
    with IMPORTING:
        for name in LATE:
            import_module(name)
        import_module("plotly.graph_objects").Figure().to_json()  # it fills its shared tables with the first figure
        _are_loaded.set()
