"""Users' text stays text. Streamlit reads labels and messages as Markdown, and fetches their images."""

import re
from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

from engine.core.phrases import listed
from ui.widgets.shortening import shortened

_JOINER = "\u2060"  # invisible


def plain(text: str) -> str:
    """`text` for any place that takes Markdown, to show as typed."""
    # Links, emoji codes, icons and arrows are found after escapes are undone, so a joiner breaks them up.
    text = re.sub(
        r"(?<=:)(?=[\w/+-])|(?<=www)(?=\.)|(?<=\w)(?=@)|(?<=[-<>~])(?=[->=])", _JOINER, " ".join(text.split())
    )
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def in_chart(text: str) -> str:
    """`text` for Plotly, which reads a subset of HTML, and `%{…}` in hover templates."""
    return escape(text, quote=False).replace("%{", f"%{_JOINER}{{").replace("$", f"&#36;{_JOINER}")


def error(message: str) -> None:
    st.error(plain(message))


def note(message: str) -> None:
    st.caption(plain(message))


def short(text: str, longest: int = 28, among: Iterable[str] = ()) -> str:
    """`text` cut to about that length, and told apart from the other names in `among`."""
    return shortened([text, *among], longest)[0]


def label(name: str, longest: int = 24, among: Iterable[str] = ()) -> str:
    """A name for a chart's axis or legend."""
    return in_chart(short(name, longest, among))


def labels(names: Iterable[str], longest: int = 24) -> list[str]:
    return [in_chart(name) for name in shortened(names, longest)]


def bold_names(names: Sequence[str], among: Iterable[str] = ()) -> str:
    """Markdown for a winner, or for several that tie."""
    words = listed((f"**{plain(name)}**" for name in shortened([*names, *among], 40)[: len(names)]), most=3)
    return words if len(names) == 1 else f"a tie between {words}"
