"""The parts of the lesson on Bayesian decision trees."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.core.numerals import percents
from engine.core.phrases import counted, listed, named
from engine.lessons.decision_trees import Forest, Tree
from engine.lessons.gains import Cases, gains
from ui.frames import lesson
from ui.lessons.decision_tree import pictures
from ui.lessons.shared import fields
from ui.lessons.shared.class_picker import cases_in, pick_columns
from ui.state import saved_settings
from ui.state.saved_settings import key_for
from ui.state.session_cache import remembered
from ui.widgets import charts, text
from ui.widgets.latex import equations, series
from ui.widgets.number_text import figure
from ui.widgets.shortening import short_forms, shortened

_SAMPLES = ("two-attributes.csv", "tennis.csv", "cold-or-flu.csv", "iris.csv", "wine.csv")
_RANKED = 10
_MOST_TERMS = 4


@dataclass(frozen=True)
class _Search:
    cases: Cases
    forest: Forest
    price: float  # bits a split
    trees: Sequence[Tree]  # the best first
    posteriors: Sequence[float]

    def total(self, tree: Tree) -> float:
        return tree.data_bits + self.price * tree.root.splits


def best_tree(controls: DeltaGenerator) -> None:
    search, top = _search(controls)
    with top:
        ranks = list(range(len(search.trees)))
        rank = saved_settings.widget(
            st.selectbox,
            "Tree to show",
            key_for("tree.rank", search.forest.attributes),
            0,
            options=ranks,
            format_func=lambda at: f"Number {at + 1}" if at else "The most probable (MAP)",
        )
    tree, single = search.trees[rank], search.forest.single_leaf
    rival = f", where a single leaf needs {single.data_bits:,.4f}" if tree.root.splits else ""
    lesson.result(
        f"{f'Tree number {rank + 1}' if rank else 'The most probable tree'} has **{pictures.size(tree)}** and a "
        f"posterior of **{pictures.posterior(search.posteriors[rank])}**. It needs **{tree.data_bits:,.4f} bits** "
        f"for the data and {figure(search.price * tree.root.splits)} for its splits{rival}."
    )
    pictures.show_with_leaf(search.forest, tree)
    _close(search, tree)


def ranking(controls: DeltaGenerator) -> None:
    search, _ = _search(controls)
    best = search.trees[0]
    root_gains = remembered("tree.gains", search.cases, lambda: gains(search.cases))
    greedy = ""
    if best.root.splits and not root_gains[0].bits:
        greedy = " Every attribute alone gains **0 bits**, so growing a tree greedily would never find it."
    lesson.result(
        f"Of {pictures.how_many(search.forest)}, the one with **{pictures.size(best)}** is the most probable, at "
        f"**{pictures.posterior(search.posteriors[0])}**.{greedy}"
    )
    pictures.show_ranking(search.forest, search.trees, search.posteriors, search.price)
    _close(search, best)
    if root_gains and not greedy:
        names = shortened(gain.attribute.name for gain in root_gains)
        alone = listed(f"{name} {figure(gain.bits)}" for name, gain in zip(names, root_gains, strict=True))
        text.note(f"Bits a case gained by each attribute alone: {alone}.")


def price_of_a_split(controls: DeltaGenerator) -> None:
    search, _ = _search(controls)
    forest, best = search.forest, search.trees[0]
    price = "1 bit" if search.price == 1 else f"{figure(search.price)} bits"
    now = f"At {price} a split, the best tree has **{pictures.size(best)}**."
    turn = f"From **{figure(forest.break_even)} bits** a split, the single leaf wins."
    lesson.result(f"{now} {turn if forest.break_even else 'The single leaf wins even when splits are free.'}")
    charts.show(pictures.price_chart(forest, search.trees[:3], search.price), "tree.prices")
    _close(search, best)


def prediction(controls: DeltaGenerator) -> None:
    search, top = _search(controls)
    forest = search.forest
    labels = pictures.questions(forest, 40)
    are_short = all(len(words) <= 18 for one in forest.attributes for words in (one.name, *one.states))
    with top, st.container(horizontal=True, gap="xsmall"):
        states = [
            saved_settings.widget(
                st.selectbox,
                text.plain(label),
                key_for("tree.case", attribute),
                attribute.states[0],
                options=attribute.states,
                format_func=short_forms(attribute.states, 36).__getitem__,
                width=148 if are_short else 400,
            )
            for label, attribute in zip(labels, forest.attributes, strict=False)
        ]
    case = [attribute.index(state) for attribute, state in zip(forest.attributes, states, strict=True)]
    each = [forest.predict(tree, case).tolist() for tree in search.trees]
    average = forest.average(search.price, case).tolist()
    first, second = (chances.index(max(chances)) for chances in (each[0], average))
    names = [text.plain(state) for state in shortened(forest.target.states)]
    other = (
        f"prefers {names[second]}, at **{percents(average)[second]}**"
        if average[second] - average[first] > 1e-9
        else ""
    )
    lesson.result(
        f"For this case the MAP tree puts {names[first]} at **{percents(each[0])[first]}**. The average over "
        f"{pictures.how_many(forest)}, weighted by posterior, {other or f'puts it at **{percents(average)[first]}**'}."
    )
    chances = [row[first] for row in each]
    chart = pictures.prediction_chart(forest, search.trees, search.posteriors, chances, average[first], first)
    charts.show(chart, "tree.prediction")
    with lesson.formula():
        terms = [
            rf"{figure(share)} \cdot {chance:.4f}" for share, chance in zip(search.posteriors, chances, strict=True)
        ]
        equations(
            r"P(\text{class} \mid \text{data}) &= \textstyle\sum_T P(T \mid \text{data})\, P(\text{class} \mid T)",
            rf"&= {_sum(terms)} = {average[first]:.4f}",
        )
        st.markdown(f"A leaf with n of m cases in a class gives it (n + 1) / (m + {forest.target.size}).")
    _say_how(forest)


def _search(controls: DeltaGenerator) -> tuple[_Search, DeltaGenerator]:
    """Also returns the place for the part's own controls."""
    with controls:
        typed_price = fields.slid(
            "Bits a split", "tree.price", "1", most=5.0, step=0.1, read=lambda entry: entry.number(0, 1e6)
        )
        top = st.container()
        picked = pick_columns("tree", _SAMPLES, "Column to predict")
        # A spinner on the stage would move the tree's frame, which would then load again.
        cases, price = cases_in("tree", picked), typed_price()
        forest = remembered("tree.forest", cases, lambda: Forest.of(cases))
        return remembered("tree.search", (cases, price), lambda: _ranked(cases, forest, price)), top


