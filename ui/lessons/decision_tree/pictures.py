"""Decision trees in pictures, tables and words."""

import math
from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from engine.core.numerals import percent, percent_from_log, percents
from engine.core.phrases import counted
from engine.lessons.decision_trees import Forest, Tree
from engine.lessons.tree_space import Box, Node
from ui.frames import lesson
from ui.widgets import charts, text
from ui.widgets.beta_chart import beta_chart
from ui.widgets.charts import colour, ticks
from ui.widgets.html_table import Cell, show_table
from ui.widgets.number_text import cases, figure
from ui.widgets.text import label, short
from ui.widgets.tree_view import Item, show_tree

_HEIGHT = lesson.PLOT_HEIGHT - 20
_MOST_ITEMS = 400
_LEAST_VISIBLE = 0.05  # of the posterior, which the trees in a chart should hold together


def size(tree: Tree) -> str:
    return counted(len(tree.root.leaves), "leaf", "leaves")


def posterior(share: float) -> str:
    """Among very many trees even the best has a tiny share, which should still be told from the next one's."""
    if share < 1e-300:
        return "<10⁻³⁰⁰"
    return percent(share) if share > 0.001 else percent_from_log(math.log(share))


def how_many(forest: Forest) -> str:
    if forest.log10_size < 9:
        return counted(round(10**forest.log10_size), "distinct tree")
    return "more than a billion distinct trees"


def _outline(forest: Forest, node: Node) -> str:
    """'att1 (if t, att2)': each question, with those that follow its answers."""
    if node.axis is None:
        return "a single leaf"
    attribute = forest.attributes[node.axis]
    below = {
        state: _outline(forest, child)
        for state, child in zip(attribute.states, node.children, strict=True)
        if child.children
    }
    if len(below) == attribute.size and len(set(below.values())) == 1:
        return f"{attribute.name}, then {next(iter(below.values()))}"
    inner = "; ".join(f"if {state}, {words}" for state, words in below.items())
    return f"{attribute.name} ({inner})" if inner else attribute.name


def _title(forest: Forest, tree: Tree, longest: int) -> str:
    """The outline, or where that is too long, the first question and the size."""
    words = _outline(forest, tree.root)
    if len(words) <= longest or tree.root.axis is None:
        return words
    return f"{short(forest.attributes[tree.root.axis].name, longest - 12)}… ({size(tree)})"


def show_with_leaf(forest: Forest, tree: Tree) -> None:
    """The tree, beside the Beta curve of the leaf last clicked."""
    nodes, items = [tree.root], [Item(_words(forest, tree.root), colour=_tone(forest, tree.root))]
    for place, node in enumerate(nodes):  # grows as it goes, level by level
        if node.axis is not None and len(nodes) < _MOST_ITEMS:
            for answer, child in zip(forest.attributes[node.axis].states, node.children, strict=True):
                nodes.append(child)
                items.append(Item(_words(forest, child), place, short(answer, 18), _tone(forest, child)))
    first_leaf = next((place for place, node in enumerate(nodes) if not node.children), 0)
    is_small = len(tree.root.leaves) <= 6
    picture, curve = st.columns([1.6, 1], vertical_alignment="center") if is_small else st.columns([2.7, 1])
    with picture:
        box = nodes[show_tree(items, "tree.view", _HEIGHT, first_leaf) or 0].box
    state = int(forest.class_counts(box).argmax())
    with curve:
        name = text.plain(short(forest.target.states[state]))
        st.markdown(f"**{text.plain(_conditions(forest, box))}**: {name} in {_tally(forest, box)} cases")
        if forest.target.size > 1:
            title = f"Probability of {short(forest.target.states[state], 16)}"
            charts.show(beta_chart(forest.belief(box, state), title, _HEIGHT - 90), "tree.leaf")
        cut = " Deeper levels are not drawn." if len(nodes) >= _MOST_ITEMS else ""
        st.caption(f"Click a leaf for its Beta curve.{cut}")


def _conditions(forest: Forest, box: Box) -> str:
    answers = zip(forest.attributes, box, strict=True)
    words = (f"{attribute.name} = {attribute.states[value]}" for attribute, value in answers if value is not None)
    return short(", ".join(words), 90) or "All cases"


def _tally(forest: Forest, box: Box) -> str:
    counts = forest.class_counts(box)
    return f"{cases(counts.max())} of {cases(counts.sum())}"


def _leader(forest: Forest, box: Box) -> int | None:
    counts = forest.class_counts(box)
    return int(counts.argmax()) if (counts == counts.max()).sum() == 1 else None


