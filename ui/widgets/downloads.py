"""The one way for a page to hand a table to the user."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.core.arrays import digest_of
from engine.formats.tables.writing import Columns, csv_bytes, file_stem, fits_workbook, workbook_bytes

_WORKBOOK = "Excel workbook", "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_CSV = "CSV file", "csv", "text/csv"


def _key_of(name: str) -> str:
    return digest_of([name]).hex()[:10]


def download_table(label: str, name: str, columns: Columns | Callable[[], Columns]) -> None:
    """A button that offers `name`.xlsx and `name`.csv. No two on a page may have the same name.

    A file is only made when it is asked for. So are `columns`, if they come from a function, and then they must fit a
    workbook.
    """
    kinds = {_WORKBOOK: workbook_bytes} if callable(columns) or fits_workbook(columns) else {}

    def maker(write: Callable[[Columns], bytes]) -> Callable[[], bytes]:
        return lambda: write(columns() if callable(columns) else columns)

    with st.popover(label, icon=":material/download:"):
        for (words, suffix, kind), write in {**kinds, _CSV: csv_bytes}.items():
            file_name, key = f"{file_stem(name)}.{suffix}", f"download.{_key_of(name)}.{suffix}"
            st.download_button(words, maker(write), file_name, kind, key=key, on_click="ignore", width="stretch")


def downloadable(name: str, columns: Callable[[], Columns]) -> DeltaGenerator:
    """A place for a table, beside which app.css puts that button as a small icon."""
    frame = st.container(key=f"downloadable-{_key_of(name)}", gap=None)
    place = frame.container()
    with frame:
        download_table("Download this table", name, columns)
    return place
