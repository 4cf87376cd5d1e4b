"""The jobs that `growth` times. Each function prepares its inputs at a given size."""

import io
import itertools
from collections import deque
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

import engine
from benchmarks.analyses import analyses
from engine.analysis import practice, why
from engine.analysis.simulation import simulate
from engine.data.categories import as_categories
from engine.editing import graph_edits, state_edits
from engine.editing.edit import Edit, apply
from engine.editing.finding_edits import ToggleState
from engine.editing.history import History
from engine.editing.table_edits import SetCell
from engine.formats.native import links, saved_file
from engine.formats.networks.files import EXPORTS, dump_network, load_network
from engine.formats.report import report
from engine.formats.tables.files import load_table
from engine.formats.tables.writing import csv_bytes, workbook_bytes
from engine.lessons import (
    bayes_rule,
    beta,
    classifiers,
    cluster_search,
    codes,
    concepts,
    decision_trees,
    description_length,
    gains,
    latent_classes,
    least_squares,
    mixtures,
    naive_bayes,
    naive_bayes_uses,
    text_bayes,
)
from engine.lessons.examples import examples_in
from engine.lessons.points import Points
from session.editor.focus import Focus
from session.editor.view import publish_editor
from session.protocol.mail import Stored
from session.protocol.table_commands import Inspect
from session.sync.channel import Channel
from session.workspace import Workspace

Job = Callable[[], object]
Jobs = dict[str, Job]


def _network(node_count: int) -> engine.Network:
    """A long band of one width, so that inference too needs only ten times the work for ten times the nodes."""
    random, tables = np.random.default_rng(0), {}
    for node in range(node_count):
        parents = [f"n{node - back}" for back in (2, 3) if back <= node]
        tables[f"n{node}"] = ["s0", "s1", "s2"], parents, random.dirichlet(np.ones(3), (3,) * len(parents))
    return engine.Network.from_tables(tables)


