"""Run EM in view of the user."""

import secrets
from collections.abc import Generator, Sequence
from itertools import count
from typing import cast

import plotly.graph_objects as go
import streamlit as st

from engine.core.arrays import Floats
from engine.core.phrases import counted
from engine.learning.em import Progress
from engine.learning.parameters.fitting import Fit
from ui.widgets import charts
from ui.widgets.jobs import Job


def watch(work: Generator[Progress[Floats], None, Fit]) -> Fit:
    """Run the work behind a progress bar and a growing curve. Any click stops it."""
    job = Job(work)
    follow(job)
    return cast("Fit", job.result)


def follow(job: Job[Progress[Floats], Fit]) -> None:
    area, frames, own = st.empty(), count(), secrets.token_hex(4)  # a page may follow several jobs

    def show(progress: Progress[Floats]) -> None:
        with area.container():
            iterations = counted(sum(len(run.objectives) for run in progress.runs), "iteration")
            st.progress(progress.fraction, f"Start {len(progress.runs)}, after {iterations} in all")
            charts.show(curve_chart([run.objectives for run in progress.runs]), f"learn.live.{own}.{next(frames)}")

    job.run(show)
    area.empty()


def curve_chart(curves: Sequence[Sequence[float]]) -> go.Figure:
    chart = charts.figure("Iteration", "Fit to the data", height=240)
    best = max(curves, key=lambda curve: curve[-1])
    others = [curve for curve in curves if curve is not best]
    for number, curve in enumerate([*others, best]):
        is_best = curve is best
        chart.add_scatter(
            x0=1,
            y=curve,
            mode="lines",
            name="Best start" if is_best else "Others",
            legendgroup=str(is_best),
            showlegend=is_best or number == 0,
            hovertemplate="%{y:,.3f}<extra></extra>",
            line={"color": charts.BLUE if is_best else charts.GREY, "width": 3 if is_best else 1},
        )
    # The first iteration is so far below the rest that it would flatten them.
    low = min(curve[min(1, len(curve) - 1)] for curve in curves)
    margin = max(best[-1] - low, 1.0) / 20
    return chart.update_yaxes(range=[low - margin, best[-1] + margin], tickformat=",~f")
