"""The parts of the lesson on minimum description length."""

import math
from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.core.beta import Tally
from engine.core.numerals import percents
from engine.core.phrases import counted, listed
from engine.data.categories import Categories
from engine.learning.scores import parameter_count
from engine.lessons import description_length as mdl
from engine.lessons.description_length import Coins, Contest
from engine.lessons.gains import blanks_as_values
from engine.lessons.least_squares import Fit, Scatter
from session.sharing import DRAWN_ARCS, SENT_ARCS
from ui.frames import lesson
from ui.lessons.mdl.pictures import contest_chart
from ui.lessons.shared import fields
from ui.lessons.shared.class_picker import pick_columns
from ui.lessons.shared.scatter_picker import pick_scatter
from ui.state import current_tab, saved_settings
from ui.state.saved_settings import key_for
from ui.state.session_cache import remembered
from ui.widgets import charts, text, text_grid
from ui.widgets.html_table import Cell, show_table
from ui.widgets.latex import equations
from ui.widgets.number_text import figure, fraction
from ui.widgets.shortening import short_forms
from ui.widgets.table_picker import NO_TABLE
from ui.widgets.text import bold_names, short

_COINS = (
    ("Fair coin", "1/2", "1/2"),
    ("75% coin", "3/4", "1/4"),
    ("70% coin", "0.7", "1/8"),
    ("25% coin", "1/4", "1/8"),
)
_NETWORK_SAMPLES = ("two-attributes.csv", "hidden-node-counts.csv", "tennis.csv", "cold-or-flu.csv", "iris.csv")
_TIMES = (1, 2, 3, 5, 10, 20, 30, 50, 100)


def coins(controls: DeltaGenerator) -> None:
    with controls:
        heads, flips = fields.pair("mdl.coins.seen", {"Heads": "14", "Flips": "20"})
        times = saved_settings.widget(
            st.select_slider, "More of the same data", "mdl.coins.times", 1, options=_TIMES, format_func="× {}".format
        )
        rows = text_grid.text_grid("mdl.coins.models", ["Coin", "P(heads)", "Prior"], _COINS)
    seen, models = Tally(heads.count(), flips.count()), Coins.from_rows(rows)
    now = models.contest(seen, seen.trials * times)
    counts = mdl.amounts(1, max(_TIMES) * seen.trials, now.case_count, steps=60)
    history = [models.contest(seen, count) for count in counts]
    _show(now, history, "flip", "Flips, with heads in the same proportion")
    with lesson.formula():
        best = now.winners[0]
        p, hits, misses = models.heads[best], seen.hits * times, seen.misses * times
        terms = [rf"- {count:.0f} \log_2 {_exactly(chance)}" for count, chance in ((hits, p), (misses, 1 - p)) if count]
        _working(now, rf"-\log_2 {_exactly(models.priors[best])}", " ".join(terms) or "0")


def _exactly(probability: float) -> str:
    """For a formula that multiplies its logarithm by a count, and so any rounding too."""
    top, _, bottom = fraction(probability).partition("/")
    digits = f"{probability:.12f}".rstrip("0").rstrip(".")
    if len(digits) > 6 and bottom:
        return rf"(\tfrac{{{top}}}{{{bottom}}})"
    return digits if probability >= 1e-4 else f"({figure(probability, 10)})"


def polynomials(controls: DeltaGenerator) -> None:
    with controls:
        top = st.container()
        degree = saved_settings.widget(st.slider, "Highest degree", "mdl.curves.degree", 5, min_value=1, max_value=9)
        entry = fields.number(
            "Noise (standard deviation)", "mdl.curves.noise", "", if_blank="Estimated from the points"
        )
        points, start = _points()
    noise = entry.positive() if entry.text.strip() else mdl.estimated_noise(points, degree)
    counts = mdl.amounts(min(4, points.count), points.count, points.count)
    with top:
        count = _amount("Points used", "mdl.curves.count", counts, start)
    history = remembered(
        "mdl.curves",
        (points.x.tobytes(), points.y.tobytes(), points.counts.tobytes(), degree, noise),
        lambda: [mdl.polynomial_contest(mdl.polynomial_fits(points, degree, size), noise) for size in counts],
    )
    now = history[counts.index(count)]
    fit = mdl.polynomial_fits(points, now.winners[0], count)[-1]
    _show(now, history, "point", "Points", fit)
    with lesson.formula():
        misses = rf"\frac{{{figure(fit.squared_error, 8)}}}{{2 \cdot ({figure(noise, 8)})^2 \ln 2}}"
        data = rf"{count:.10g} \log_2 \sqrt{{2\pi}} + {misses}"
        _working(now, rf"{fit.degree + 1} \cdot \tfrac12 \log_2 {count:.10g}", data)
        st.markdown(
            "Each weight is sent to the precision that n points justify, which takes ½ log₂ n bits. Then each miss is "
            f"sent to the nearest {figure(noise)}, the noise's standard deviation, in a code made for Gaussian noise."
        )