def _drawn(node_count: int) -> engine.Document:
    network = _network(node_count)
    positions = {name: (260.0 * (at % 25), 170.0 * (at // 25)) for at, name in enumerate(network.names)}
    return apply(engine.Document(network), graph_edits.MoveNodes(positions)).document


def _dsc(network: engine.Network) -> bytes:
    lines = ['belief network "random"']
    for factor in network.factors:
        states = ", ".join(f'"{state}"' for state in factor.node.states)
        lines.append(f"node {factor.node.name} {{ type : discrete [ {factor.node.size} ] = {{ {states} }}; }}")
    for factor in network.factors:
        given = f" | {', '.join(factor.names[:-1])}" if factor.parents else ""
        lines.append(f"probability ( {factor.node.name}{given} ) {{")
        for key, row in zip(np.ndindex(factor.values.shape[:-1]), factor.rows.tolist(), strict=True):
            label = f"({', '.join(map(str, key))}) : " if key else ""
            lines.append(f"{label}{', '.join(map(str, row))};")
        lines.append("}")
    return "\n".join(lines).encode()


def network_files(node_count: int) -> Jobs:
    document, jobs = _drawn(node_count), Jobs()
    for suffix in (saved_file.SUFFIX, *EXPORTS):
        jobs[f"Write {suffix}"] = write = partial(dump_network, document, f"a{suffix}")
        jobs[f"Read {suffix}"] = partial(load_network, write().content, f"a{suffix}")
    return jobs | {
        "Read .dsc": partial(load_network, _dsc(document.network), "a.dsc"),
        "Make a link": partial(links.pack, document),
        "Open a link": partial(links.unpack, links.pack(document)),
        "Report": partial(report, document),
    }


def _restored(workspace: Workspace) -> Channel:
    channel = Channel(workspace)
    channel.restore(Stored(), [])
    return channel


def _shown(channel: Channel, history: History, node: str) -> bytes:
    publish_editor(channel.mirror, history.present, Focus(Inspect(node)))
    reply = channel.reply()
    channel.mirror.seen = channel.mirror.revision
    return reply


def editing(node_count: int) -> Jobs:
    document = _drawn(node_count)
    network, node = document.network, f"n{node_count // 2}"
    parent, given = network.parents(node)[0], dict.fromkeys(network.parents(node), "s0")
    stranger = next(name for name in reversed(network.names[: node_count // 2]) if name not in given)
    edits: dict[str, Edit] = {
        "Add a node": graph_edits.AddNode("New", (0, 0), avoid_others=True),
        "Move a node": graph_edits.MoveNodes({node: (5, 5)}),
        "Rename a node": graph_edits.RenameNode(node, "New"),
        "Add an arc": graph_edits.AddArc(stranger, node),
        "Remove an arc": graph_edits.Delete(arcs=((parent, node),)),
        "Delete a node": graph_edits.Delete((node,)),
        "Delete half the nodes": graph_edits.Delete(network.names[node_count // 2 :]),
        "Copy and paste all nodes": graph_edits.PasteNodes(document, network.names),
        "Add a state": state_edits.AddState(node),
        "Type in a cell": SetCell(node, given, "s0", "0.25"),
        "Set a finding": ToggleState(node, "s0"),
    }

    workspace = Workspace(document)
    work, channel = workspace.work, _restored(workspace)
    _shown(channel, work.history, node)

    def click() -> bytes:
        work.dispatch(ToggleState(parent, "s0"))
        work.dispatch(ToggleState("n0", "s0"))
        return _shown(channel, work.history, node)

    return {title: partial(apply, document, edit) for title, edit in edits.items()} | {
        "First autosave": lambda: _restored(Workspace(document)).reply(),
        "First view of the editor": lambda: _shown(_restored(Workspace(document)), History(document), node),
        "Findings, view and autosave": click,
    }


def undoing(step_count: int) -> Jobs:
    document = _drawn(40)

    def there_and_back() -> History:
        history = History(document)
        for step in range(step_count):
            history = history.after(apply(history.present, graph_edits.MoveNodes({"n0": (step, 1)})).document)
        for turn in (History.undone, History.redone):
            for _ in range(step_count):
                history = turn(history)
        return history

    return {"Edit, undo all, redo all": there_and_back}


def analysing(node_count: int) -> Jobs:
    network = _network(node_count)
    findings = dict.fromkeys(network.names[5 :: node_count // 5], "s0")
    return analyses(network, 0) | {
        "Why a belief moved": partial(why.routes, network, "n1", findings),
        "Practice question on a belief": partial(practice.posterior_question, network, 0),
        "Practice question on independence": partial(practice.independence_question, network, 0),
    }


def _cases(row_count: int) -> dict[str, list[str]]:
    return {name: cells.tolist() for name, cells in simulate(_network(7), row_count).columns.items()}


def table_files(row_count: int) -> Jobs:
    columns = _cases(row_count) | {"x": [f"{x:.6f}" for x in np.random.default_rng(0).normal(size=row_count)]}
    text = csv_bytes(columns).decode("utf-8-sig")
    declared = "".join(f"@attribute {name} string\n" for name in columns)
    with pd.ExcelWriter(ods := io.BytesIO(), engine="odf") as writer:
        pd.DataFrame(columns)[: row_count // 10].to_excel(writer, index=False)
    files = {
        "CSV": text.encode(),
        "CSV in a Windows encoding": text.replace("s0", "Größe").encode("cp1252"),
        "spaced text": text.replace(",", "   ").encode(),
        ".arff": f"@relation r\n{declared}@data\n{text.split(maxsplit=1)[1]}".encode(),
        ".xlsx": workbook_bytes(columns),
        ".ods, a tenth of the rows": ods.getvalue(),
    }
    return {f"Read {kind}": partial(load_table, content, "a") for kind, content in files.items()} | {
        "Write CSV": partial(csv_bytes, columns),
        "Write .xlsx": partial(workbook_bytes, columns),
    }


def lessons(row_count: int) -> Jobs:
    random, cells = np.random.default_rng(0), _cases(row_count)
    data, network = engine.Dataset.from_cells(cells), _network(7)
    table, examples = as_categories(data), examples_in(data, "n0", data.names[1:])
    estimation, cases = naive_bayes.Estimation(), gains.Cases.of(table, "n0")
    tosses = random.integers(2, size=row_count)
    coins = bayes_rule.two_way(("Fair", "Bent"), 0.5, 0.5, 0.8)
    texts = [" ".join(f"word{rank}" for rank in ranks) for ranks in random.zipf(1.5, (row_count, 10))]
    messages = engine.Dataset.from_cells({"text": texts, "label": cells["n0"]})
    values = random.normal(size=(row_count, 2)) + 4 * tosses[:, np.newaxis]
    points, scatter = Points.of(("x", "y"), values, np.ones(row_count)), least_squares.Scatter.of(*values.T)
    attributes = table.variables[1:5]
    coded = np.array([table.codes[variable.name] for variable in attributes])
    space, seen = concepts.conjunctions(attributes, coded, tosses, data.weights)
    source = codes.Source.from_text(" ".join(texts))
    code, message = codes.huffman(source).code, list(itertools.islice(itertools.cycle(source.symbols), row_count))
    rivals = description_length.rival_networks(table, "n0", network)
    return {
        "Columns to nodes": lambda: as_categories(engine.Dataset.from_cells(cells)),
        "Learn tables": partial(engine.learn_parameters, network, data),
        "Learn structure": partial(engine.learn_structure, data),
        "Bayes' rule": partial(coins.history, tosses),
        "Beta estimates": partial(beta.running_tallies, tosses == 1),
        "Concept learning": partial(concepts.learn, space, seen, 0.1),
        "Optimal and Gibbs classifiers": lambda: classifiers.simulate(concepts.ranges(10), 0.1, 20, row_count // 10, 0),
        "Huffman code": lambda: codes.decode(codes.encode(message, code), code),
        "Description length": partial(description_length.network_contest, rivals, table, row_count),
        "Information gain": partial(gains.gains, cases),
        "Decision trees": lambda: decision_trees.Forest.of(cases).best(1.0, 10),
        "Least squares": partial(least_squares.fit_polynomial, scatter, 5),
        "Naive Bayes, cross-validated": partial(naive_bayes_uses.cross_validate, examples, estimation),
        "Text, cross-validated": lambda: text_bayes.cross_validate(
            text_bayes.labelled_texts(messages, "text", "label")
        ),
        "Mixture of Gaussians": lambda: cluster_search.trace(mixtures.Gaussians(points), values[:2]),
        "Number of clusters": partial(cluster_search.candidates, points, 3),
        "Latent classes": lambda: deque(latent_classes.clustering(table, 2), maxlen=0),
    }


GROUPS: tuple[tuple[str, int, Callable[[int], Jobs]], ...] = (
    ("nodes", 40, network_files),
    ("nodes", 100, editing),
    ("steps", 100, undoing),
    ("nodes", 30, analysing),
    ("rows", 500, table_files),
    ("rows", 1_000, lessons),
)
