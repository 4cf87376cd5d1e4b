"""Whether a table's cases join those that were learnt earlier, or replace them."""

import streamlit as st

from engine.analysis.case_support import is_counted
from engine.core.phrases import counted, listed, quoted
from engine.data.seen_rows import overlap
from engine.model.provenance import Source
from ui.learn.matched_table import MatchedTable
from ui.learn.runs import fingerprint
from ui.state import saved_settings
from ui.widgets import text
from ui.widgets.callbacks import with_value

_KEY = "learn.batch"


def choose_adding(matched: MatchedTable) -> bool | None:
    """None while the question is open."""
    if not any(is_counted(node) and not node.is_locked for node in matched.document.nodes.values()):
        return False
    sources = [source for source in matched.document.provenance.sources if source.tables]
    held = [source for source in sources if overlap(source, matched.read.table)]
    others = [source for source in sources if source not in held]
    if held and not others:
        if matched.read.table.row_count > held[0].row_count:
            text.note(
                f"This table holds the rows of {_names(held)}, so it takes {'their' if held[1:] else 'its'} place."
            )
        return False
    if held:
        question = (
            f"This table holds the rows of {_names(held)}, which cannot be added twice. "
            f"The network has also learnt from {_names(others)}, which it lacks. To learn from all of them afresh, "
            "give one file with all the rows."
        )
        answers = {False: "Learn from this table alone"}
    else:
        question = (
            f"The network has learnt from {_names(sources) or 'other cases'}. Are this table's rows all new? "
            "If it also holds the earlier rows, it must replace them, or they would count twice."
        )
        answers = {True: "They are new: add them", False: "Replace the earlier cases"}
    subject = fingerprint(matched.read.table, [source.digest for source in sources])
    about, answer = saved_settings.recall(_KEY, tuple[str, bool], ("", False))
    st.session_state[_KEY] = chosen = answer if about == subject else None
    with st.container(border=chosen is None, key="question-batch" if chosen is None else None):
        st.radio(
            text.plain(question),
            list(answers),
            format_func=answers.__getitem__,
            horizontal=True,
            key=_KEY,
            on_change=with_value(_KEY, lambda given: saved_settings.keep(_KEY, (subject, given))),
        )
    return chosen


def _names(sources: list[Source]) -> str:
    return listed((f"{quoted(own.name or 'a table')} ({counted(own.row_count, 'row')})" for own in sources), most=3)
