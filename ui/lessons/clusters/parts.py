"""The parts that cluster points, with their controls."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import UserError
from engine.core.phrases import counted
from engine.lessons.cluster_search import MOST_CLUSTERS, candidates, errors_along, random_means, restart, trace
from engine.lessons.mixtures import Gaussians, KMeans, MeansOnly
from engine.lessons.points import Points, numeric_names, parse_means, points_in
from ui.frames import lesson
from ui.lessons.clusters.choices import show_bic, show_restarts
from ui.lessons.clusters.pictures import MOST_DRAWN
from ui.lessons.clusters.steps import Climb, show_steps
from ui.state import saved_settings
from ui.state.saved_settings import key_for
from ui.state.session_cache import remembered
from ui.widgets import number_field
from ui.widgets.shortening import short_forms
from ui.widgets.table_columns import tidy_columns
from ui.widgets.table_picker import NO_TABLE, pick_table

_SAMPLES = ["three-clouds.csv", "fish-lengths.csv", "iris.csv", "wine.csv"]
_STARTS = 12
_HALF_WIDTH = 15  # letters in each of two boxes side by side

_Part = Callable[[Points, str, DeltaGenerator], None]  # the points, the key for this table's settings, the controls


def on_points(part: _Part, controls: DeltaGenerator) -> None:
    with controls:
        data = tidy_columns("clusters.columns", pick_table("clusters", _SAMPLES))
    if data is None:
        raise lesson.Waiting(NO_TABLE)
    names = remembered("clusters.names", data.digest, lambda: numeric_names(data))
    if not names:
        raise UserError("The table has no column of numbers. Choose another, or cluster this one under Categories.")
    key = key_for("clusters", data.names)
    in_brief = {"": "nothing", **short_forms(names, 36)}
    with controls.container(horizontal=max(map(len, names)) <= _HALF_WIDTH, gap="xsmall"):
        across = saved_settings.widget(
            st.selectbox, "Across", f"{key}.across", names[0], options=names, format_func=in_brief.get
        )
        others = [name for name in names if name != across]
        up = saved_settings.widget(
            st.selectbox,
            "Up",
            f"{key}.up",
            others[0] if others else "",
            options=[*others, ""],
            format_func=in_brief.get,
        )
    columns = [across, up] if up else [across]
    points = remembered("clusters.points", (data.digest, columns), lambda: points_in(data, columns))
    part_place = controls.container(gap="xsmall")
    if points.skipped_rows:
        controls.caption(f"Left out {counted(points.skipped_rows, 'row')} with no number there.")
    if len(points) > MOST_DRAWN:
        controls.caption(f"All {len(points):,} different points are clustered, and {MOST_DRAWN:,} are drawn.")
    part(points, key, part_place)


def _cluster_count(points: Points, key: str) -> int:
    default = 3 if points.names == ("x", "y") else 2
    return number_field.saved("Clusters, k", f"{key}.k", default, 1, MOST_CLUSTERS, step=1)


def steps(points: Points, key: str, controls: DeltaGenerator) -> None:
    with controls:
        with st.container(horizontal=True, gap="xsmall"):
            k = _cluster_count(points, key)
            seed = number_field.saved("Random start", "clusters.start", 1, 1, 10**6, step=1)
        with st.expander("Your own start and spread"):
            typed = saved_settings.widget(
                st.text_input,
                "Starting means",
                key_for("clusters.means", points.names),
                "",
                placeholder="2; 8" if len(points.names) == 1 else "1 2; 4 5",
            )
            spread = number_field.saved(
                "Known standard deviation",
                f"{key}.spread",
                0.0,
                0,
                1e15,
                step=0.25,
                help="Above 0, the clusters are round, equally likely and this wide, and EM learns only their means. "
                "The smaller it is, the more that acts like k-means. At 0, EM learns the shapes too.",
            )

    def climbs() -> list[Climb]:
        means = random_means(points, k, seed)
        means = parse_means(typed, points, k) if typed.strip() else means
        soft, hard = MeansOnly(points, spread) if spread else Gaussians(points), KMeans(points)
        hard_path = trace(hard, means)
        return [Climb(soft, trace(soft, means)), Climb(hard, hard_path, errors_along(hard, hard_path))]

    show_steps(*remembered("clusters.climbs", (points, k, seed, typed, spread), climbs))


def restarts(points: Points, key: str, controls: DeltaGenerator) -> None:
    with controls:
        k = _cluster_count(points, key)
    found = remembered("clusters.restarts", (points, k), lambda: restart(points, k, range(1, _STARTS + 1)))
    with controls:
        other = saved_settings.widget(
            st.selectbox,
            "Compare the best with",
            "clusters.other",
            0,
            options=range(_STARTS + 1),
            format_func=lambda start: f"Start {start}" if start else "The worst",
        )
    show_restarts(points, found, other - 1 if other else found.peaks[-1][-1])


def how_many(points: Points, _key: str, controls: DeltaGenerator) -> None:
    found = remembered("clusters.candidates", points, lambda: candidates(points))
    with controls:
        k = saved_settings.widget(
            st.selectbox,
            "Draw",
            "clusters.drawn",
            0,
            options=range(len(found) + 1),
            format_func=lambda k: counted(k, "cluster") if k else "BIC's choice",
        )
    show_bic(points, found, k)
