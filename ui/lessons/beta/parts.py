"""The parts of the lesson on learning one probability."""

import secrets
from collections.abc import Sequence

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import TooLarge, UserError
from engine.core.beta import Beta, Tally, pooled
from engine.core.phrases import counted, quoted
from engine.data.counting import count
from engine.lessons.beta import read_tally, running_tallies, tossed_tallies
from engine.lessons.entries import Entry, read_sequence
from ui.frames import lesson
from ui.lessons.beta.working import estimates, interval_texts, mean_text, mode_text, worked_estimates
from ui.lessons.shared import fields
from ui.state import saved_settings
from ui.widgets import beta_chart, charts, text
from ui.widgets.html_table import Cell, number_cells, show_table
from ui.widgets.number_text import figure
from ui.widgets.shortening import shortened
from ui.widgets.table_columns import categorical_columns
from ui.widgets.table_picker import pick_table
from ui.widgets.text_grid import text_grid

_SIDES = ("heads", "tails")
_DASHES = ("solid", "dash", "dot", "dashdot")
_EXPERT_COLOURS = charts.SERIES[::-1]
_MOST_CURVES = 24
_X_TITLE = "p, the probability of a success"
_DATA_SETS = [["", "0", "0"], ["", "1", "3"], ["", "4", "12"], ["", "20", "60"], ["", "3", "3"]]
_EXPERTS = [["Expert 1", "2", "3"], ["Expert 2", "20", "100"]]
_CASES = {  # n, m, and the prior's a and b
    "3 of 3": ("3", "3", "1", "1"),
    "Flat: no peak": ("0", "0", "1", "1"),
    "Two peaks": ("0", "0", "1/2", "1/2"),
}


def n_of_m(controls: DeltaGenerator) -> None:
    with controls:
        data = fields.pair("beta.data", {"Successes, n": "3", "Trials, m": "3"})
        shape, mass = _prior_fields(), _mass_field()
        with st.container(horizontal=True, gap="xsmall"):
            for label, numbers in _CASES.items():
                lesson.example_button(label, _set_case, *numbers)
        with st.expander("Count them in a table", key="beta.from_table", on_change="rerun") as folder:
            if folder.open:
                _count_in_table()
    prior, tally = _prior(shape), read_tally(*data)
    belief = prior.after(tally)
    lesson.result(f"After {tally}, {estimates(belief, mass)}")
    chart = beta_chart.empty_chart(_X_TITLE, lesson.PLOT_HEIGHT + 20)
    beta_chart.add_curve(chart, prior, "Prior", charts.GREY, "dash", 2)
    # Broad, so that it still shows where the posterior lies right on top of it.
    beta_chart.add_curve(chart, Beta().after(tally), "Likelihood, scaled", charts.faint(charts.ORANGE, 0.45), width=9)
    beta_chart.add_curve(chart, belief, "Posterior")
    _show(chart, belief, mass, [prior, Beta().after(tally)])
    with lesson.formula():
        worked_estimates(prior, tally)


def flip_by_flip(controls: DeltaGenerator) -> None:
    with controls:
        typed = fields.sequence("The flips so far", "beta.flips", "heads, heads, heads", _SIDES)
        st.button(
            "Flip a fair coin",
            icon=":material/casino:",
            on_click=lambda: fields.extend("beta.flips", secrets.choice(_SIDES)),
        )
        shape, mass = _prior_fields(), _mass_field()
    prior, tallies = _prior(shape), running_tallies(read_sequence(typed, _SIDES) == 0)
    belief = prior.after(tallies[-1])
    lesson.result(f"After {tallies[-1]} heads, {estimates(belief, mass)}")
    chart = beta_chart.empty_chart("p, the probability of heads", lesson.PLOT_HEIGHT + 20)
    for age, tally in enumerate(reversed(tallies[-9:-1])):
        name, colour = "" if age else "Earlier flips", charts.faint(charts.GREY, 1 - age / 9)
        beta_chart.add_curve(chart, prior.after(tally), name, colour, width=2)
    beta_chart.add_curve(chart, belief, "Now", width=4)
    _show(chart, belief, mass)
    with lesson.formula():
        worked_estimates(prior, tallies[-1])


