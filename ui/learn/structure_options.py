"""The method and the rules by which arcs are found. They are kept in the network."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st
from msgspec import structs

from engine.core import limits
from engine.core.phrases import folded, listed
from engine.editing.column_edits import SetSearch
from engine.learning.structure.settings import NEEDS_TARGET
from engine.model.provenance import Arc, Search, SearchMethod
from session.columns.editor import Columns
from session.renames import followed
from ui.learn.fit_settings import seed_input
from ui.learn.matched_table import MatchedTable
from ui.state import current_tab, saved_settings
from ui.widgets import number_field, text
from ui.widgets.callbacks import with_value
from ui.widgets.multiselect import multiselect

METHODS: dict[SearchMethod, str] = {
    "search": "Search for the best score",
    "chow_liu": "A tree (Chow-Liu)",
    "naive_bayes": "Naive Bayes",
    "tan": "Naive Bayes with a tree (TAN)",
    "pc": "Independence tests (PC)",
}
_SCORES = {"bic": "BIC (description length)", "bdeu": "BDeu"}
_TARGET_WORDS = ("class", "target", "label", "outcome", "diagnosis", "survived")


@dataclass(frozen=True)
class _Rules:
    columns: Columns

    @property
    def search(self) -> Search:
        return self.columns.read().drawn.provenance.search

    def change(self, **fields: Any) -> None:
        self.columns.change(SetSearch(structs.replace(self.search, **fields)))

    def control(self, make: Callable[..., Any], label: str, field: str, shown: object, **options: Any) -> None:
        key = f"learn.search.{field}"
        st.session_state[key] = shown
        make(label, key=key, on_change=with_value(key, lambda value: self.change(**{field: value})), **options)

    def set_arc(self, arc: Arc, field: str | None) -> None:
        lists = {
            name: [other for other in getattr(self.search, name) if other != arc] for name in ("required", "forbidden")
        }
        self.change(**{name: (*arcs, arc) if name == field else tuple(arcs) for name, arcs in lists.items()})

    def set_tier(self, number: int, names: Sequence[str], members: Sequence[str]) -> None:
        """A node is in one tier, so it leaves any other. Those whose columns are not in use stay where they are."""
        tiers = [[name for name in tier if name not in members] for tier in self.search.tiers]
        tiers += [[] for _ in range(number + 1 - len(tiers))]
        tiers[number] = [*members, *(name for name in tiers[number] if name not in names)]
        while tiers and not tiers[-1]:
            tiers.pop()
        self.change(tiers=tuple(map(tuple, tiers)))


def target_choice(matched: MatchedTable, names: Sequence[str]) -> str:
    """The node to predict, for a check."""
    key = "learn.predicted"
    in_version_1 = saved_settings.recall(saved_settings.key_for("learn.target", sorted(names)), str, "")
    chosen = followed(current_tab.settings(), saved_settings.recall(key, str, in_version_1), names)
    st.session_state[key] = target = chosen if chosen in names else _likely_target(matched, names)
    st.selectbox(
        "Predict", names, key=key, width=220, on_change=with_value(key, lambda name: saved_settings.keep(key, name))
    )
    return target


def _likely_target(matched: MatchedTable, names: Sequence[str]) -> str:
    """That of the search; one that is named like an answer; or else the table's last answer that has an arc."""
    read, joined = matched.read, {name for arc in matched.network.arcs for name in arc}
    answers = [
        name for name, own in read.categories.readings.items() if own.use != "date" and name in read.encoding.names
    ]
    in_order = [name for column in answers if (name := read.encoding.names[column]) in names]
    said = [name for name in names if name == matched.document.provenance.search.target]
    said += [name for name in names if folded(name) in _TARGET_WORDS]
    return said[0] if said else ([name for name in in_order if name in joined] or in_order or names)[-1]