def networks(controls: DeltaGenerator) -> None:
    with controls:
        top = st.container()
        picked = pick_columns("mdl.networks", _NETWORK_SAMPLES, "Class, for naive Bayes")
    if picked is None:
        raise lesson.Waiting(NO_TABLE)
    table = remembered("mdl.table", picked[0], lambda: blanks_as_values(picked[0]))
    with controls:
        parents = _drawn_parents(table)
    job, total = (picked, parents), float(table.weights.sum())
    rivals = remembered("mdl.rivals", job, lambda: mdl.rival_networks(table, picked[1], mdl.wired(table, parents)))
    counts = mdl.amounts(min(4, total), max(total, min(20 * total, 2000)), total, steps=16)
    with top:
        count = _amount("Cases", "mdl.networks.count", counts, total)
    history = remembered("mdl.networks", job, lambda: [mdl.network_contest(rivals, table, size) for size in counts])
    now = history[counts.index(count)]
    beyond = f" (beyond {total:,.0f}, as if the table repeated itself)" if counts[-1] > total else ""
    _show(now, history, "case", f"Cases{beyond}")
    winner = rivals[now.names[now.winners[0]]]
    with lesson.formula():
        free = parameter_count(winner)
        arcs = max(now.model_bits[now.winners[0]] - free * mdl.weight_bits(count), 0)
        model = rf"{arcs:.4f} + {free} \cdot \tfrac12 \log_2 {max(count, 1):.10g}"
        _working(now, model, r"\textstyle\sum_{\text{cases}} -\log_2 P(\text{case})")
        st.markdown(
            "A network is sent as its arcs, then each free number in its tables. A blank is sent as one more value. "
            "The arcs were learnt from the whole table. The network in the editor takes part if its nodes are columns."
        )
    if winner.arcs:
        names = short_forms(table.names)
        text.note(f"The winner's arcs: {listed((f'{names[one]} → {names[other]}' for one, other in winner.arcs), 8)}.")


def _drawn_parents(table: Categories) -> dict[str, list[str]]:
    """From the editor's network, unless a link brought the sender's."""
    own = mdl.drawn_parents(table, current_tab.work().document.network)
    parents = saved_settings.recall(SENT_ARCS, dict[str, list[str]], own)
    if parents != own:
        st.caption("“Your network” is the sender's." if parents else "As for the sender, no drawn network takes part.")
        st.button("Use the network in my editor", on_click=saved_settings.forget, args=(lambda key: key == SENT_ARCS,))
    saved_settings.keep(DRAWN_ARCS, parents)
    return parents


def _points() -> tuple[Scatter, float]:
    """Also returns how many of them to start with."""
    if not saved_settings.widget(st.toggle, "Use a table", "mdl.curves.own", False):
        st.caption("These points are made up: a cubic, plus noise with a standard deviation of 0.5.")
        return mdl.made_up_points(), 30
    points, _ = pick_scatter("mdl.curves")()
    return points, points.count


def _amount(label: str, key: str, counts: Sequence[float], start: float) -> float:
    if len(counts) == 1:
        return counts[0]
    nearest = min(counts, key=lambda count: abs(count - start))
    return saved_settings.widget(
        st.select_slider, label, key_for(key, counts), nearest, options=counts, format_func="{:,.0f}".format
    )


def _show(now: Contest, history: Sequence[Contest], noun: str, axis: str, fit: Fit | None = None) -> None:
    best = now.winners[0]
    closer = ""
    if now.best_fit not in now.winners:
        name = short(now.names[now.best_fit], 40, among=now.names)
        closer = f" {text.plain(name)} fits better, but costs more to describe."
    lesson.result(
        f"After {counted(now.case_count, noun)}, the winner is "
        f"{bold_names([now.names[place] for place in now.winners], among=now.names)}, with the shortest description "
        f"(**{now.totals[best]:,.1f} bits**) and so the highest posterior "
        f"(**{percents(now.posteriors.tolist())[best]}**).{closer}"
    )
    charts.show(contest_chart(now, history, axis, fit), "mdl.chart")


def _working(now: Contest, model: str, data: str) -> None:
    best, shares = now.winners[0], percents(now.posteriors.tolist())
    equations(
        rf"\text{{model bits}} &= -\log_2 P(\text{{model}}) = {model} = {now.model_bits[best]:.4f}",
        rf"\text{{data bits}} &= -\log_2 P(\text{{data}} \mid \text{{model}}) = {data} = {now.data_bits[best]:.4f}",
        rf"P(\text{{model}} \mid \text{{data}}) &\propto 2^{{-(\text{{model bits}} + \text{{data bits}})}} "
        rf"= 2^{{-{now.totals[best]:.4f}}}",
    )
    rows: list[list[str | Cell]] = [
        [
            name,
            *(Cell(f"{bits:,.4f}", value=bits) if math.isfinite(bits) else "∞" for bits in lengths),
            Cell(shares[at], is_strong=True, value=now.posteriors[at]),
        ]
        for at, (name, *lengths) in enumerate(zip(now.names, now.model_bits, now.data_bits, now.totals, strict=True))
    ]
    show_table(
        ["Model", "Model bits", "Data bits", "Total", "Posterior"], rows, marked=now.winners, name="Description lengths"
    )
