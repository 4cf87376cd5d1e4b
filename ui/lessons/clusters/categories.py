"""Unsupervised naive Bayes: clusters in a table of categories."""

from dataclasses import dataclass
from typing import cast

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import Dataset
from engine.core.numerals import percent, percents
from engine.core.phrases import counted, listed
from engine.data.categories import Categories
from engine.lessons.latent_classes import LatentClasses, clustering, each_clustering
from ui.frames import lesson
from ui.lessons.clusters.bic import K_TITLE, bic_curves, bic_verdict, show_bic_formula, show_bic_table
from ui.state import saved_settings
from ui.state.session_cache import remembered
from ui.widgets import charts, jobs, number_field
from ui.widgets.charts import colour, ticks
from ui.widgets.downloads import download_table
from ui.widgets.em_progress import watch
from ui.widgets.number_text import signed
from ui.widgets.open_network import open_as_network
from ui.widgets.table_columns import categorical_columns
from ui.widgets.table_picker import NO_TABLE, pick_table
from ui.widgets.text import labels

SAMPLES = ["shopping-baskets.csv", "hidden-node-counts.csv", "cold-or-flu.csv", "tennis.csv"]
_MOST_TRAITS, _MOST_CLUSTERS = 14, 12


@dataclass(frozen=True)
class _Setup:
    data: Dataset
    categories: Categories
    seed: int
    is_smoothed: bool

    @property
    def job(self) -> object:
        return self.data.digest, self.categories.choices, self.seed, self.is_smoothed

    def clustered(self, k: int) -> LatentClasses:
        return LatentClasses(watch(clustering(self.categories, k, float(self.is_smoothed), self.seed)))

    def each_clustered(self, most: int) -> list[LatentClasses]:
        """One job for every k, so that a click meanwhile only pauses it."""
        name, inputs = "clusters.categories.bic", (self.job, most)
        work = each_clustering(self.categories, most, float(self.is_smoothed), self.seed)
        job, area = jobs.find(name, inputs) or jobs.begin(name, inputs, work), st.empty()
        job.run(lambda step: area.progress(step[1], f"Trying {counted(step[0], 'cluster')}…"))
        area.empty()
        return cast("list[LatentClasses]", job.result)


def _set_up(controls: DeltaGenerator) -> tuple[_Setup, DeltaGenerator]:
    """Also returns the place for the field for k."""
    with controls:
        data = pick_table("clusters.categories", SAMPLES)
    if data is None:
        raise lesson.Waiting(NO_TABLE)
    with controls:
        categories = categorical_columns("clusters.categories.columns", data)
        with st.container(horizontal=True, gap="xsmall"):
            k_place = st.container()
            seed = number_field.saved("Random seed", "clusters.categories.seed", 0, 0, 10**6, step=1)
        is_smoothed = saved_settings.widget(
            st.checkbox,
            "Add-one smoothing",
            "clusters.categories.add-one",
            True,
            help="One imagined case in every cell, so that no probability is 0 or 1.",
        )
    return _Setup(data, categories, seed, is_smoothed), k_place


def how_many_kinds(controls: DeltaGenerator) -> None:
    setup, k_place = _set_up(controls)
    with k_place:
        most = number_field.saved("Try k up to", "clusters.categories.most", 5, 2, _MOST_CLUSTERS, step=1)
    found = setup.each_clustered(most)
    best = max(found, key=lambda one: one.bic)
    lesson.result(bic_verdict(found, best))
    chart = charts.figure(K_TITLE, "Higher is better", lesson.PLOT_HEIGHT + 20)
    for curve in bic_curves(found, best):
        chart.add_scatter(**curve)
    charts.show(chart.update_layout(showlegend=False, xaxis_dtick=1, yaxis_tickformat=",~r"), "clusters.kinds")
    with lesson.formula():
        show_bic_formula(best)
        show_bic_table(found, best)


def categories_part(controls: DeltaGenerator) -> None:
    setup, k_place = _set_up(controls)
    with k_place:
        k = number_field.saved("Clusters, k", "clusters.categories.k", 3, 1, _MOST_CLUSTERS, step=1)
    job, is_smoothed = (setup.job, k), setup.is_smoothed
    found = remembered("clusters.categories", job, lambda: setup.clustered(k))
    with controls:
        if st.button("Open as a network", icon=":material/account_tree:"):
            open_as_network(found.fit, f"{counted(k, 'cluster')}, found by EM")
        columns = remembered("clusters.categories.rows", job, lambda: found.labelled(setup.data, setup.categories))
        download_table("Download with clusters", "clusters", columns)
    lesson.result(
        f"With the class hidden, EM finds **{counted(k, 'kind')}** of case: {listed(percents(found.shares.tolist()))} "
        "of the table."
    )
    scores = f"Log-likelihood {signed(found.log_likelihood)}; BIC {signed(found.bic, 1)}."
    st.caption(f"{scores} “How many kinds?” compares every k.")
    charts.show(_chart(found), "clusters.traits")
    with lesson.formula():
        plus_one, plus_k = (" + 1", f" + {k}") if is_smoothed else ("", "")
        st.latex(
            r"\text{E step:}\quad z_{cj} = \frac{P(c) \prod_i P(x_{ij} \mid c)}{\sum_d P(d) \prod_i P(x_{ij} \mid d)}"
            rf"\qquad \text{{M step:}}\quad P(c) = \frac{{\sum_j z_{{cj}}{plus_one}}}"
            rf"{{{found.case_count:.10g}{plus_k}}}"
        )
        st.caption("The M step counts every table as naive Bayes does, with case $j$ worth $z_{cj}$ in cluster $c$.")
        show_bic_formula(found)


def _chart(found: LatentClasses) -> go.Figure:
    """One column of bars per cluster."""
    traits = found.traits(_MOST_TRAITS)
    heading = "Probability within the cluster"
    if len(found.traits(_MOST_TRAITS + 1)) > len(traits):
        heading += ", for the values that differ most"
    chart = charts.figure(heading, "", lesson.PLOT_HEIGHT)
    shares = percents(found.shares.tolist())
    for at in range(len(shares)):
        values = [trait.probabilities[at] for trait in traits]
        shared = {"base": 1.08 * at, "orientation": "h", "showlegend": False}
        chart.add_bar(x=[1] * len(traits), marker_color=charts.faint(charts.GREY, 0.13), hoverinfo="skip", **shared)
        chart.add_bar(
            x=values,
            text=list(map(percent, values)),
            marker_color=colour(at),
            hoverinfo="text",
            textangle=0,
            textposition=["inside" if value > 0.5 else "outside" for value in values],
            insidetextfont_color="white",
            **shared,
        )
        words = f"<b>Cluster {at + 1}</b>: {shares[at]}" if len(shares) < 6 else f"<b>{at + 1}</b>"
        chart.add_annotation(
            x=1.08 * at, y=1, yref="paper", xanchor="left", yanchor="bottom", text=words, showarrow=False
        )
    columns, states = labels((trait.column for trait in traits), 26), labels((trait.value for trait in traits), 18)
    names = [f"{column} = {state}" for column, state in zip(columns, states, strict=True)]
    return chart.update_layout(
        barmode="overlay",
        xaxis={"showticklabels": False, "showgrid": False, "range": [-0.02, 1.08 * len(shares) - 0.08]},
        yaxis={"autorange": "reversed", **ticks(names), "tickfont_size": 15},
    )
