"""The one way for a page to get a table: a sample, an upload or pasted cells."""

import zlib
from collections.abc import Collection, Sequence

import msgspec
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine import Dataset
from session import samples
from ui.state import saved_settings
from ui.widgets import text
from ui.widgets.callbacks import with_value
from ui.widgets.table_receipt import read_with_receipt

NO_TABLE = "Choose a table on the left: one row per case, with the column names in the first row."

_MOST_SAVED_BYTES = 2_000_000  # compressed; a larger upload lasts until the next reload
_LATEST = "latest upload"


class _Upload(msgspec.Struct, frozen=True):
    name: str = ""
    packed: bytes = b""  # zlib; empty when it was too large to save


def choose_sample(key: str, file: str) -> None:
    """Make the picker `key` show a sample when it next appears, unless it has the user's own table."""
    saved_settings.keep(f"{key}.sample", file)


def pick_table(key: str, sample_files: Sequence[str] = (), node_names: Collection[str] = ()) -> Dataset | None:
    """Draw the picker, and return its table. It starts on the first of `sample_files` (by default, all samples).

    A column named like a count weights the rows, unless it is also named like one of `node_names`.
    """
    offered = {sample.file: sample for sample in samples.INDEX.tables}
    files = list(sample_files or offered)
    source = saved_settings.widget(
        st.segmented_control,
        "Table",
        f"{key}.source",
        "Sample",
        options=["Sample", "Upload", "Paste"],
        required=True,
        label_visibility="collapsed",
        width="stretch",
    )
    if source == "Sample":
        file = saved_settings.widget(
            st.selectbox,
            "Sample table",
            f"{key}.sample",
            files[0],
            options=files,
            format_func=lambda file: offered[file].title,
            label_visibility="collapsed",
        )
        text.note(f"{offered[file].story} {offered[file].source}")
        name, content = file, samples.table_path(file).read_bytes()
    elif source == "Upload":
        name, content = _uploaded(key)
    else:
        name, content = "the pasted cells", _pasted(key).encode()
    if not name or (source == "Paste" and not content.strip()):
        return None
    return read_with_receipt(key, name, content, node_names, is_sample=source == "Sample")


def _pasted(key: str) -> str:
    hint = "Paste cells from a spreadsheet, with the column names in the first row. Then click outside this box."
    return saved_settings.widget(
        st.text_area,
        "Pasted cells",
        f"{key}.pasted",
        "",
        placeholder=hint,
        height=130,
        label_visibility="collapsed",
    )


def _uploaded(key: str) -> tuple[str, bytes]:
    def use(name: str, content: bytes) -> None:
        packed = zlib.compress(content, 1) if len(content) < 20 * _MOST_SAVED_BYTES else b""
        saved_settings.keep(f"{key}.upload", _Upload(name, packed if len(packed) <= _MOST_SAVED_BYTES else b""))
        st.session_state[f"{key}.file"] = st.session_state[_LATEST] = name, content

    def take(file: UploadedFile | None) -> None:
        use(*((file.name, file.getvalue()) if file else ("", b"")))

    widget = f"{key}.uploader"
    file = st.file_uploader("Table file", key=widget, on_change=with_value(widget, take), label_visibility="collapsed")
    name, content = _held_upload(key)
    latest = st.session_state.get(_LATEST, ("", b""))
    if name and not file:
        text.note(f"Using “{name}”, which you uploaded earlier.")
    elif not name:
        st.caption("CSV or other text, Excel (.xlsx, .xls), OpenDocument (.ods), Weka (.arff) or Netica (.cas).")
    if latest[0] and not file and latest != (name, content):
        st.button(text.plain(f"Use “{latest[0]}” from the other page"), key=f"{key}.latest", on_click=use, args=latest)
    return name, content


def _held_upload(key: str) -> tuple[str, bytes]:
    if not saved_settings.has(f"{key}.upload"):
        return "", b""
    if f"{key}.file" not in st.session_state:
        earlier = saved_settings.recall(f"{key}.upload", _Upload, _Upload())
        if not earlier.packed:
            if earlier.name:
                text.note(f"“{earlier.name}” was too large for the browser to keep. Upload it again.")
            return "", b""
        st.session_state[f"{key}.file"] = (
            earlier.name,
            zlib.decompressobj().decompress(earlier.packed, 20 * _MOST_SAVED_BYTES),
        )
    held: tuple[str, bytes] = st.session_state[f"{key}.file"]
    return held
