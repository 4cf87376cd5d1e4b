"""Ask a question, mark the answer, and show the solution."""

from dataclasses import replace

import streamlit as st

from engine import Document, UserError
from engine.analysis.independence import separation
from engine.analysis.practice import Mark, PosteriorQuestion, independence_question, posterior_question
from engine.analysis.working.solve import work_out_belief
from engine.core.factor import Factor
from engine.core.numerals import cell_text
from engine.core.phrases import named
from session.editor.inspector import table_state
from session.editor.spotlight import Spotlight
from ui.practice.progress import Progress
from ui.widgets import text, wording
from ui.widgets.html_table import Row, number_cells, show_table
from ui.widgets.path_view import show_paths
from ui.widgets.working_view import draw_working


def ask_posterior(document: Document) -> Spotlight:
    progress = Progress("posterior", document.network, posterior_question)
    question = progress.question
    mark = None if progress.answer is None else _marked(question, progress.answer)
    is_right = isinstance(mark, Mark) and mark.is_right

    def check() -> None:
        given = _marked(question, typed := st.session_state[progress.field])
        progress.give(typed, given.is_right if isinstance(given, Mark) else None)

    wording.answer(text.plain(str(question)))
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.form("practice.form", border=False, width=290), st.container(horizontal=True, wrap=False):
            st.session_state.setdefault(progress.field, progress.answer or "")
            st.text_input(
                "Your answer",
                key=progress.field,
                placeholder="0.25, 25% or 1/4",
                label_visibility="collapsed",
                autocomplete="off",
            )
            st.form_submit_button("Check", type="secondary" if is_right else "primary", on_click=check)
        st.button("Show the solution", on_click=progress.reveal)
        progress.next_button(is_due=is_right)
    if progress.is_solution_open:
        st.dialog("The solution", width="large", on_dismiss=progress.close_solution)(_show_solution)(question)
    if isinstance(mark, UserError):
        text.error(str(mark))
    elif mark is not None:
        _show_mark(mark, f"It is {_exactly(question)}." if is_right else mark.hint or "Try again.")
    progress.show_score(_findings_note(document))
    if unfilled := [name for name in question.part.names if table_state(document.nodes[name])]:
        text.note(f"Some rows of {named(unfilled)} are not filled in yet. Use the numbers below.")
    with st.container(horizontal=True, key="practice-tables"):
        for table in question.part.factors:
            with st.container(width="content", gap="xxsmall"):
                _show_table(table)
    tags = {**dict.fromkeys(question.findings, "known"), question.target: "asked"}
    return Spotlight(nodes=tags, states=[*question.findings.items(), (question.target, question.state)])


def ask_independence(document: Document) -> Spotlight:
    network = document.network
    progress = Progress("independence", network, independence_question)
    question = progress.question
    wording.answer(text.plain(str(question)))
    with st.container(horizontal=True):
        for label, says in (("Yes, independent", True), ("No, connected", False)):
            answer = "yes" if says else "no", says == question.answer
            st.button(label, on_click=progress.give, args=answer, disabled=progress.answer is not None)
        progress.next_button(is_due=progress.answer is not None)
    known = dict.fromkeys(question.given, "known")
    if progress.answer is None:
        progress.show_score(f"{_findings_note(document)} Go by the arcs alone (d-separation).")
        return Spotlight(nodes={**known, question.first: "asked", question.second: "asked"})
    result = separation(network, question.first, question.second, {name: network.states(name)[0] for name in known})
    why = "every path between them is blocked" if result.paths else "no path joins them"
    verdict = f"independent: {why}" if question.answer else "connected: news can pass along an open path"
    _show_mark(Mark((progress.answer == "yes") == question.answer), f"They are {verdict}.")
    progress.show_score(_findings_note(document))
    if not (result.is_separated or result.is_complete):  # among many, the blocked ones only hide the reason
        result = replace(result, paths=tuple(path for path in result.paths if path.is_open))
    paths = show_paths(result, question.first, question.second)
    return replace(paths, nodes={**known, **paths.nodes})


def _marked(question: PosteriorQuestion, typed: str) -> Mark | UserError:
    try:
        return question.mark(typed)
    except UserError as error:
        return error


def _exactly(question: PosteriorQuestion) -> str:
    return ", or ".join(question.printed_answers)


def _show_mark(mark: Mark, remark: str) -> None:
    if mark.is_right:
        st.success(f"**Right.** {remark}", icon=":material/check:")
    else:
        st.warning(f"**Not quite.** {remark}", icon=":material/close:")


def _findings_note(document: Document) -> str:
    return "The findings on the canvas play no part here." if document.standing.nodes else ""


def _show_table(table: Factor) -> None:
    given = f" | {', '.join(table.names[:-1])}" if table.parents else ""
    st.markdown(wording.strong(f"P({table.node.name}{given})"))
    rows: list[Row] = [
        [*table.row_states(at), *number_cells(row, cell_text)] for at, row in enumerate(table.rows.tolist())
    ]
    show_table([*table.names[:-1], *table.node.states], rows, len(table.parents), name=f"Table of {table.node.name}")


def _show_solution(question: PosteriorQuestion) -> None:
    st.markdown(f"{text.plain(str(question))} It is **{text.plain(_exactly(question))}**.")
    draw_working(work_out_belief(question.part, question.target, question.state, question.findings))
