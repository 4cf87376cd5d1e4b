"""The one way for a page to hand a table to the user."""

import re

import streamlit as st

from engine.formats.tables.writing import Columns, csv_bytes, fits_workbook, workbook_bytes

_WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def download_table(key: str, label: str, name: str, columns: Columns) -> None:
    """A button that offers `name`.xlsx and `name`.csv. A file is only made when it is asked for."""
    stem = re.sub(r'[\\/:*?"<>|\x00-\x1f]+', " ", name).strip(" .")[:100] or "table"
    with st.popover(label, icon=":material/download:"):
        if fits_workbook(columns):
            st.download_button(
                "Excel workbook",
                lambda: workbook_bytes(columns),
                f"{stem}.xlsx",
                _WORKBOOK_TYPE,
                key=f"{key}.xlsx",
                on_click="ignore",
                width="stretch",
            )
        st.download_button(
            "CSV file",
            lambda: csv_bytes(columns),
            f"{stem}.csv",
            "text/csv",
            key=f"{key}.csv",
            on_click="ignore",
            width="stretch",
        )
