"""Choosing among mixtures: the best of many starts, and the number of clusters by BIC."""

from collections.abc import Sequence

import plotly.graph_objects as go
import streamlit as st

from engine.core.phrases import counted
from engine.lessons.cluster_search import Candidate, Restarts, best_candidate
from engine.lessons.mixtures import Gaussians, Mixture
from engine.lessons.points import Points
from ui.frames import lesson
from ui.lessons.clusters.bic import K_TITLE, bic_curves, bic_verdict, show_bic_formula, show_bic_table
from ui.lessons.clusters.pictures import Board, Panel, title
from ui.lessons.clusters.steps import show_clusters
from ui.widgets import charts
from ui.widgets.html_table import Row, number_cell, show_table
from ui.widgets.number_text import signed

_PINCHED = "A fit with a cluster squeezed onto a few points scores well but describes nothing, so it ranks last."


def _panel(heading: str, points: Points, mixture: Mixture) -> Panel:
    return Panel(heading, mixture, Gaussians(points).expect(mixture)[1])


def show_restarts(points: Points, found: Restarts, other: int) -> None:
    """The best start beside the one at the place `other`."""
    runs, top = found.runs, found.peaks[0]
    best = top[0]
    ends = [run.objectives[-1] for run in runs]
    if len(found.peaks) == 1:
        lesson.result(
            f"All {len(runs)} starts reach the same log-likelihood, **{signed(ends[best])}**. "
            "With more clusters, some usually get stuck."
        )
    else:
        reach = "reaches" if len(top) == 1 else "reach"
        has_higher = max(ends) > max(ends[at] for at in top)
        lesson.result(
            f"Of {len(runs)} starts, {len(top)} {reach} the best fit found, at log-likelihood "
            f"**{signed(ends[best])}**. EM only climbs, so the others stop at "
            f"{counted(len(found.peaks) - 1, 'local maximum', 'local maxima')}."
            + (" Those that score higher are squeezed." if has_higher else "")
        )
    charts.show(_restarts_chart(points, found, other), "clusters.restarts")
    if found.pinched:
        st.caption(_PINCHED)
    with lesson.formula():
        st.latex(rf"\ln L = \sum_j \ln \sum_i \pi_i\, N(x_j \mid \mu_i, \Sigma_i) = {ends[best]:.4f}")
        rows: list[Row] = []
        for peak in found.peaks:
            starts = ", ".join(str(at + 1) for at in peak)
            label = f"{starts} (squeezed)" if peak[0] in found.pinched else starts
            rows.append([label, number_cell(ends[peak[0]], signed)])
        show_table(["Starts", "Log-likelihood"], rows, marked=[0], name="Restarts")


def _restarts_chart(points: Points, found: Restarts, other: int) -> go.Figure:
    runs, best = found.runs, found.peaks[0][0]
    ends = [run.objectives[-1] for run in runs]
    board = Board(points)
    remarks = ", the best", ", squeezed" if other in found.pinched else ""
    for half, at in enumerate((best, other)):
        heading = f"<b>Start {at + 1}{remarks[half]}:</b> {signed(ends[at], 2)}"
        board.clusters(half, _panel(heading, points, runs[at].parameters), 0.47)
    low = min(run.objectives[min(1, len(run.objectives) - 1)] for run in runs)
    margin = max(max(ends) - low, 1) / 12
    y_axis = {"range": [low - margin, max(ends) + margin], "nticks": 4, "tickformat": ",~r"}
    axes = board.axes(None, (0, 0.26), {"title": title("Iteration")}, y_axis, "Log-likelihood from every start")
    for at in sorted(range(len(runs)), key=lambda at: at in (best, other)):
        tint = charts.VIOLET if at == best else charts.RED if at == other else charts.GREY
        line = {"color": tint, "width": 3 if at in (best, other) else 1}
        names = [""] * (len(runs[at].objectives) - 1) + [f" Start {at + 1}" if at in (best, other) else ""]
        board.add(
            axes,
            y=runs[at].objectives,
            mode="lines+text",
            line=line,
            name=f"Start {at + 1}",
            hoverinfo="name+y",
            text=names,
            textposition="top center",
            textfont={"color": tint, "size": 12},
            cliponaxis=False,
        )
    return board.figure()


def show_bic(points: Points, found: Sequence[Candidate], shown_k: int | None) -> None:
    best = best_candidate(found)
    shown = next((candidate for candidate in found if candidate.k == shown_k), best)
    lesson.result(bic_verdict(found, best))
    board = Board(points)
    board.clusters(0, _panel(f"<b>The best fit with {counted(shown.k, 'cluster')}</b>", points, shown.mixture), 0)
    x_axis = {"title": title(K_TITLE), "dtick": 1}
    axes = board.axes(1, (0, 1), x_axis, {"tickformat": ",~r"}, "<b>Higher is better</b>")
    pinched = [candidate.k for candidate in found if candidate.is_pinched]
    for curve in bic_curves(found, best, pinched):
        board.add(axes, **curve)
    charts.show(board.figure(), "clusters.bic")
    if pinched:
        st.caption(f"✕ {_PINCHED}")
    with lesson.formula():
        show_bic_formula(shown)
        show_bic_table(found, best)
        show_clusters(shown.mixture)
