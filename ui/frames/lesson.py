"""The frame of every lesson: controls on the left; the result, one plot and the formula beside them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import UserError
from session import sharing
from session.linked_settings import LinkedSettings
from ui.state import current_tab, saved_settings
from ui.state.earlier_settings import EarlierSettings
from ui.widgets import text
from ui.widgets.styles import add_style

PLOT_HEIGHT = 430  # pixels: with a two-line result, the formula's bar still shows at 1280×720
_MOST_UNFOLDED = 2
_EARLIER = "earlier settings"  # of the part on show


class Waiting(UserError):
    """The lesson has nothing to work on yet. That is no mistake, so it is said calmly."""


def frame(title: str, idea: str) -> tuple[DeltaGenerator, DeltaGenerator]:
    """The containers for the controls and for the stage. `idea` is a sentence or two of Markdown."""
    add_style("lesson")
    settings = current_tab.settings()
    settings.keys_in_view.clear()
    saved_settings.drop_stale_widgets()
    controls, stage = st.columns([1, 2.6], gap="large")
    controls = controls.container(key="lesson-controls", gap="xsmall")
    controls.title(title, anchor=False)
    controls.caption(idea)
    if linked := sharing.linked_settings(settings, st.context.url or ""):
        with controls.container(gap="xsmall"):  # always there, so that the fields below are not built anew
            _ways_back(linked)
    return controls, stage.container(key="lesson-stage", gap="xsmall")


def _ways_back(linked: LinkedSettings) -> None:
    if linked.is_on_show:
        st.button(
            "These settings came from a link. Back to my own", icon=":material/undo:", on_click=linked.back_to_own
        )
    numbers = linked.numbers_aside()
    if not numbers:
        return
    place = st.expander(f"My changes to {len(numbers)} links") if len(numbers) > _MOST_UNFOLDED else st.container()
    for number in numbers:
        with place.container(horizontal=True, horizontal_alignment="distribute", gap="xsmall"):
            label = f"Back to my changes to link {number}"
            st.button(label, icon=":material/history:", type="tertiary", on_click=linked.bring_back, args=(number,))
            with st.popover("Forget", type="tertiary", key=f"forget-link-{number}"):
                st.button(f"Forget my changes to link {number} for good", on_click=linked.forget, args=(number,))


def result(sentence: str) -> None:
    """The answer as one plain sentence of Markdown. Pass users' text through `text.plain`."""
    st.container(key="lesson-result").markdown(sentence)


def formula() -> DeltaGenerator:
    return st.expander("The formula, with these numbers")


@contextmanager
def errors_in(container: DeltaGenerator) -> Iterator[None]:
    """Draw in `container`, and show bad input there while the controls stay as they are."""
    with container:
        try:
            yield
        except Waiting as waiting:
            result(text.plain(str(waiting)))
        except UserError as error:
            text.error(str(error))


class Part:
    """`show` is called on the stage, with the container for its controls.

    Its example is the settings whose keys start with one of `prefixes`: by default, all that no other part claims.
    """

    def __init__(self, show: Callable[[DeltaGenerator], None], *prefixes: str) -> None:
        self.show, self.prefixes = show, prefixes


def in_parts(key: str, title: str, idea: str, parts: Mapping[str, Part]) -> None:
    """A lesson of which one part runs at a time. `key` is `<lesson>.part`."""
    column, stage = frame(title, idea)
    with errors_in(stage):
        name = saved_settings.widget(
            st.segmented_control,
            "Part",
            key,
            next(iter(parts)),
            options=list(parts),
            required=True,
            label_visibility="collapsed",
        )
        controls = column.container(gap="xsmall")
        claimed = tuple(prefix for part in parts.values() for prefix in part.prefixes)
        own = parts[name].prefixes
        earlier = EarlierSettings(own) if own else EarlierSettings((key.removesuffix("part"),), claimed)
        st.session_state[_EARLIER] = earlier
        with column.container(horizontal=True, gap="small", key="lesson-reset"):
            st.button("Back to the example", icon=":material/restart_alt:", type="tertiary", on_click=earlier.reset)
            undo_button(earlier)
        parts[name].show(controls)
        earlier.note_example()


def example_button(label: str, change: Callable[..., None], *args: object, **options: Any) -> None:
    """Puts something in place of the user's settings of this part, which “Back to what I had” brings back."""
    st.button(label, on_click=st.session_state[_EARLIER].keep_before, args=(change, *args), **options)


def undo_button(earlier: EarlierSettings, label: str = "Back to what I had") -> None:
    if earlier.are_kept:
        st.button(
            label,
            f"undo-{earlier.prefixes[0]}",
            icon=":material/undo:",
            type="tertiary",
            on_click=earlier.bring_back,
        )