def converging(controls: DeltaGenerator) -> None:
    with controls:
        truth = fields.slid("The coin's true chance of heads", "beta.truth", "0.7", step=0.01)
        lengths = [3, 10, 30, 100, 300, 1_000, 10_000, 100_000]
        most = saved_settings.widget(
            st.select_slider, "Flips", "beta.length", 300, options=lengths, format_func="{:,}".format
        )
        shape, mass = _prior_fields(), _mass_field()
        seed = fields.seed("Flip them again", "beta.seed")
    prior, chance = _prior(shape), truth()
    tallies = tossed_tallies(chance, most, seed)
    first, last = prior.after(tallies[0]), prior.after(tallies[-1])
    lesson.result(
        f"After one flip, MAP is {mode_text(first)} and the expected value is {mean_text(first)}.  \n"
        f"After {tallies[-1]} heads they are **{mode_text(last)}** and **{mean_text(last)}**."
    )
    charts.show(_convergence_chart(prior, tallies, chance, mass), "converging")
    st.caption("MAP is the curve's peak. The expected value averages over all of it, so it is more cautious at first.")
    with lesson.formula():
        worked_estimates(prior, tallies[-1])


def several(controls: DeltaGenerator) -> None:
    with controls:
        rows = text_grid("beta.sets", ["Name", "Successes", "Trials"], _DATA_SETS)
        shape, mass = _prior_fields(), _mass_field()
    prior, tallies = _prior(shape), _named_tallies(rows)
    if not tallies:
        raise UserError("There is no data set yet. Add a row with its successes and trials.")
    beliefs = [(name, prior.after(tally)) for name, tally in tallies]
    name, surest = min(beliefs, key=lambda pair: pair[1].interval(mass)[1] - pair[1].interval(mass)[0])
    low, high = interval_texts(surest, mass)
    lesson.result(
        "The share of successes places a curve, and more trials narrow it.  \n"
        f"The narrowest is **{text.plain(name)}**, with a {mass:.0%} interval from {low} to {high}."
    )
    chart = beta_chart.empty_chart(_X_TITLE, lesson.PLOT_HEIGHT + 20)
    for place, (name, belief) in enumerate(beliefs):
        beta_chart.add_curve(chart, belief, name, charts.SERIES[place % 6], _DASHES[(place + place // 12) % 4])
    if all(beta_chart.is_narrow(belief) for _, belief in beliefs):
        beta_chart.zoom(chart, [belief for _, belief in beliefs])
    charts.show(chart, "beta")
    with lesson.formula():
        st.latex(rf"P(p \mid n, m) = \operatorname{{Beta}}({figure(prior.a)} + n,\ {figure(prior.b)} + m - n)")
        show_table(
            ["Data", "a", "b", "MAP", "Expected", f"{mass:.0%} from", "to"],
            [
                [
                    name,
                    *number_cells((one.a, one.b), (figure(one.a, 12), figure(one.b, 12))),
                    Cell(mode_text(one), value=one.mode),
                    Cell(mean_text(one), value=one.mean),
                    *number_cells(one.interval(mass), interval_texts(one, mass)),
                ]
                for name, one in beliefs
            ],
            name="Beta curves",
        )


def experts(controls: DeltaGenerator) -> None:
    with controls:
        st.caption("An opinion ⟨n, m⟩ counts as n successes in m trials. A larger m is a firmer opinion.")
        rows = text_grid("beta.experts.grid", ["Expert", "n", "m"], _EXPERTS)
        data = fields.pair("beta.experts.data", {"Successes seen": "5", "Trials seen": "7"})
        shape, mass = _prior_fields(), _mass_field()
    prior, opinions, seen = _prior(shape), _named_tallies(rows), read_tally(*data)
    tallies = [tally for _, tally in opinions]
    panel = pooled(tallies)
    total = pooled([panel, seen])
    belief = prior.after(total)
    lesson.result(f"Pooled, they make ⟨{total.hits}, {total.trials}⟩: {estimates(belief, mass, as_fractions=True)}")
    chart = beta_chart.empty_chart(_X_TITLE, lesson.PLOT_HEIGHT + 20)
    for place, (name, tally) in enumerate(opinions):
        colour = _EXPERT_COLOURS[place // 3 % len(_EXPERT_COLOURS)]
        beta_chart.add_curve(chart, prior.after(tally), name, colour, _DASHES[1 + place % 3], 2)
    if len(opinions) > 1:
        beta_chart.add_curve(chart, prior.after(panel), f"Experts together: {panel}", charts.RED, width=2)
    beta_chart.add_curve(chart, prior.after(seen), f"Data: {seen}", charts.ORANGE, width=2)
    beta_chart.add_curve(chart, belief, f"All pooled: {total}", width=4)
    chart.update_layout(legend={"orientation": "v", "x": 1.01, "yanchor": "top"})
    _show(chart, belief, mass, [prior.after(tally) for tally in (*tallies, seen)])
    with lesson.formula():
        pairs = [rf"\langle {one.hits}, {one.trials} \rangle" for one in (*tallies, seen, total)]
        st.latex(f"{' + '.join(pairs[:-1])} = {pairs[-1]}")
        worked_estimates(prior, total)


def _prior_fields() -> list[Entry]:
    shape = fields.pair("beta.prior", {"Prior's a": "1", "Prior's b": "1"})
    st.caption("1 and 1 is the uniform prior. More of a leans towards 1, and more of b towards 0.")
    return shape


def _prior(shape: list[Entry]) -> Beta:
    return Beta(*(entry.number(0.001, 1e12) for entry in shape))


def _mass_field() -> float:
    return (
        saved_settings.widget(
            st.slider, "Credible interval", "beta.mass", 95, min_value=50, max_value=99, format="%d%%"
        )
        / 100
    )


def _set_case(*numbers: str) -> None:
    for key, number in zip(("data.0", "data.1", "prior.0", "prior.1"), numbers, strict=False):
        saved_settings.assign(f"beta.{key}", number)


def _count_in_table() -> None:
    data = pick_table("beta.table", ["tennis.csv", "chest-clinic-patients.csv"])
    table = data and categorical_columns("beta.columns", data)
    if not table or not table.names:
        return
    name = saved_settings.widget(st.selectbox, "Column", "beta.column", table.names[-1], options=table.names)
    states = table.variable(name).states
    state = saved_settings.widget(st.selectbox, "A success is", "beta.success", states[0], options=states)
    counts = count([table.codes[name]], [len(states)], table.weights).round()
    hits, trials = f"{counts[states.index(state)]:.0f}", f"{counts.sum():.0f}"
    lesson.example_button(f"Use {hits} of {trials}", _set_case, hits, trials, type="primary")


def _named_tallies(rows: Sequence[Sequence[str]]) -> list[tuple[str, Tally]]:
    """A row that is only half typed is left until it is whole."""
    if len(rows) > _MOST_CURVES:
        raise TooLarge(f"{counted(len(rows), 'curve')} are too many to tell apart. Keep at most {_MOST_CURVES} rows.")
    tallies, names = [], shortened(row[0] for row in rows)
    for number, (name, hits, trials) in enumerate(rows, 1):
        place = f"for {quoted(name)}" if name else f"in row {number}"
        if hits and trials:
            tally = read_tally(Entry(hits, place), Entry(trials, place))
            tallies.append((f"{names[number - 1]}: {tally}" if name else str(tally), tally))
        else:
            text.note(f"Left out until both numbers are there: {quoted(name) if name else f'row {number}'}.")
    return tallies


def _show(chart: go.Figure, belief: Beta, mass: float, others: Sequence[Beta] = ()) -> None:
    beta_chart.add_summary(chart, belief, mass)
    if beta_chart.is_narrow(belief):
        beta_chart.zoom(chart, [belief, *filter(beta_chart.is_narrow, others)])
    charts.show(chart, "beta")


def _convergence_chart(prior: Beta, tallies: list[Tally], chance: float, mass: float) -> go.Figure:
    chart = charts.figure("Flips so far", "Estimate of p", lesson.PLOT_HEIGHT)
    x, beliefs = [tally.trials for tally in tallies], [prior.after(tally) for tally in tallies]
    lows, highs = zip(*(belief.interval(mass) for belief in beliefs), strict=True)
    chart.add_scatter(
        x=x + x[::-1],
        y=lows + highs[::-1],
        name=f"{mass:.0%} interval",
        mode="none",
        fill="toself",
        fillcolor=charts.faint(charts.BLUE),
        hoverinfo="skip",
    )
    chart.add_scatter(
        x=[1, x[-1]], y=[chance] * 2, name="The truth", mode="lines", line={"color": charts.GREY, "dash": "dash"}
    )
    for name, values, colour, symbol in (
        ("MAP", [belief.mode for belief in beliefs], charts.VIOLET, "diamond"),
        ("Expected value", [belief.mean for belief in beliefs], charts.TEAL, "circle"),
    ):
        chart.add_scatter(
            x=x,
            y=values,
            name=name,
            mode="lines+markers",
            line={"color": colour, "width": 2.5},
            marker={"symbol": symbol, "size": 7},
            cliponaxis=False,
        )
    ticks = [factor * 10**power for power in range(6) for factor in (1, 3)]
    return chart.update_layout(xaxis={"type": "log", "tickvals": ticks, "tickformat": ",d"}, yaxis_range=[-0.02, 1.02])
