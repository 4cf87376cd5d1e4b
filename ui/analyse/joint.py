"""How likely is this combination of states?"""

import math
from collections.abc import Mapping, Sequence

import streamlit as st

from engine import Document
from engine.analysis import queries
from engine.core.numerals import cell_text
from engine.core.phrases import counted, listed, unused_name
from session.editor.spotlight import Spotlight
from ui.analyse import controls
from ui.widgets import text, wording
from ui.widgets.html_table import show_table

_MOST_ROWS = 256
_MOST_AT_FIRST = 3  # targets


def show_joint(document: Document) -> Spotlight:
    network = document.acted_on
    options: dict[str, tuple[str, str]] = {}
    for name in network.names:
        for state in network.states(name):
            options[unused_name(f"{name} = {state}", options)] = name, state
    default = [f"{name} = {network.states(name)[0]}" for name in controls.starting_nodes(document, 2)[:_MOST_AT_FIRST]]
    hint = "States of different nodes must all hold. Several states of one node mean “either of them”."
    chosen = controls.pick_several("The probability of", "joint.of", options, default, document.targets, help=hint)
    asked = _event(options, chosen)
    supposed = controls.pick_several(
        "supposing that", "joint.given", options, [], placeholder="Nothing but the findings on the left"
    )
    conditions = _event(options, supposed)
    if not asked:
        wording.answer("Choose one or more states to ask about.")
        return Spotlight()
    findings = queries.supposing(network, document.findings, conditions)
    joint = queries.joint(network, list(asked), findings)
    value, error = joint.probability(asked)
    event = listed((f"{name} = {' or '.join(states)}" for name, states in asked.items()), most=8)
    exactly = f" ({cell_text(value, digits=5)})" if error is None and 0 < value < 1 else ""
    wording.answer(
        f"{wording.given(document, findings)}, the probability of {text.plain(event)} is "
        f"{wording.strong(wording.chance(value, error))}{exactly}."
    )
    show_joint_table(joint, asked)
    needed, full = queries.numbers_needed(document.network)
    text.note(
        f"The whole network takes {counted(needed, 'number')}. One joint table over all its nodes would take "
        f"{f'{full:,}' if full < 10**12 else f'a number of them with {int(math.log10(full)) + 1:,} digits'}."
    )
    return Spotlight(
        nodes={**dict.fromkeys(conditions, "supposed"), **dict.fromkeys(asked, "asked")},
        states=[(name, state) for name, states in (conditions | asked).items() for state in states],
    )


def _event(options: Mapping[str, tuple[str, str]], chosen: Sequence[str]) -> dict[str, list[str]]:
    event: dict[str, list[str]] = {}
    for name, state in map(options.__getitem__, chosen):
        event.setdefault(name, []).append(state)
    return event


def show_joint_table(joint: queries.Joint, event: queries.Event | None = None) -> None:
    """Every combination, or the likeliest ones of a long table. Those in `event` are tinted."""
    names = [variable.name for variable in joint.variables]
    values, errors = joint.table.values.ravel(), joint.table.errors
    is_long = len(values) > _MOST_ROWS
    cells = joint.likeliest_cells(_MOST_ROWS) if is_long else list(range(len(values)))
    holds = joint.cells_of(event or {})

    def probability(cell: int) -> str:
        return cell_text(values[cell], digits=5) if errors is None else wording.chance(values[cell], errors.flat[cell])

    rows = ([*joint.states_at(cell).values(), probability(cell)] for cell in cells)
    marked = {place for place, cell in enumerate(cells) if event and holds[cell]}
    show_table([*names, "Probability"], rows, len(names), marked, name="Joint table", columns=joint.columns)
    if errors is not None:
        text.note(wording.APPROXIMATE)
    if is_long:
        st.caption(
            f"These are the likeliest {len(cells):,} of {len(values):,} combinations. The download has them all."
        )
