"""What a copied feature does to naive Bayes: more confidence, with no more evidence."""

import plotly.graph_objects as go
import streamlit as st

from engine.core.arrays import Floats
from engine.core.latex import latex_text
from engine.core.numerals import percent, percents
from engine.core.phrases import quoted
from engine.lessons.class_scores import posteriors
from engine.lessons.naive_bayes_uses import WorkedCase, with_copies, work_case
from ui.frames import lesson
from ui.lessons.naive_bayes.controls import Setup, case_fields
from ui.lessons.naive_bayes.one_case import MOST_CLASSES, latex_factor, sentence_for
from ui.state import saved_settings
from ui.state.session_cache import remembered
from ui.widgets import charts, text
from ui.widgets.latex import equations
from ui.widgets.number_text import from_log
from ui.widgets.shortening import short_forms, shortened
from ui.widgets.text import bold_names, label, short

_MOST_COPIES = 8


def overconfidence(setup: Setup) -> None:
    names = list(setup.examples.cells)
    if not names:
        lesson.result("There is no feature to copy. Add one under Features, on the left.")
        return
    with setup.controls:
        name = saved_settings.widget(
            st.selectbox,
            "Feature to copy",
            f"{setup.key}.copied",
            names[0],
            options=names,
            format_func=short_forms(names, 36).get,
        )
        times = saved_settings.widget(
            st.slider, "Times it is counted", "naive-bayes.copies", 3, min_value=1, max_value=_MOST_COPIES
        )
        with st.expander("The case"):
            typed = case_fields(setup)
    case = work_case(setup.model, setup.examples, typed)
    beliefs = posteriors(case.scores_with_copies(name, _MOST_COPIES))
    sure, right = remembered(
        "naive-bayes.copies",
        (setup.job, name),
        lambda: with_copies(setup.examples, setup.estimation, name, _MOST_COPIES),
    )
    at = int(beliefs[:, times - 1].argmax())
    shares = [percents(column)[at] for column in beliefs.T.tolist()]
    feature, answer = text.plain(quoted(short(name, 30, names))), bold_names([case.classes[at]], case.classes)
    if not case.winners:
        lesson.result(sentence_for(case, setup))
    elif times == 1:
        lesson.result(f"With {feature} counted once, belief in {answer} is **{shares[0]}**. Now copy it.")
    elif shares[0] == shares[times - 1]:
        lesson.result(f"Here, copies of {feature} leave belief in {answer} at **{shares[0]}**. Try another case.")
    else:
        lesson.result(
            f"Counting {feature} {times} times moves belief in {answer} from {shares[0]} to **{shares[times - 1]}**."
        )
    st.caption(
        "A copy tells nothing new, but naive Bayes takes it for fresh evidence. Correlated features do the same."
    )
    heading = label(case.classes[at], among=case.classes)
    charts.show(_copies_chart(heading, beliefs[at], shares, sure, right, times), "naive-bayes.copied")
    with lesson.formula():
        _show_copied_formula(case, name, times)


def _show_copied_formula(case: WorkedCase, name: str, times: int) -> None:
    given = rf"P({latex_text(short(name))} \mid c)"
    lines = [rf"\text{{score}}(c) &= P(c) \prod_i P(x_i \mid c) \times {given}^{{{times - 1}}}"]
    term = next((term for term in case.terms[1:] if term.name == name), None)
    scores, classes = case.scores_with_copies(name, times), shortened(case.classes)
    for at in case.likeliest(MOST_CLASSES):
        once, copied = (from_log(scores[at, place], latex=True) for place in (0, -1))
        factor = rf"\left({latex_factor(term, at) if term else 1}\right)^{{{times - 1}}}"
        lines.append(rf"\text{{score}}({latex_text(classes[at])}) &= {once} \times {factor} = {copied}")
    equations(*lines)


def _copies_chart(
    answer: str, beliefs: Floats, shares: list[str], sure: Floats, right: Floats, times: int
) -> go.Figure:
    chart = charts.figure("Times that the feature is counted", "", lesson.PLOT_HEIGHT)
    counts = list(range(1, len(beliefs) + 1))
    chart.add_bar(
        x=counts,
        y=beliefs,
        text=shares,
        textposition="outside",
        cliponaxis=False,
        hoverinfo="skip",
        marker_color=[charts.BLUE if count == times else charts.faint(charts.BLUE, 0.35) for count in counts],
        showlegend=False,
        textangle=0,
        constraintext="none",
        textfont_size=13,
    )
    _add_curves(chart, sure, right, times)
    clearest = max((0.1, 0.3, 0.5, 0.7, 0.9), key=lambda level: min(0.2, *abs(sure - level), *abs(right - level)))
    percentages = {"range": [0, 1.06], "tickformat": ".0%", "tickfont_size": 13}
    heading = {"y": 1.02, "yref": "paper", "xref": "paper", "yanchor": "bottom", "xanchor": "left", "showarrow": False}
    return chart.update_layout(
        xaxis={"domain": [0, 0.52], "dtick": 1},
        xaxis2={"domain": [0.6, 1], "dtick": 1, "anchor": "y2", "title": chart.layout.xaxis.title, "tickfont_size": 13},
        yaxis=percentages,
        yaxis2={"anchor": "x2", **percentages},
        legend={"x": 1, "xanchor": "right", "y": clearest / 1.06, "yanchor": "middle", "orientation": "v"},
        annotations=[
            {"x": 0, "text": f"<b>This case:</b> belief in {answer}", **heading},
            {"x": 0.6, "text": "<b>All cases,</b> each unseen in learning", **heading},
        ],
    )


def _add_curves(chart: go.Figure, sure: Floats, right: Floats, times: int) -> None:
    counts = list(range(1, len(sure) + 1))
    for name, values, tint, dash in (
        ("How sure it is", sure, charts.ORANGE, "solid"),
        ("How often it is right", right, charts.TEAL, "dash"),
    ):
        chart.add_scatter(
            x=counts,
            y=values,
            xaxis="x2",
            yaxis="y2",
            name=name,
            line={"color": tint, "width": 3, "dash": dash},
            mode="lines+markers+text",
            marker_size=[14 if count == times else 6 for count in counts],
            text=[percent(value) if count == times else "" for count, value in zip(counts, values, strict=True)],
            textposition="top center" if (values is sure) == (sure[times - 1] >= right[times - 1]) else "bottom right",
            cliponaxis=False,
            hovertemplate="%{y:.1%}",
        )
