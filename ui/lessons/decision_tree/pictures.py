"""Decision trees in pictures, tables and words."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from engine.core.numerals import percent, percent_from_log, percents
from engine.core.phrases import counted
from engine.lessons.decision_trees import Forest, Tree, where_they_differ
from engine.lessons.tree_space import Box, Node
from ui.frames import lesson
from ui.widgets import charts, text
from ui.widgets.beta_chart import beta_chart
from ui.widgets.charts import colour, ticks
from ui.widgets.html_table import Cell, number_cell, number_cells, show_table
from ui.widgets.number_text import cases, figure
from ui.widgets.shortening import shortened
from ui.widgets.tree_view import Item, show_tree

_HEIGHT = lesson.PLOT_HEIGHT - 20
_MOST_ITEMS = 400
_ROOMY_LEAVES, _ROOMY_NAME = 5, 16  # a tree within these leaves room for the curve beside it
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


def questions(forest: Forest, longest: int = 28) -> list[str]:
    """The attributes' names, told apart from those that the search left out too."""
    return shortened((attribute.name for attribute in (*forest.attributes, *forest.left_out)), longest)


def _titles(forest: Forest, trees: Sequence[Tree], longest: int) -> list[str]:
    """'att1 (if t, att2)': each question, with those that follow its answers. Blank where that is too long."""
    names, answers = questions(forest, 20), [shortened(attribute.states, 14) for attribute in forest.attributes]

    def outline(node: Node) -> str:
        if node.axis is None:
            return "a single leaf"
        branches = zip(answers[node.axis], node.children, strict=True)
        below = {answer: outline(child) for answer, child in branches if child.children}
        if len(below) == len(node.children) and len(set(below.values())) == 1:
            return f"{names[node.axis]}, then {next(iter(below.values()))}"
        inner = "; ".join(f"if {answer}, {words}" for answer, words in below.items())
        return f"{names[node.axis]} ({inner})" if inner else names[node.axis]

    return [words if len(words := outline(tree.root)) <= longest else "" for tree in trees]


def _distinct_titles(forest: Forest, trees: Sequence[Tree]) -> list[str]:
    titles: list[str] = []
    for place, (tree, outline) in enumerate(zip(trees, _titles(forest, trees, 44), strict=True)):
        unused = (words for words in _in_brief(forest, tree, trees[:place]) if words not in titles)
        titles.append(outline or next(unused, size(tree)))
    return titles


def _in_brief(forest: Forest, tree: Tree, better: Sequence[Tree]) -> Iterator[str]:
    """Ways to name a tree whose outline is too long, the most helpful first."""
    for rank, other in enumerate(better, 1):
        box = where_they_differ(tree, other)
        if any(value is not None for value in box):
            yield f"as {rank}, but where {_conditions(forest, box, 22)}"
    start = f"{questions(forest, 36)[tree.root.axis or 0]} first"
    yield start
    for leaf in tree.root.leaves:
        yield f"{start}, with a leaf for {_conditions(forest, leaf, 22)}"


def show_with_leaf(forest: Forest, tree: Tree) -> None:
    """The tree, beside or above the Beta curve of the leaf last clicked."""
    nodes, items = _items(forest, tree)
    first_leaf = next((place for place, node in enumerate(nodes) if not node.children), 0)
    longest = max(len(line) for item in items for line in (item.edge, *item.label.split("\n")))
    is_small = len(tree.root.leaves) <= _ROOMY_LEAVES and longest <= _ROOMY_NAME
    picture, curve = st.columns([1.6, 1], vertical_alignment="center") if is_small else (st.container(), st.container())
    with picture:
        box = nodes[show_tree(items, "tree.view", _HEIGHT, first_leaf, is_slide=True) or 0].box
    state = int(forest.class_counts(box).argmax())
    name = shortened(forest.target.states)[state]
    with curve:
        tally = f"{text.plain(name)} in {_tally(forest, box)} cases" if forest.class_counts(box).any() else "no cases"
        st.markdown(f"**{text.plain(_conditions(forest, box))}**: {tally}")
        if forest.target.size > 1:
            chart = beta_chart(forest.belief(box, state), f"Probability of {name}", _HEIGHT - 90 if is_small else 240)
            charts.show(chart, "tree.leaf")
        is_cut = sum(not node.children for node in nodes) < len(tree.root.leaves)
        st.caption(f"Click a leaf for its Beta curve.{' Deeper levels are not drawn.' if is_cut else ''}")