def choose_search(matched: MatchedTable, names: Sequence[str]) -> Search:
    """Draws into a row of controls."""
    rules = _Rules(matched.columns)
    search = rules.search
    rules.control(
        st.selectbox, "Method", "method", search.method, options=list(METHODS), format_func=METHODS.get, width=250
    )
    if search.method in NEEDS_TARGET:
        search = structs.replace(search, target=_likely_target(matched, names))
        rules.control(st.selectbox, "Predict", "target", search.target, options=names, width=180)
    with st.popover("Rules"), st.container(width=560, gap="xsmall"):
        with st.container(horizontal=True):
            _scoring(rules)
            rules.control(
                st.selectbox,
                "Most parents",
                "parent_limit",
                search.parent_limit,
                options=[None, *range(limits.PARENTS)],
                width=120,
                placeholder="Any",
                format_func=lambda limit: "Any" if limit is None else str(limit),
            )
            seed_input()
        if search.start_from_drawing is None:
            search = structs.replace(search, start_from_drawing=not set(names).issuperset(matched.network.names))
        if search.method == "search" and matched.network.arcs:
            about = "The search improves on your arcs, and takes your hidden nodes into account."
            rules.control(
                st.checkbox, "Start from my drawing", "start_from_drawing", search.start_from_drawing, help=about
            )
        _arc_rules(rules, names)
        _tiers(rules, names)
    return search


def describe_rules(search: Search, names: Sequence[str]) -> None:
    """Rules are folded away, so those in force are named."""
    search = search.following(lambda name: name if name in names else None)
    rules = [f"{a} → {b} is required" for a, b in search.required]
    rules += [f"{a} → {b} is forbidden" for a, b in search.forbidden]
    if any(search.tiers):
        rules.append("the nodes are in tiers")
    if search.parent_limit is not None:
        rules.append(f"the limit on parents is {search.parent_limit}")
    if rules:
        text.note(f"Rules: {listed(rules)}.")


def _scoring(rules: _Rules) -> None:
    search = rules.search
    if search.method == "pc":
        levels, about = sorted({0.001, 0.01, 0.05, 0.1, search.significance}), "The higher, the more arcs."
        rules.control(
            st.selectbox, "Significance", "significance", search.significance, options=levels, width=120, help=about
        )
    elif search.method == "search":
        rules.control(
            st.selectbox, "Score", "score", search.score, options=list(_SCORES), format_func=_SCORES.get, width=220
        )
        if search.score == "bdeu":
            number_field.showing(
                "Imagined cases",
                "learn.search.prior_cases",
                float(search.prior_cases),
                0.001,
                1e6,
                lambda cases: rules.change(prior_cases=cases),
                step=1,
                width=140,
            )


def _arc_rules(rules: _Rules, names: Sequence[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        arc = st.selectbox("The arc from", names, width=160), st.selectbox("to", names, len(names) - 1, width=160)
        st.button("Require", on_click=rules.set_arc, args=(arc, "required"), disabled=arc[0] == arc[1])
        st.button("Forbid", on_click=rules.set_arc, args=(arc, "forbidden"), disabled=arc[0] == arc[1])
    with st.container(horizontal=True, gap="xsmall"):
        for field, arcs in (("required", rules.search.required), ("forbidden", rules.search.forbidden)):
            for arc in arcs:
                idle = "" if set(arc) <= set(names) else " (not in use)"
                label, key = (
                    text.plain(f"{arc[0]} → {arc[1]} {field}{idle}"),
                    saved_settings.key_for("learn.rule", arc, field),
                )
                st.button(label, key, icon=":material/close:", on_click=rules.set_arc, args=(arc, None))


def _tiers(rules: _Rules, names: Sequence[str]) -> None:
    tiers = rules.search.tiers or ((),)
    for number, tier in enumerate((*tiers, ())):
        key = f"learn.search.tier.{number}"
        st.session_state[key] = [name for name in tier if name in names]
        multiselect(
            f"Tier {number + 1}",
            names,
            key=key,
            on_change=with_value(key, partial(rules.set_tier, number, names)),
            placeholder="Later nodes" if number else "The earliest nodes",
            help=None if number else "No chain of arcs leads from a later tier to an earlier one.",
        )
