"""The user's choices on how tables are learnt: the prior, and where EM starts."""

from dataclasses import dataclass

import streamlit as st

from engine.analysis.case_support import is_counted
from engine.core import priors
from engine.editing.learning_edits import prior_knowledge_of
from engine.learning.parameters.fitting import Problem
from engine.learning.parameters.starts import Start
from ui.learn.matched_table import MatchedTable
from ui.state import saved_settings
from ui.widgets import number_field

STARTS: dict[Start, str] = {
    "usual": "The best guess, then at random",
    "made_up": "Made-up data",
    "random": "Random tables",
    "current": "My current tables",
    "uniform": "Uniform tables",
}
_PRIORS = {
    "add": "The same in every cell (add-k)",
    "bdeu": "Spread over each table (BDeu)",
    "current": "My current tables",
    "none": "None",
}
_STRENGTHS = {  # per prior: label, key, default, help
    "add": (
        "Imagined cases per cell",
        "learn.prior",
        1.0,
        "The prior. With 1 (add-one), what the data happen to lack stays possible. 0 is no prior.",
    ),
    "bdeu": (
        "Imagined cases per table",
        "learn.prior.bdeu",
        1.0,
        "BDeu's equivalent sample size, which all the cells of a table share evenly.",
    ),
    "current": (
        "Each row is worth",
        "learn.prior.current",
        10.0,
        "As many cases as this. The more, the more data it takes to move your numbers.",
    ),
}


@dataclass(frozen=True)
class FitSettings:
    prior_kind: str
    strength: float
    seed: int
    is_adding: bool

    @classmethod
    def recalled(cls, matched: MatchedTable) -> "FitSettings":
        """As its widgets last had it."""
        kind = _prior_kind()
        strength = saved_settings.recall(_STRENGTHS[kind][1], float, _STRENGTHS[kind][2]) if kind in _STRENGTHS else 0.0
        is_adding = _has_counts(matched) and bool(st.session_state.get(_adding_key(matched)))
        return cls(kind, strength, saved_settings.recall("learn.seed", int, 0), is_adding)

    @property
    def prior(self) -> priors.Prior:
        return {"bdeu": priors.bdeu, "current": priors.current_tables}.get(self.prior_kind, priors.add_k)(self.strength)

    def problem(self, matched: MatchedTable) -> Problem:
        return Problem(matched.network, matched.seen, self.prior, prior_knowledge_of(matched.document, self.is_adding))


def _prior_kind() -> str:
    kind = st.session_state.get("learn.prior.kind") or saved_settings.recall("learn.prior.kind", str, "add")
    return kind if kind in _PRIORS else "add"


def prior_choice() -> None:
    saved_settings.widget(
        st.selectbox,
        "Prior",
        "learn.prior.kind",
        "add",
        options=list(_PRIORS),
        format_func=_PRIORS.get,
        help="Cases imagined before the real ones. They matter most where the table has few.",
    )


def strength_input() -> None:
    if (kind := _prior_kind()) in _STRENGTHS:
        label, key, default, about = _STRENGTHS[kind]
        number_field.saved(label, key, default, 0, 1e6, step=1, width=185, help=about)


def seed_input() -> int:
    about = "Settles every random choice. The same seed gives the same result."
    return number_field.saved("Random seed", "learn.seed", 0, 0, 10**9, step=1, width=130, help=about)


def adding_choice(matched: MatchedTable) -> None:
    if _has_counts(matched):
        st.checkbox(
            "Add to the cases learnt earlier",
            key=_adding_key(matched),
            help="For a table of new cases. Otherwise it replaces the earlier ones. The earlier prior counts once.",
        )


def _adding_key(matched: MatchedTable) -> str:
    """New for each table and each result, so that no table is added twice by oversight."""
    return f"learn.adding.{matched.data.digest.hex()}.{matched.drawn.network.digest.hex()}"


def _has_counts(matched: MatchedTable) -> bool:
    return any(map(is_counted, matched.document.nodes.values()))