def _items(forest: Forest, tree: Tree) -> tuple[list[Node], list[Item]]:
    names, classes = questions(forest, 36), shortened(forest.target.states, 20)
    answers = [shortened(attribute.states, 24) for attribute in forest.attributes]

    def item(node: Node, parent: int | None = None, answer: str = "") -> Item:
        words = _leaf_words(forest, node.box, classes) if node.axis is None else f"{names[node.axis].rstrip('?')}?"
        return Item(words, parent, answer, _tone(forest, node))

    nodes, items = [tree.root], [item(tree.root)]
    for place, node in enumerate(nodes):  # grows as it goes, level by level
        if node.axis is not None and len(nodes) < _MOST_ITEMS:
            nodes += node.children
            items += [
                item(child, place, answer) for child, answer in zip(node.children, answers[node.axis], strict=True)
            ]
    return nodes, items


def _conditions(forest: Forest, box: Box, longest: int = 44) -> str:
    answers = zip(questions(forest, longest), forest.attributes, box, strict=False)
    words = (f"{name} = {shortened(one.states, longest)[value]}" for name, one, value in answers if value is not None)
    return ", ".join(words) or "All cases"


def _tally(forest: Forest, box: Box) -> str:
    counts = forest.class_counts(box)
    return f"{cases(counts.max())} of {cases(counts.sum())}"


def _leader(forest: Forest, box: Box) -> int | None:
    counts = forest.class_counts(box)
    return int(counts.argmax()) if (counts == counts.max()).sum() == 1 else None


def _leaf_words(forest: Forest, box: Box, classes: Sequence[str]) -> str:
    if not forest.class_counts(box).any():
        return "no cases"
    state = int(forest.class_counts(box).argmax())
    name = "a tie" if _leader(forest, box) is None else classes[state]
    return f"{name}\n{percents(forest.probabilities(box).tolist())[state]}\n{_tally(forest, box)}"


def _tone(forest: Forest, node: Node) -> str:
    leader = None if node.children else _leader(forest, node.box)
    return charts.GREY if leader is None else colour(leader)


def show_ranking(forest: Forest, trees: Sequence[Tree], posteriors: Sequence[float], price: float) -> None:
    rows: list[list[str | Cell]] = [
        [
            Cell(title, lead=str(rank)),
            number_cell(len(tree.root.leaves), "{:,}".format),
            *number_cells((tree.fitted_bits, tree.data_bits), "{:,.4f}".format),
            number_cell(price * tree.root.splits, figure),
            number_cell(tree.data_bits + price * tree.root.splits, "{:,.4f}".format),
            number_cell(share, posterior, is_strong=True),
        ]
        for rank, (tree, title, share) in enumerate(
            zip(trees, _distinct_titles(forest, trees), posteriors, strict=True), 1
        )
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
    with st.container(key="tree-ranks"):
        show_table(heads, rows, marked={0}, name="Trees ranked")


def price_chart(forest: Forest, leaders: Sequence[Tree], price: float) -> go.Figure:
    """The posteriors of today's leaders, and of the first and last winners, as a split gets dearer."""
    [free], last = forest.best(0, 1), forest.last_winner
    trees = list({tree.root: tree for tree in [*leaders, free, last, forest.single_leaf]}.values())
    leads = {last.root: "Last to beat the single leaf", free.root: "Best if splits are free"}
    leads |= {tree.root: f"Tree {rank}" for rank, tree in enumerate(leaders, 1)}
    evenly = np.linspace(0, max(5, 1.5 * forest.break_even, 1.1 * price), 41).tolist()
    prices = sorted({*evenly, price, forest.break_even})
    curves, measure = forest.posteriors(trees, prices), "Posterior"
    if curves.sum(axis=0).min() < _LEAST_VISIBLE:
        curves, measure = forest.rivalry(trees, prices), "Posterior among these trees alone"
    chart = charts.figure("Bits a split", measure, _HEIGHT)
    for place, (tree, title, shares) in enumerate(zip(trees, _titles(forest, trees, 34), curves, strict=True)):
        name = text.in_chart(f"{leads[tree.root]}: {title or size(tree)}") if tree.root.splits else "A single leaf"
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
        text.in_chart(f"{title or size(tree)} · weight {posterior(share)}")
        for tree, title, share in zip(trees, _titles(forest, trees, 34), posteriors, strict=True)
    ]
    values = [average, *chances]
    chart = charts.figure(f"Probability of {text.labels(forest.target.states)[state]}", height=_HEIGHT)
    chart.add_bar(
        x=values,
        orientation="h",
        text=[text.in_chart(percent(value)) for value in values],
        textposition="outside",
        marker_color=[charts.ORANGE, charts.BLUE, *[charts.faint(charts.GREY, 0.5)] * len(trees)],
        hoverinfo="skip",
        cliponaxis=False,
    )
    others = (f"Tree {rank}: {name}" for rank, name in enumerate(names[1:], 2))
    rows = ticks(["<b>Average over all trees</b>", f"<b>MAP:</b> {names[0]}", *others])
    return chart.update_layout(
        xaxis={"range": [0, 1.08], "tickformat": ".0%"}, yaxis={**rows, "autorange": "reversed"}, margin_t=8
    )
