"""Say how the tables will be learnt."""

import streamlit as st

from engine.core.phrases import counted, named
from engine.data.matching import Observations
from engine.learning.parameters.fitting import Task
from ui.widgets import text


def describe_method(task: Task, seen: Observations) -> None:
    blanks = sum(map(seen.blank_count, seen.codes))
    reasons = []
    if blanks:
        reasons.append(f"{counted(blanks, 'cell is', 'cells are')} blank")
    if task.hidden:
        reasons.append(f"the table never shows {named(task.hidden)}")
    if task.inferred:
        reason = " and ".join(reasons)
        st.markdown(
            f"{text.plain(reason[0].upper() + reason[1:])}, so this uses **EM** (expectation-maximisation): "
            "it works out what the gaps probably hold, counts again, and repeats. No row is dropped."
        )
    else:
        st.markdown("Nothing is missing, so each probability comes from **counting** the cases.")
