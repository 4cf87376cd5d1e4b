"""The method and the rules by which arcs are found."""

from collections.abc import Sequence

import msgspec
import streamlit as st

from engine import Network
from engine.core import limits
from engine.core.phrases import folded, listed
from engine.learning.structure.settings import NEEDS_TARGET, Settings
from engine.model.provenance import Arc, ScoreName, SearchMethod
from ui.learn.fit_settings import seed_input
from ui.state import saved_settings
from ui.state.saved_settings import key_for
from ui.widgets import number_field, text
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


class Options(msgspec.Struct, frozen=True):
    """`Settings` apart from the drawing. Browsers store this, so fields keep their names and meanings."""

    method: SearchMethod = "search"
    target: str | None = None
    score: ScoreName = "bic"
    prior_cases: float = 1.0
    significance: float = 0.01
    required: tuple[Arc, ...] = ()
    forbidden: tuple[Arc, ...] = ()
    tiers: tuple[tuple[str, ...], ...] = ()
    parent_limit: int | None = None
    start_from_drawing: bool = False

    def settings(self, drawing: Network, locked: Sequence[str]) -> Settings:
        return Settings(**msgspec.structs.asdict(self), drawing=drawing, locked=tuple(locked))


def latest_options(names: Sequence[str]) -> Options:
    return saved_settings.recall(key_for("learn.options", sorted(names)), Options, Options())


def target_choice(names: Sequence[str], last_column: str) -> str:
    """The column to predict. It starts on one that is named like an answer, or else on the table's last."""
    fallback = last_column if last_column in names else names[-1]
    likely = next((name for name in names if folded(name) in _TARGET_WORDS), fallback)
    return saved_settings.widget(
        st.selectbox, "Predict", key_for("learn.target", sorted(names)), likely, options=names, width=180
    )


def choose_options(names: Sequence[str], last_column: str, has_arcs: bool, has_hidden: bool) -> Options:
    """Draws into a row of controls."""
    key = key_for("learn.rules", sorted(names))
    method: SearchMethod = saved_settings.widget(
        st.selectbox, "Method", "learn.method", "search", options=list(METHODS), format_func=METHODS.get, width=250
    )
    options = Options(method, target_choice(names, last_column) if method in NEEDS_TARGET else None)
    with st.popover("Rules"), st.container(width=560, gap="xsmall"):
        with st.container(horizontal=True):
            options = _scoring(options)
            limit = saved_settings.widget(
                st.selectbox,
                "Most parents",
                "learn.parents",
                -1,
                options=range(-1, limits.PARENTS),
                width=120,
                format_func=lambda limit: "Any" if limit < 0 else str(limit),
            )
            seed_input()
        is_built_on = (
            method == "search"
            and has_arcs
            and saved_settings.widget(
                st.checkbox,
                "Start from my drawing",
                f"learn.from-drawing.{has_hidden}",
                has_hidden,
                help="The search improves on your arcs, and takes your hidden nodes into account.",
            )
        )
        required, forbidden = _arc_rules(key, names)
        options = msgspec.structs.replace(
            options,
            required=required,
            forbidden=forbidden,
            tiers=_tiers(key, names),
            parent_limit=None if limit < 0 else limit,
            start_from_drawing=is_built_on,
        )
    saved_settings.keep(key_for("learn.options", sorted(names)), options)
    return options


def describe_rules(options: Options) -> None:
    """Rules are folded away, so those in force are named."""
    rules = [f"{a} → {b} is required" for a, b in options.required]
    rules += [f"{a} → {b} is forbidden" for a, b in options.forbidden]
    if options.tiers:
        rules.append("the nodes are in tiers")
    if options.parent_limit is not None:
        rules.append(f"the limit on parents is {options.parent_limit}")
    if rules:
        text.note(f"Rules: {listed(rules)}.")


def _scoring(options: Options) -> Options:
    if options.method == "pc":
        level = saved_settings.widget(
            st.selectbox,
            "Significance",
            "learn.significance",
            0.01,
            options=[0.001, 0.01, 0.05, 0.1],
            width=120,
            help="The higher, the more arcs.",
        )
        return msgspec.structs.replace(options, significance=level)
    if options.method != "search":
        return options
    score = saved_settings.widget(
        st.selectbox, "Score", "learn.score", "bic", options=list(_SCORES), format_func=_SCORES.get, width=220
    )
    cases = 1.0
    if score == "bdeu":
        cases = number_field.saved("Imagined cases", "learn.score.cases", 1.0, 0.001, 1e6, step=1, width=140)
    return msgspec.structs.replace(options, score=score, prior_cases=cases)


def _arc_rules(key: str, names: Sequence[str]) -> tuple[tuple[Arc, ...], tuple[Arc, ...]]:
    rules = {(a, b): is_required for a, b, is_required in saved_settings.recall(key, list[tuple[str, str, bool]], [])}

    def keep(changed: dict[Arc, bool]) -> None:
        saved_settings.keep(key, [(*arc, is_required) for arc, is_required in changed.items()])

    with st.container(horizontal=True, vertical_alignment="bottom"):
        arc = st.selectbox("The arc from", names, width=160), st.selectbox("to", names, len(names) - 1, width=160)
        st.button("Require", on_click=keep, args=({**rules, arc: True},), disabled=arc[0] == arc[1])
        st.button("Forbid", on_click=keep, args=({**rules, arc: False},), disabled=arc[0] == arc[1])
    with st.container(horizontal=True, gap="xsmall"):
        for place, (arc, is_required) in enumerate(rules.items()):
            st.button(
                text.plain(f"{arc[0]} → {arc[1]} {'required' if is_required else 'forbidden'}"),
                f"{key}.drop.{place}",
                icon=":material/close:",
                on_click=keep,
                args=({a: r for a, r in rules.items() if a != arc},),
            )
    return tuple(arc for arc in rules if rules[arc]), tuple(arc for arc in rules if not rules[arc])


def _tiers(key: str, names: Sequence[str]) -> tuple[tuple[str, ...], ...]:
    tiers: list[tuple[str, ...]] = []
    while len(tiers) < 2 or tiers[-1]:
        members: list[str] = saved_settings.widget(
            multiselect,
            f"Tier {len(tiers) + 1}",
            f"{key}.tier.{len(tiers)}",
            [],
            options=names,
            placeholder="Later nodes" if tiers else "The earliest nodes",
            help=None if tiers else "No arc runs from a later tier to an earlier one. Nodes in no tier are free.",
        )
        tiers.append(tuple(members))
    return tuple(tier for tier in tiers if tier)