def _ranked(cases: Cases, forest: Forest, price: float) -> _Search:
    trees = forest.best(price, _RANKED)
    return _Search(cases, forest, price, trees, forest.posteriors(trees, [price])[:, 0].tolist())


def _sum(terms: Sequence[str]) -> str:
    return series(terms, "+", _MOST_TERMS)


def _close(search: _Search, tree: Tree) -> None:
    kinds = search.forest.target.size
    terms = []
    for leaf in tree.root.leaves[: _MOST_TERMS + 1]:
        counts = search.forest.class_counts(leaf).tolist()
        factorials = [count for count in counts if count]
        if kinds > 2:
            factorials.append(kinds - 1)
        below = r"\,".join(f"{count:.10g}!" for count in factorials)
        terms.append(rf"\log_2 \tfrac{{{sum(counts) + kinds - 1:.10g}!}}{{{below or 1}}}")
    with lesson.formula():
        equations(
            rf"\text{{data bits}} &= {_sum(terms)} = {tree.data_bits:.4f}",
            rf"\text{{tree bits}} &= {tree.root.splits} \cdot {search.price:g} = {tree.root.splits * search.price:g}",
            rf"P(\text{{tree}} \mid \text{{data}}) &\propto 2^{{-{search.total(tree):.4f}}}",
        )
        st.markdown(
            "Each term is one leaf, with a uniform prior on its probabilities. With every leaf at its own frequencies "
            f"(ML) the data would take {tree.fitted_bits:,.4f} bits, but by that measure a larger tree never loses."
        )
    _say_how(search.forest)


def _say_how(forest: Forest) -> None:
    words = f"The search was exhaustive: {pictures.how_many(forest)}."
    if forest.left_out:
        used = named(pictures.questions(forest, 40)[: len(forest.attributes)])
        words = (
            f"The search was not exhaustive, as there are too many trees. It tried every tree on {used}, which look "
            f"the most telling, and none on the other {counted(len(forest.left_out), 'column')}."
        )
    if any(attribute.size > 2 for attribute in forest.attributes):
        words += " A question with three answers counts as two splits."
    text.note(words)
