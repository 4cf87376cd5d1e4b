"""Read a picked table, say what was decided about it, and let the user overrule that."""

import gc
import zlib
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import streamlit as st

from engine import Dataset, UserError
from engine.core.phrases import counted
from engine.formats.tables.files import SEPARATORS, ReadOptions, examine, sheet_names
from ui.state import saved_settings
from ui.state.shelf import shelf
from ui.widgets import text
from ui.widgets.callbacks import with_value

if TYPE_CHECKING:
    from engine.formats.tables.reader import Read

_LARGE_BYTES = 5_000_000
_PREVIEW_ROWS = 200
_PREVIEW_COLUMNS = 300
_MOST_HEADER_ROWS = 5
_AUTOMATIC = "Automatic"
_MARKS = {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}


@dataclass(frozen=True)
class _Settings:
    table: str = ""  # which table they are for
    options: ReadOptions = ReadOptions()  # noqa: RUF009 - it is frozen
    is_weighted: bool | None = None  # as version 1 stored it; the column editor now settles this


@dataclass(frozen=True)
class _Outcome:
    read: "Read | None"
    problem: str = ""
    sheets: Collection[str] = ()


def read_with_receipt(key: str, name: str, content: bytes) -> Dataset | None:
    first_line = content[:200].partition(b"\n")[0]
    table = f"{name} {zlib.crc32(first_line)}"
    settings = saved_settings.recall(f"{key}.reading", _Settings, _Settings())
    controls = _Controls(key, settings if settings.table == table else _Settings(table))
    outcome = _outcome(key, name, content, controls.settings.options)
    read = outcome.read
    if len(outcome.sheets) > 1:
        controls.option(st.selectbox, "Sheet", "sheet", read and read.sheet, options=list(outcome.sheets))
    if read is None:
        text.error(outcome.problem)
        with st.expander("How the file is read"):
            controls.show(controls.settings.options.header is not False, has_separator=not outcome.sheets)
        return None
    if len(read.spellings) > 1:
        controls.spelling(read.spellings)
    data = read.data.unweighted() if controls.settings.is_weighted is False else read.data
    cases = data.row_count if data.is_survey else data.case_count
    rows = f" in {counted(data.row_count, 'row')}" if cases != data.row_count else ""
    with st.expander(f"{counted(cases, 'case')}{rows}, {counted(len(data.names), 'column')}", key=f"{key}.receipt"):
        _show_details(data, read, controls)
    if notes := read.data.unweighted().notes:
        text.note(" ".join(notes))
    return data


def _outcome(key: str, name: str, content: bytes, options: ReadOptions) -> _Outcome:
    """Each picker holds on to its last table, so that a rerun reads nothing again."""
    outcome: _Outcome
    job, outcome = shelf().get(f"{key}.parsed", (None, None))
    if job != (name, content, options):
        if len(content) > _LARGE_BYTES:
            gc.collect()  # a column and its reading hold each other, so earlier tables would pile up
        with st.spinner("Reading the table…"):
            outcome = _read(name, content, options)
        shelf()[f"{key}.parsed"] = (name, content, options), outcome
    return outcome


def _read(name: str, content: bytes, options: ReadOptions) -> _Outcome:
    if options.encoding and not _suits(content, options.encoding):
        options = replace(options, encoding=None)
    try:
        read = examine(content, name, options)
        return _Outcome(read, sheets=read.sheets)
    except UserError as error:
        try:
            return _Outcome(None, str(error), sheet_names(content, name))
        except UserError:
            return _Outcome(None, str(error))


def _suits(content: bytes, encoding: str) -> bool:
    """Whether a picked spelling still applies. The file may since have been saved again, under the same name."""
    decodable = []
    for candidate in (encoding, "utf-8"):
        with suppress(UnicodeError, LookupError):
            content.decode(candidate)
            decodable.append(candidate)
    return decodable == [encoding] and b"\0" not in content


def _show_details(data: Dataset, read: "Read", controls: "_Controls") -> None:
    cells, reading = st.tabs(["First rows", "Reading"])
    every = data.unweighted()
    shown = replace(every, columns=every.columns[:_PREVIEW_COLUMNS])
    cells.dataframe(shown.take(slice(_PREVIEW_ROWS)).to_frame(), hide_index=True, height=240, placeholder="")
    with reading:
        if read.has_header is None:
            st.caption("This kind of file says itself how it is to be read.")
        else:
            controls.show(read.has_header, has_separator=read.sheet is None)


@dataclass(frozen=True)
class _Controls:
    key: str
    settings: _Settings

    def _keep(self, **fields: Any) -> None:
        saved_settings.keep(f"{self.key}.reading", replace(self.settings, **fields))

    def option(self, make: Callable[..., Any], label: str, field: str, shown: object, **options: Any) -> None:
        def take(chosen: Any) -> None:
            change = {field: None if chosen == _AUTOMATIC else chosen}
            self._keep(options=ReadOptions(chosen) if field == "sheet" else replace(self.settings.options, **change))

        widget = f"{self.key}.reading.{field}"
        st.session_state[widget] = shown
        make(label, key=widget, on_change=with_value(widget, take), **options)

    def spelling(self, spellings: Mapping[str, str]) -> None:
        self.option(
            st.selectbox,
            "Is this spelt right? If not, pick another",
            "encoding",
            next(iter(spellings)),
            options=sorted(spellings, key=lambda name: name != "cp1252"),
            format_func=spellings.get,
        )

    def show(self, has_header: bool, has_separator: bool) -> None:
        options = self.settings.options
        self.option(st.checkbox, "The first row names the columns", "header", has_header)
        if has_header:
            self.option(
                st.selectbox,
                "Rows of names and descriptions",
                "header_rows",
                options.header_rows or _AUTOMATIC,
                options=[_AUTOMATIC, *range(1, _MOST_HEADER_ROWS + 1)],
            )
        if has_separator:
            self.option(
                st.selectbox,
                "Between cells",
                "separator",
                options.separator or _AUTOMATIC,
                options=[_AUTOMATIC, *SEPARATORS],
                format_func=str.capitalize,
            )
        self.option(
            st.selectbox,
            "Decimal mark",
            "decimal_mark",
            options.decimal_mark or _AUTOMATIC,
            options=[_AUTOMATIC, *_MARKS],
            format_func=lambda mark: _MARKS.get(mark, mark),
        )
