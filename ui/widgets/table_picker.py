"""The one way for a page to get a table: a sample, an upload or pasted cells."""

import secrets
import zlib
from collections.abc import Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine import Dataset
from engine.core.phrases import quoted
from session import samples
from session.linked_settings import LinkedSettings
from session.settings import Upload
from ui.state import current_tab, saved_settings
from ui.state.shelf import shelf
from ui.widgets import text
from ui.widgets.callbacks import with_value
from ui.widgets.table_receipt import read_with_receipt

NO_TABLE = "Choose a table on the left: one row per case, with the column names in the first row."

_MOST_SAVED_BYTES = 2_000_000  # compressed; a larger upload stays on the server
_LATEST = "latest upload"
_UNSAVED = "unsaved uploads"  # by token. No lesson's key, so that they outlast a link's settings


def choose_sample(key: str, file: str) -> None:
    """Make the picker `key` show a sample when it next appears, unless it has the user's own table."""
    saved_settings.keep(f"{key}.sample", file)


def pick_table(key: str, sample_files: Sequence[str] = ()) -> Dataset | None:
    """Draw the picker, and return its table. It starts on the first of `sample_files` (by default, all samples)."""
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
    return read_with_receipt(key, name, content)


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
    def take(file: UploadedFile | None) -> None:
        _use(key, *((file.name, file.getvalue()) if file else ("", b"")))

    # A link's settings get a new widget, or the browser would put the user's file in place of the link's.
    widget = st.session_state.setdefault(f"{key}.uploader", f"{key}.uploader.{secrets.token_hex(4)}")
    file = st.file_uploader("Table file", key=widget, on_change=with_value(widget, take), label_visibility="collapsed")
    name, content = _held_upload(key)
    latest = st.session_state.get(_LATEST, ("", b""))
    if name and not file:
        may_be_a_links = LinkedSettings(current_tab.settings(), key.partition(".")[0]).is_on_show
        text.note(f"Using “{name}”." if may_be_a_links else f"Using “{name}”, which you uploaded earlier.")
    elif not name:
        st.caption("CSV or other text, Excel, OpenDocument, SPSS (.sav), Stata (.dta), Weka, Orange or Netica.")
    if latest[0] and not file and latest != (name, content):
        label = text.plain(f"Use “{latest[0]}”, which you uploaded last")
        st.button(label, key=f"{key}.latest", on_click=_use, args=(key, *latest))
    return name, content


def _use(key: str, name: str, content: bytes) -> None:
    packed = zlib.compress(content, 1) if len(content) < 20 * _MOST_SAVED_BYTES else b""
    unsaved = shelf().setdefault(_UNSAVED, {})
    unsaved.pop(saved_settings.recall(f"{key}.upload", Upload, Upload()).token, None)
    if 0 < len(packed) <= _MOST_SAVED_BYTES:
        upload = Upload(name, packed)
    else:
        upload = Upload(name, token=secrets.token_hex(8))
        unsaved[upload.token] = content
    saved_settings.keep(f"{key}.upload", upload)
    st.session_state[f"{key}.file"] = st.session_state[_LATEST] = name, content


def _held_upload(key: str) -> tuple[str, bytes]:
    if not saved_settings.has(f"{key}.upload"):
        return "", b""
    if f"{key}.file" not in st.session_state:
        upload = saved_settings.recall(f"{key}.upload", Upload, Upload())
        if upload.packed:
            content = zlib.decompressobj().decompress(upload.packed, 20 * _MOST_SAVED_BYTES)
        elif (content := shelf().get(_UNSAVED, {}).get(upload.token)) is None:
            _ask_again(upload)
            return "", b""
        st.session_state[f"{key}.file"] = upload.name, content
    held: tuple[str, bytes] = st.session_state[f"{key}.file"]
    return held


def _ask_again(upload: Upload) -> None:
    name = text.plain(quoted(upload.name))
    if upload.is_left_behind:
        st.warning(f"The sender's table, {name}, was too large for the link. Ask them for it, and upload it here.")
    elif upload.name:
        st.warning(f"{name} was too large for the browser to keep. Upload it again.")