def _words(forest: Forest, node: Node) -> str:
    if node.axis is not None:
        return f"{short(forest.attributes[node.axis].name, 22)}?"
    if not forest.class_counts(node.box).any():
        return "no\ncases"
    state = int(forest.class_counts(node.box).argmax())
    chance = percents(forest.probabilities(node.box).tolist())[state]
    return f"{short(forest.target.states[state], 14)}\n{chance}\n{_tally(forest, node.box)}"


def _tone(forest: Forest, node: Node) -> str:
    leader = None if node.children else _leader(forest, node.box)
    return charts.GREY if leader is None else colour(leader)


def show_ranking(forest: Forest, trees: Sequence[Tree], posteriors: Sequence[float], price: float) -> None:
    rows: list[list[str | Cell]] = [
        [
            Cell(_title(forest, tree, 38), lead=str(rank)),
            f"{len(tree.root.leaves):,}",
            f"{tree.fitted_bits:,.4f}",
            f"{tree.data_bits:,.4f}",
            figure(price * tree.root.splits),
            f"{tree.data_bits + price * tree.root.splits:,.4f}",
            Cell(posterior(share), is_strong=True),
        ]
        for rank, (tree, share) in enumerate(zip(trees, posteriors, strict=True), 1)
    ]
    chart = charts.figure(y_title="Posterior", height=150)
    chart.add_bar(
        y=posteriors,
        text=[text.in_chart(posterior(share)) for share in posteriors],
        hoverinfo="skip",
        marker_color=charts.BLUE,
    )
    axes = {"xaxis": ticks([f"Tree {rank + 1}" for rank in range(len(trees))]), "yaxis": {"showticklabels": False}}
    charts.show(chart.update_layout(margin_t=4, **axes), "tree.ranking")
    heads = ["Questions asked", "Leaves", "Bits at ML leaves", "Data bits", "Tree bits", "Total", "Posterior"]
    show_table(heads, rows, marked={0})


def price_chart(forest: Forest, leaders: Sequence[Tree], price: float) -> go.Figure:
    """The posteriors of today's leaders, and of the winners at the two extremes, as a split gets dearer."""
    trees = list({tree.root: tree for tree in [*leaders, *forest.best(0, 1), forest.single_leaf]}.values())
    prices = np.linspace(0, max(5, 1.5 * forest.break_even, 1.1 * price), 41).tolist()
    curves, measure = forest.posteriors(trees, prices), "Posterior"
    if curves.sum(axis=0).min() < _LEAST_VISIBLE:
        curves, measure = forest.rivalry(trees, prices), "Posterior among these trees alone"
    chart = charts.figure("Bits a split", measure, _HEIGHT)
    for place, (tree, shares) in enumerate(zip(trees, curves, strict=True)):
        name = text.in_chart(_title(forest, tree, 30)) if tree.root.splits else "A single leaf"
        line = {"color": colour(place) if tree.root.splits else charts.GREY, "width": 3}
        chart.add_scatter(
            x=prices,
            y=shares,
            name=name,
            mode="lines",
            line=line | {"dash": "solid" if tree.root.splits else "dash"},
            hovertemplate="%{x:.2f} bits: %{y:.3~p}",
        )
    chart.add_vline(price, line_color=charts.GREY, annotation_text="now", annotation_position="top left")
    if forest.break_even:
        words = f"single leaf wins from {figure(forest.break_even)}"
        chart.add_vline(forest.break_even, line_color=charts.GREY, line_dash="dot", annotation_text=words)
    return chart.update_layout(yaxis={"tickformat": ".0%", "range": [0, 1.1]}, showlegend=True)


def prediction_chart(
    forest: Forest,
    trees: Sequence[Tree],
    posteriors: Sequence[float],
    chances: Sequence[float],
    average: float,
    state: int,
) -> go.Figure:
    names = [
        text.in_chart(f"{_title(forest, tree, 34)} · weight {posterior(share)}")
        for tree, share in zip(trees, posteriors, strict=True)
    ]
    values = [average, *chances]
    chart = charts.figure(f"Probability of {label(forest.target.states[state])}", height=_HEIGHT)
    chart.add_bar(
        x=values,
        orientation="h",
        text=[text.in_chart(percent(value)) for value in values],
        textposition="outside",
        marker_color=[charts.ORANGE, charts.BLUE, *[charts.faint(charts.GREY, 0.5)] * len(trees)],
        hoverinfo="skip",
        cliponaxis=False,
    )
    rows = ticks(["<b>Average over all trees</b>", f"<b>MAP:</b> {names[0]}", *names[1:]])
    return chart.update_layout(
        xaxis={"range": [0, 1.08], "tickformat": ".0%"}, yaxis={**rows, "autorange": "reversed"}, margin_t=8
    )
