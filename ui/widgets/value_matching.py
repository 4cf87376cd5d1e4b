"""Ask what the values that match no state mean, and show how the others are read."""

from collections.abc import Iterable, Mapping
from functools import partial

import streamlit as st

from engine import Dataset, Document, UserError
from engine.core.numerals import number_text
from engine.core.phrases import counted, listed, named, quoted
from engine.data.discretisation import parse_cuts
from engine.editing.reconciling import EVERY_OTHER, Answer, GivenCuts, Otherwise, Question, Reconciliation, reconcile
from engine.model.domains import Ranges
from session.renames import followed
from ui.state import current_tab, saved_settings
from ui.widgets import text
from ui.widgets.callbacks import with_value
from ui.widgets.column_editor import show_histogram

_MOST_QUESTIONS = 12
_OTHERWISE = {Otherwise.ADD: "Add it as a new state", Otherwise.BLANK: "Treat it as a blank"}


class Values:
    """What the table's values mean. Nothing is dropped or retyped without showing it.

    Learning and scoring share the answers. With `keeps_states`, no value can become a new state.
    """

    def __init__(
        self, document: Document, data: Dataset, columns: Mapping[str, str | None], keeps_states: bool = False
    ) -> None:
        self._document, self._data, self._columns = document, data, columns
        stored = saved_settings.recall(
            "learn.values", list[tuple[str, str, bool, str]], []
        )  # node, value, is a state, answer
        is_same_table = saved_settings.recall("learn.values.table", str, "") == data.digest.hex()
        now_called = partial(followed, current_tab.settings())
        self._answers: dict[tuple[str, str], Answer] = {}
        for node, value, is_state, answer in stored:
            if value != EVERY_OTHER or is_same_table:
                name = now_called(node, document.nodes)
                states = document.network.states(name) if name in document.nodes else ()
                self._answers[name, value] = now_called(answer, states) if is_state else Otherwise(answer)
        ranges = saved_settings.recall("learn.ranges", dict[str, GivenCuts], {})
        self._ranges = {now_called(node, document.nodes): cuts for node, cuts in ranges.items()}
        self.result: Reconciliation = reconcile(document, data, columns, self._answers, self._ranges, keeps_states)

    @property
    def is_settled(self) -> bool:
        return not self.result.open_questions and not self.result.uncut_nodes

    def ask(self) -> None:
        """What is still open."""
        if self.result.uncut_nodes:
            self._ask_for_cuts(self.result.uncut_nodes[0], has_room=True)
            return
        unanswered = self.result.open_questions
        values = list(dict.fromkeys(question.value for question in unanswered))
        limits = self._limits(question.node for question in unanswered)
        request = f"Say how to read {'each' if values[1:] else 'it'}."
        st.warning(text.plain(" ".join([f"No state matches {named(values)}.", *limits[:3], request])))
        if len(unanswered) > 1:
            everything = [(node, EVERY_OTHER) for node in dict.fromkeys(question.node for question in unanswered)]
            with st.container(horizontal=True):
                if any(Otherwise.ADD in question.options for question in unanswered):
                    st.button("Add all as states", on_click=self._answer, args=(everything, Otherwise.ADD))
                st.button("Treat all as blanks", on_click=self._answer, args=(everything, Otherwise.BLANK))
        with st.container(horizontal=True):
            for question in unanswered[:_MOST_QUESTIONS]:
                self._question(question, width=260)

    def show_receipt(self) -> None:
        """What is settled, with the means to change it."""
        result = self.result
        answered = [question for question in result.questions if question.answer is not None]
        is_cut = [name for name in result.numeric_nodes if name not in result.uncut_nodes]
        if answered or is_cut:
            with st.expander("How other values are read", key="learn.questions"):
                for name in is_cut:
                    self._ask_for_cuts(name, has_room=False)
                for question in answered[: 3 * _MOST_QUESTIONS]:
                    self._question(question)
                if self._answers:
                    st.button("Forget my answers", on_click=saved_settings.keep, args=("learn.values", []))
        words = {Otherwise.ADD: "a new state", Otherwise.BLANK: "a blank"}
        readings = [f"{quoted(value)} as {quoted(state)}" for value, state in result.respelt.items()]
        readings += [
            f"{quoted(question.value)} as {quoted(answer) if isinstance(answer, str) else words[answer]}"
            for question in result.questions
            if (answer := question.answer) is not None
        ]
        if readings:
            text.note(f"Reading {listed(dict.fromkeys(readings), 8)}.")
        if result.restated_nodes:
            text.note(f"The states of {named(result.restated_nodes)} will come from the table.")

    def _limits(self, names: Iterable[str]) -> list[str]:
        """What those of the nodes that have outer edges can hold."""
        domains = {name: self._document.node(name).domain for name in names}
        return [
            f"{quoted(name)} takes {domain.numbers_of(0, len(domain.names) - 1)}."
            for name, domain in domains.items()
            if isinstance(domain, Ranges) and (domain.low, domain.high) != (None, None)
        ]

    def _answer(self, subjects: list[tuple[str, str]], chosen: Answer) -> None:
        self._answers.update(dict.fromkeys(subjects, chosen))
        saved_settings.keep(
            "learn.values", [(*about, isinstance(given, str), given) for about, given in self._answers.items()]
        )
        saved_settings.keep("learn.values.table", self._data.digest.hex())

    def _question(self, question: Question, width: int | None = None) -> None:
        widget, options = f"learn.value.{question!r}", question.options
        st.selectbox(
            text.plain(f"{quoted(question.value, 30)} in {question.node} ({counted(question.row_count, 'row')})"),
            options,
            key=widget,
            index=None if question.answer is None else options.index(question.answer),
            placeholder="Choose what it means",
            width=width or "stretch",
            format_func=lambda option: _OTHERWISE.get(option) or f"Read it as {quoted(option)}",
            on_change=with_value(widget, partial(self._answer, [(question.node, question.value)]), forget=True),
        )

    def _ask_for_cuts(self, name: str, has_room: bool) -> None:
        states, given = self._document.network.states(name), self._ranges.get(name, GivenCuts())
        column = self._data.unweighted().column(self._columns[name] or name)
        wanted = counted(len(states) - 1, "cut")
        if has_room:
            need = f"{quoted(column.name)} holds numbers, but the node's states are {named(states)}."
            st.warning(text.plain(f"{need} Type the {wanted} between them; a number on a cut goes to the higher side."))
        widget = f"learn.cuts.{name}"
        with st.container(horizontal=True, vertical_alignment="bottom"):
            typed = st.text_input(
                text.plain(f"Cut {name} at"), ", ".join(map(number_text, given.cuts)), key=widget, width=260
            )
            label = text.plain(f"{quoted(states[0], 20)} is the highest")
            is_falling = st.checkbox(label, given.is_falling, key=f"{widget}.falling")
            is_pressed = st.button("Use these cuts", key=f"{widget}.use", type="primary" if has_room else "secondary")
        cuts: tuple[float, ...] = ()
        try:
            cuts = parse_cuts(typed)
            if is_pressed and len(cuts) != len(states) - 1:
                raise UserError(f"{counted(len(states), 'state')} need {wanted}, not {len(cuts)}.")
            if is_pressed:
                saved_settings.keep("learn.ranges", {**self._ranges, name: GivenCuts(cuts, is_falling)})
                st.rerun()
        except UserError as error:
            text.error(str(error))
        if has_room:
            show_histogram(widget, column, self._data, cuts)
