"""Labels for a chart's bars that each stand for one entry of a table."""

from collections.abc import Sequence

from engine.analysis.sensitivity import Influence
from ui.widgets import text
from ui.widgets.shortening import short_forms

_LINE, _NAME, _STATE = 48, 22, 16  # letters


def entry_lines(entries: Sequence[Influence]) -> list[list[str]]:
    """For each entry, numbered, the lines of its label as Plotly's markup.

    Every parent is named. Of several, those are bold whose state differs from that in the table's first entry.
    """
    variables = {variable for one in entries for variable in one.table.variables}
    names = short_forms((variable.name for variable in variables), _NAME)
    states = {variable.name: short_forms(variable.states, _STATE) for variable in variables}
    labels = []
    for number, one in enumerate(entries, 1):
        node, parents = one.table.node, one.table.parents
        first = next(other.table.row_states(other.row) for other in entries if other.table.node == node)
        event = f"{number}. P({names[node.name]} = {states[node.name][node.states[one.column]]}"
        pieces = [(f"{event} |" if parents else f"{event})", False)]
        for place, (parent, state) in enumerate(zip(parents, one.table.row_states(one.row), strict=True)):
            end = ")" if place == len(parents) - 1 else ","
            is_telling = len(parents) > 1 and state != first[place]
            pieces.append((f"{names[parent.name]} = {states[parent.name][state]}{end}", is_telling))
        labels.append(_packed(pieces))
    return labels


def _packed(pieces: Sequence[tuple[str, bool]]) -> list[str]:
    """Each piece is a text, and whether it is bold. No line ends inside one."""
    lines: list[list[str]] = []
    room = 0
    for piece, is_bold in pieces:
        if len(piece) > room:
            lines.append([])
            room = _LINE
        lines[-1].append(f"<b>{text.in_chart(piece)}</b>" if is_bold else text.in_chart(piece))
        room -= len(piece) + 1
    return [" ".join(line) for line in lines]
