"""A self-contained HTML report that prints well."""

from collections.abc import Iterable, Sequence
from html import escape

from engine.analysis.snapshot import Snapshot, snapshot
from engine.core.factor import Factor
from engine.core.numerals import cell_text, percents
from engine.core.phrases import counted
from engine.model.definitions.noisy_max import NoisyMax
from engine.model.document import Document
from engine.model.node import Node

PICTURE = "<!-- picture -->"  # where the browser puts its drawing of the canvas
_MOST_CELLS = 4_000  # of one table

_STYLE = """
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; color: #111827; font: 11pt/1.45 system-ui, sans-serif; }
h1, h2, h3 { break-after: avoid; margin: 1.2em 0 0.4em; }
p { white-space: pre-wrap; overflow-wrap: anywhere; }
svg { display: block; width: 100%; height: auto; max-height: 20cm; }
section { break-inside: avoid; border-top: 1px solid #d9dde3; margin-top: 1.2em; }
table { display: inline-table; margin: 0 1.5em 0.6em 0; border-collapse: collapse; vertical-align: top; }
caption { width: max-content; max-width: 26em; padding-bottom: 0.2em; font-weight: 600; text-align: left; }
th, td { padding: 0.15em 0.6em; border: 1px solid #ccd2da; text-align: left; }
th { background: #f1f3f5; font-weight: 600; }
tr { break-inside: avoid; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
@page { margin: 1.8cm; }
@media print { body { margin: 0; } }
"""


def report(document: Document) -> str:
    network, beliefs = document.network, snapshot(document.network, document.acted_on, document.findings)
    evidence = document.standing.described(network).values()
    parts = [
        _tag("h1", document.title),
        _tag("p", document.description),
        PICTURE,
        _tag("p", f"{counted(len(network), 'node')} and {counted(len(network.arcs), 'arc')}. {beliefs.caveat}"),
        _tag("h2", "Findings"),
        f"<ul>{''.join(_tag('li', item) for item in evidence)}</ul>" if evidence else _tag("p", "None."),
    ]
    if document.findings and beliefs.now:
        parts.append(_tag("p", f"Their probability is {beliefs.evidence_text}."))
    parts += [
        _tag("h2", "Nodes"),
        *(_section(node, network.factor(node.name), beliefs, bool(evidence)) for node in document.nodes.values()),
    ]
    policy = "default-src 'none'; style-src 'unsafe-inline'; font-src data:"
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f"<title>{escape(document.title)}</title><style>{_STYLE}</style></head>\n<body><main>\n"
        + "\n".join(parts)
        + "\n</main></body></html>\n"
    )


def _section(node: Node, table: Factor, beliefs: Snapshot, has_evidence: bool) -> str:
    name = node.name
    parts = [_tag("h3", name), _tag("p", node.description)]
    before = percents(beliefs.before[name].tolist()) if beliefs.before and has_evidence else []
    shown = {"Before evidence": before, "Belief": beliefs.texts(name)}
    if columns := {head: texts for head, texts in shown.items() if texts}:
        parts.append(_table("Belief", ["State", *columns], zip(table.node.states, *columns.values(), strict=True), 1))
    if isinstance(node.definition, NoisyMax):
        parts.append(_causes(node.definition, table))
    most_rows = max(1, _MOST_CELLS // table.node.size)
    rows = ([*table.row_states(at), *map(cell_text, row)] for at, row in enumerate(table.rows[:most_rows].tolist()))
    given = f" | {', '.join(table.names[:-1])}" if table.parents else ""
    parts.append(_table(f"P({name}{given})", [*table.names[:-1], *table.node.states], rows, len(table.parents)))
    if len(table.rows) > most_rows:
        parts.append(_tag("p", f"These are the first {most_rows:,} of {len(table.rows):,} rows."))
    if node.annotations.has("unfilled"):
        unfilled = counted(node.annotations.unfilled.sum(), "row is", "rows are")
        parts.append(_tag("p", f"{unfilled} not filled: the numbers are stand-ins."))
    return f"<section>{''.join(parts)}</section>"


def _causes(noisy: NoisyMax, table: Factor) -> str:
    rows = [
        [f"{parent.name} = {state}", *map(cell_text, row)]
        for parent, cause in zip(table.parents, noisy.causes, strict=True)
        for state, row in zip(parent.states, cause.tolist(), strict=True)
    ]
    rows.append(["Leak (anything else)", *map(cell_text, noisy.leak.tolist())])
    return _table("Each cause acting alone", ["Cause", *table.node.states], rows, 1)


def _table(caption: str, heads: Sequence[str], rows: Iterable[Sequence[str]], label_columns: int) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        labels = [f"<{tag}>{escape(cell)}</{tag}>" for cell in cells[:label_columns]]
        numbers = [f"<{tag} class=number>{escape(cell)}</{tag}>" for cell in cells[label_columns:]]
        return f"<tr>{''.join(labels + numbers)}</tr>"

    body = "".join(line("td", row) for row in rows)
    return f"<table>{_tag('caption', caption)}<thead>{line('th', heads)}</thead><tbody>{body}</tbody></table>"


def _tag(tag: str, text: str) -> str:
    return f'<{tag} dir="auto">{escape(text.strip())}</{tag}>' if text.strip() else ""
