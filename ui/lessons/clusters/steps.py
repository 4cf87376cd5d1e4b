"""EM one step at a time: a mixture of Gaussians beside k-means, from the same start."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from engine.core.phrases import listed
from engine.formats.tables.writing import Columns, columns_of
from engine.lessons.cluster_search import Moment, Path
from engine.lessons.mixtures import Clustering, MeansOnly, Mixture
from engine.lessons.points import Points
from ui.frames import lesson
from ui.lessons.clusters.pictures import Board, Panel
from ui.state import current_tab, saved_settings
from ui.widgets import charts
from ui.widgets.html_table import show_table
from ui.widgets.latex import equations
from ui.widgets.number_text import decimal, figure, signed
from ui.widgets.shortening import shortened

_STEP, _PLAYING = "clusters.step", "clusters.is-playing"
_END = 10**6  # a step past every path's last, so that a change of table or k still shows the answer
_SECONDS_PER_STEP = 0.5
_MOST_LISTED = 30


@dataclass(frozen=True)
class Climb:
    model: Clustering
    path: Path
    errors: tuple[float, ...] = ()  # in k-means, after each step from 1

    def panel(self, heading: str, moment: Moment, has_shapes: bool) -> Panel:
        memberships = self.model.expect(moment.coloured_by)[1] if moment.coloured_by else None
        return Panel(heading, moment.mixture, memberships, has_shapes)


def show_steps(soft: Climb, hard: Climb) -> None:
    if st.session_state.get(_PLAYING, False):
        st.fragment(_draw, run_every=_SECONDS_PER_STEP)(soft, hard, has_timer=True)
    else:  # not as a fragment, since only a whole run hands the saved step to the browser
        _draw(soft, hard, has_timer=False)


def _go(step: int, play: bool = False) -> None:
    saved_settings.keep(_STEP, step)
    st.session_state[_PLAYING] = play


def _draw(soft: Climb, hard: Climb, has_timer: bool) -> None:
    last = max(soft.path.last_step, hard.path.last_step)
    step = min(max(saved_settings.recall(_STEP, int, _END), 0), last)
    if has_timer and step == last:
        _go(_END)
    if st.session_state.get(_PLAYING, False) != has_timer:
        st.rerun()  # only a whole run can start or stop the timer
    if has_timer:
        # The late steps barely move, so they pass faster. An odd stride keeps E and M steps in turn.
        saved_settings.keep(_STEP, step + 1 + 2 * (step // 10))
    with st.container(gap="xsmall"):
        _buttons(step, last, has_timer)
        now, hard_now = soft.path.at(step), hard.path.at(step)
        lesson.result(_sentence(step, last, soft.path, now) + _floor_remark(now.mixture))
        panels = (
            soft.panel("<b>Mixture of Gaussians:</b> points are shared", now, True),
            hard.panel("<b>k-means:</b> the nearest mean takes all", hard_now, False),
        )
        board = Board(soft.model.points)
        board.clusters(0, panels[0])
        board.clusters(1, panels[1])
        _add_curves(board, soft, hard, step)
        charts.show(board.figure(), "clusters.steps")
        with lesson.formula():
            _show_formulas(soft.model.points, now.mixture, isinstance(soft.model, MeansOnly))
            _show_numbers(soft.model.points, *panels)


def _add_curves(board: Board, soft: Climb, hard: Climb, step: int) -> None:
    whole, so_far = soft.path.objectives, soft.path.at(step).objectives
    board.curve(0, f"Log-likelihood: <b>{signed(so_far[-1])}</b>", range(len(whole)), whole, len(so_far))
    errors = hard.errors[:step]
    error = f"<b>{figure(errors[-1], 6)}</b>" if errors else "after the first E step"
    halves = [(place + 1) / 2 for place in range(len(hard.errors))]  # an E step is half an iteration
    board.curve(1, f"Sum of squared distances: {error}", halves, hard.errors, len(errors))


def _buttons(step: int, last: int, is_playing: bool) -> None:
    following = "M step" if step % 2 and step < last else "E step"
    play = ("Pause", "pause", (step,)) if is_playing else ("Play", "play_arrow", (step if step < last else 0, True))
    # The two whose words change have a fixed width, so that the others stay under the pointer.
    width = max(100, current_tab.presenting_height() // 4)

    def button(words: str, icon: str, args: tuple[int, ...], **options: Any) -> None:
        st.button(words, icon=f":material/{icon}:", on_click=_go, args=args, **options)

    with st.container(horizontal=True, gap="xsmall", key="cluster-buttons"):
        button("To the start", "skip_previous", (0,), disabled=step == 0)
        button("Back", "chevron_left", (step - 1,), disabled=step == 0)
        button(following, "chevron_right", (step + 1,), key="clusters.next", disabled=step == last, width=width)
        button(*play, key="clusters.play", type="primary", width=width)
        button("To the end", "skip_next", (_END,), disabled=step == last)


def _sentence(step: int, last: int, path: Path, now: Moment) -> str:
    if step == 0:
        return "**The start:** the means are only guesses, and no point has a cluster yet."
    if step >= path.last_step:
        ending = f"log-likelihood **{signed(now.objectives[-1])}**"
        if now.mixture.means.shape[1] == 1:
            means = [figure(mean, 5) for mean in sorted(now.mixture.means[:, 0])]
            ending = f"{'means' if len(means) > 1 else 'mean'} {listed(means)}, with {ending}"
        sentence = f"The mixture {'settles at' if path.converged else 'is still creeping up from'} {ending}."
        return sentence if step == last else f"{sentence} k-means goes on."
    if step % 2:
        return f"**E step {(step + 1) // 2}:** each point is shared out, by how well each cluster explains it."
    gain = figure(max(now.objectives[-1] - now.objectives[-2], 0), 3)
    return f"**M step {step // 2}:** each cluster moves to fit its points, and the log-likelihood gains {gain}."


def _floor_remark(mixture: Mixture) -> str:
    if not mixture.held:
        return ""
    which = listed(str(at + 1) for at in mixture.held)
    subject = f"Cluster {which} is" if len(mixture.held) == 1 else f"Clusters {which} are"
    return f" {subject} held at the least width, as the formula shows."


def _point(numbers: Sequence[float]) -> str:
    inner = ", ".join(figure(number, 5) for number in numbers)
    return f"({inner})" if len(numbers) > 1 else inner


def show_clusters(mixture: Mixture, k_means: Mixture | None = None) -> None:
    is_flat, spreads = mixture.means.shape[1] == 1, mixture.spreads
    heads = ["Cluster", "Share π", "Mean μ", "Standard deviation σ"]
    if not is_flat:
        heads.append("Correlation")
    if k_means:
        heads.append("Mean in k-means")
    rows = []
    for at, mean in enumerate(mixture.means.tolist()):
        row = [str(at + 1), decimal(mixture.shares[at]), _point(mean), _point(spreads[at].tolist())]
        row += [] if is_flat else [signed(mixture.covariances[at, 0, 1] / spreads[at].prod(), 3)]
        rows.append(row + ([_point(k_means.means[at].tolist())] if k_means else []))
    show_table(heads, rows, name="Clusters found", columns=partial(_cluster_columns, mixture, k_means))


def _cluster_columns(mixture: Mixture, k_means: Mixture | None) -> Columns:
    """With a column for each axis."""
    axes, spreads = ("",) if mixture.means.shape[1] == 1 else (", x", ", y"), mixture.spreads
    columns: dict[str, Collection[float]] = {"Cluster": range(1, len(spreads) + 1), "Share": mixture.shares}
    points = {"Mean": mixture.means, "Standard deviation": spreads} | (
        {"Mean in k-means": k_means.means} if k_means else {}
    )
    columns |= {head + axis: values[:, at] for head, values in points.items() for at, axis in enumerate(axes)}
    if len(axes) > 1:
        columns["Correlation"] = mixture.covariances[:, 0, 1] / spreads.prod(axis=1)
    return columns


def _show_formulas(points: Points, mixture: Mixture, is_shape_fixed: bool) -> None:
    shapes = (
        rf"\pi_i = \frac{{\sum_j z_{{ij}}}}{{{points.case_count:.10g}}} \qquad "
        r"\Sigma_i = \frac{\sum_j z_{ij} (x_j - \mu_i)(x_j - \mu_i)^\top}{\sum_j z_{ij}}"
    )
    if is_shape_fixed:
        shapes = rf"\pi_i = \tfrac1{{{len(mixture.shares)}}} \text{{ and }} \sigma = {figure(mixture.spreads[0, 0], 5)}"
        shapes += r" \text{ stay as they are}"
    floors = [figure(least, 5) for least in points.least_spread]
    floor = rf"\sigma_i = \max(\sqrt{{\Sigma_i}},\ {floors[0]})"
    if len(floors) == 2:
        floor = rf"\Sigma_i \text{{ is widened to hold an ellipse with }} \sigma = ({floors[0]},\ {floors[1]})"
    equations(
        r"\text{E step:}\quad z_{ij} &= \frac{\pi_i\, N(x_j \mid \mu_i, \Sigma_i)}"
        r"{\sum_l \pi_l\, N(x_j \mid \mu_l, \Sigma_l)}"
        r"\qquad \text{in k-means: 1 for the nearest mean, else 0}",
        rf"\text{{M step:}}\quad \mu_i &= \frac{{\sum_j z_{{ij}}\, x_j}}{{\sum_j z_{{ij}}}} \qquad {shapes}",
        *([rf"\text{{Least width:}}\quad & {floor}"] if mixture.held else []),
        r"\text{Log-likelihood} &= \textstyle\sum_j \ln \sum_i \pi_i\, N(x_j \mid \mu_i, \Sigma_i)"
        r"\qquad \text{squared distances} = \sum_j \sum_i z_{ij}\, \lVert x_j - \mu_i \rVert^2",
    )
    if mixture.held:
        st.caption(
            "On one value or one line, a cluster's width would fall to 0 and the likelihood would have no limit. "
            "So none is narrower than the rounding of the numbers, or than can be computed beside their whole spread."
        )


def _show_numbers(points: Points, soft: Panel, hard: Panel) -> None:
    show_clusters(soft.mixture, hard.mixture)
    if soft.memberships is None or hard.memberships is None:
        return
    places = range(0, len(points), -(-len(points) // _MOST_LISTED))
    st.caption("The last E step" + (", for some of the points:" if len(places) < len(points) else ":"))
    ceiling = 1 - 1e-16 if len(soft.memberships) > 1 else 1  # only a lone cluster is certain
    rows = [
        [
            _point(points.values[at].tolist()),
            *map(decimal, soft.memberships[:, at].clip(max=ceiling)),
            str(hard.memberships[:, at].argmax() + 1),
        ]
        for at in places
    ]
    shares = [f"z, cluster {at + 1}" for at in range(len(soft.memberships))]
    figures = [*points.values.T, *soft.memberships, hard.memberships.argmax(axis=0) + 1]

    def columns() -> Columns:
        return columns_of([*points.names, *shares, "Cluster in k-means"], zip(*figures, strict=True))

    show_table(
        [", ".join(shortened(points.names)), *shares, "Cluster in k-means"],
        rows,
        name="The last E step",
        columns=columns,
    )
