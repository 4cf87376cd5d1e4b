"""The number of clusters by BIC, for numbers and for categories alike."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

from engine.core.phrases import counted
from engine.lessons.cluster_search import Candidate
from engine.lessons.latent_classes import LatentClasses
from ui.widgets import charts
from ui.widgets.html_table import number_cell, show_table
from ui.widgets.latex import equations
from ui.widgets.number_text import signed

Scored = Candidate | LatentClasses

K_TITLE = "Number of clusters, k"
_SAME_FIT = 0.01  # in log-likelihood


def bic_verdict(found: Sequence[Scored], best: Scored) -> str:
    choice = f"BIC chooses **{counted(best.k, 'cluster')}**"
    if any(one.bic > best.bic for one in found):
        return f"{choice}. The fits that score higher squeeze a cluster onto a few points, so they do not count."
    if best.k == found[-1].k:
        return f"{choice}, the most that were tried."
    if any(one.log_likelihood > best.log_likelihood + _SAME_FIT for one in found[best.k :]):
        return f"{choice}. More clusters fit better, but each must pay for its numbers."
    return f"{choice}. More clusters fit no better, and each must pay for its numbers."


def bic_curves(found: Sequence[Scored], best: Scored, crossed: Container[int] = ()) -> Iterator[dict[str, Any]]:
    """Scatter traces of the log-likelihood and of BIC. The values of k in `crossed` are marked with a cross."""
    for name, values, tint, dash in (
        ("Log-likelihood", [one.log_likelihood for one in found], charts.GREY, "dash"),
        ("BIC", [one.bic for one in found], charts.VIOLET, "solid"),
    ):
        marker = {
            "size": [16 if one is best and name == "BIC" else 8 for one in found],
            "symbol": ["x" if one.k in crossed else "circle" for one in found],
        }
        yield {
            "x": [one.k for one in found],
            "y": values,
            "name": name,
            "mode": "lines+markers+text",
            "marker": marker,
            "line": {"color": tint, "width": 3, "dash": dash},
            "hoverinfo": "name+y",
            "cliponaxis": False,
            "text": [""] * (len(found) - 1) + [name],
            "textfont": {"color": tint, "size": 15},
            "textposition": "bottom left" if name == "BIC" else "top left",
        }


def show_bic_table(found: Sequence[Scored], best: Scored) -> None:
    rows = [
        [
            number_cell(one.k, str),
            number_cell(one.log_likelihood, signed),
            number_cell(one.parameter_count, str),
            number_cell(one.bic, signed),
        ]
        for one in found
    ]
    show_table(
        ["Clusters", "Log-likelihood", "Free numbers", "BIC"], rows, marked=[best.k - 1], name="Numbers of clusters"
    )


def show_bic_formula(fit: Scored) -> None:
    equations(
        r"\text{BIC} &= \ln L - \frac{\text{free numbers}}{2} \ln(\text{cases})"
        rf" = {fit.log_likelihood:.4f} - \frac{{{fit.parameter_count}}}{{2}} \ln {max(fit.case_count, 1):.10g}"
        rf" = {fit.bic:.4f}"
    )
