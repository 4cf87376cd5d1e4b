"""The parts of the lesson on least squares."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.core.numerals import percent_from_log
from engine.core.phrases import counted, listed
from engine.lessons import least_squares
from engine.lessons.entries import Entry
from engine.lessons.least_squares import Fit, Scatter, fit_polynomial
from ui.frames import lesson
from ui.lessons.least_squares import pictures
from ui.lessons.least_squares.pictures import weight_name
from ui.lessons.shared import fields
from ui.lessons.shared.scatter_picker import Reader, pick_scatter
from ui.state import saved_settings
from ui.widgets import charts
from ui.widgets.html_table import number_cells, show_table
from ui.widgets.latex import equations
from ui.widgets.number_text import figure
from ui.widgets.text_grid import text_grid

_MADE_UP = [1.2, 0.8, 1.6, 1.9, 1.5, 1.8, 2.6, 2.2, 2.9, 2.6]
_POINTS = [[f"{place / 10:g}", str(y)] for place, y in enumerate(_MADE_UP)]
_SPREADS = [factor * 10.0**power for power in range(-3, 7) for factor in (1, 3)]


def the_fit(controls: DeltaGenerator) -> None:
    with controls:
        degree, typed_noise, read = _degree_field("squares.degree", 1), _noise_field(), _points_fields()
    points, titles = read()
    fit = fit_polynomial(points, degree)
    noise = _noise(typed_noise, points)
    digits = fit.digits_needed
    curve = f"**{_equation(fit, digits)}**" if degree <= 3 and digits else f"this curve of degree {degree}"
    lesson.result(
        f"The least squared error is **{figure(_error(fit))}**, for {curve}.  \nUnder Gaussian noise, that "
        f"is also the most likely fit, with log-likelihood {figure(fit.log_likelihood(noise))}."
    )
    charts.show(pictures.fit_with_noise(fit, noise, titles), "fit")
    _caption(fit, typed_noise, "A point is likely when it falls near its bell's middle.")
    with lesson.formula():
        _worked_likelihood(fit, noise)
        _weights_table({"Weight": fit})


def error_and_likelihood(controls: DeltaGenerator) -> None:
    with controls:
        mover = st.container(gap="xsmall")
        degree, typed_noise, read = _degree_field("squares.degree", 1), _noise_field(), _points_fields()
    with mover:
        power = saved_settings.widget(
            st.selectbox,
            "The weight to move",
            "squares.power",
            min(degree, 1),
            options=range(degree + 1),
            format_func=lambda power: f"Move the {weight_name(power)}",
            label_visibility="collapsed",
        )
        steps = saved_settings.widget(
            st.slider,
            "Away from its best value",
            "squares.steps",
            2.0,
            min_value=-4.0,
            max_value=4.0,
            step=0.1,
            format="%.1f",
            help="In standard deviations of the likelihood's bell",
        )
    points, titles = read()
    best, noise = fit_polynomial(points, degree), _noise(typed_noise, points)
    path = least_squares.sweep(best, power, noise)
    rival = best.with_weight_moved(power, steps * path.step)
    log_ratio = path.log_ratio(steps)
    weights, errors = _told_apart(best.weights[power], rival.weights[power]), _errors(best, rival)
    lesson.result(
        f"The error is least and the likelihood is greatest at the same {weight_name(power)}: "
        f"**{weights[0]}**.  \nAt your {weights[1]}, the error is {errors[1]} "
        f"against {errors[0]}, and the likelihood is {percent_from_log(log_ratio)} of its peak."
    )
    charts.show(pictures.two_views(best, rival, path, power, steps, titles), "views")
    _caption(best, typed_noise, "The noise changes how wide the peak is, but never where it is.")
    with lesson.formula():
        _worked_likelihood(rival, noise)
        _weights_table({"Best fit": best, "Your fit": rival})


def with_prior(controls: DeltaGenerator) -> None:
    with controls:
        typed_spread = fields.stepped("Prior: spread of each weight, τ", "squares.spread", "3", _SPREADS)
        degree, typed_noise, read = _degree_field("squares.prior_degree", 8), _noise_field(), _points_fields()
    points, titles = read()
    noise, spread = _noise(typed_noise, points), typed_spread()
    penalty = least_squares.penalty_of(noise, spread)
    likeliest, most_probable = fit_polynomial(points, degree), fit_polynomial(points, degree, penalty)
    before, after = (figure(abs(fit.weights).max(), 3) for fit in (likeliest, most_probable))
    errors = _errors(likeliest, most_probable)
    lesson.result(
        f"A prior that expects small weights takes the largest from {before} (ML) to **{after}** (MAP).  \n"
        f"The price is a squared error of {errors[1]} in place of {errors[0]}."
    )
    charts.show(pictures.ml_and_map(likeliest, most_probable, titles), "prior")
    _caption(
        likeliest,
        typed_noise,
        "Every weight, the intercept too, has a Gaussian prior around 0. As τ grows, MAP becomes ML.",
    )
    with lesson.formula():
        equations(
            r"w_\text{MAP} &= \arg\max_w\ p(\text{data} \mid w)\, p(w)"
            r" = \arg\min_w\ \sum_i (y_i - f(x_i))^2 + \lambda \sum_k w_k^2",
            rf"\lambda &= \frac{{\sigma^2}}{{\tau^2}} = \frac{{({figure(noise, 6)})^2}}{{({figure(spread, 6)})^2}}"
            rf" = {figure(penalty)}",
        )
        _weights_table({"ML": likeliest, "MAP": most_probable})


def _degree_field(key: str, default: int) -> int:
    return saved_settings.widget(
        st.slider, "Degree (1 is a line)", key, default, min_value=0, max_value=least_squares.MOST_DEGREE
    )


def _noise_field() -> Entry:
    return fields.number(
        "Noise, σ",
        "squares.noise",
        "",
        "The standard deviation of y around the curve. If blank, it is that of the residuals around the best line.",
        "Blank: the scatter around a line",
    )


def _noise(typed: Entry, points: Scatter) -> float:
    return typed.positive() if typed.text.strip() else least_squares.noise_around_line(points)


def _points_fields() -> Reader:
    source = saved_settings.widget(
        st.segmented_control,
        "Points",
        "squares.source",
        "Type points",
        options=["Type points", "Use a table"],
        required=True,
        label_visibility="collapsed",
        width="stretch",
    )
    if source == "Type points":
        rows = text_grid("squares.points", ["x", "y"], _POINTS)
        if halves := [str(number) for number, row in enumerate(rows, 1) if not all(row)]:
            st.caption(f"Left out, for want of a number in x or y: row {listed(halves)}.")
        return lambda: (least_squares.read_points(rows), ("x", "y"))
    return pick_scatter("squares")


def _error(fit: Fit) -> float:
    return 0 if fit.is_exact else fit.squared_error


def _errors(one: Fit, other: Fit) -> tuple[str, str]:
    return _told_apart(_error(one), _error(other))


def _told_apart(one: float, other: float) -> tuple[str, str]:
    """With more digits than usual if only those differ."""
    digits = next((digits for digits in range(4, 11) if figure(one, digits) != figure(other, digits)), 4)
    return figure(one, digits), figure(other, digits)


def _equation(fit: Fit, digits: int) -> str:
    terms = [
        f"{'−' if weight < 0 else '+'} {figure(abs(weight), digits)}{unit}"
        for weight, unit in zip(fit.tidy_weights, ("", " x", " x²", " x³"), strict=False)
    ]
    return f"y = {' '.join(terms).removeprefix('+ ').replace('− ', '−', terms[0].startswith('−'))}"


def _caption(fit: Fit, typed_noise: Entry, remark: str) -> None:
    tie = "**Too few points for this degree:** many curves tie for least squares, and the simplest is drawn."
    st.caption(
        f"{counted(fit.points.count, 'point')}. {remark if fit.is_unique else tie}  \n{_about(typed_noise, fit)}"
    )


def _about(typed_noise: Entry, fit: Fit) -> str:
    sigma = f"σ = {figure(_noise(typed_noise, fit.points), 3)}"
    if typed_noise.text.strip():
        return f"The noise has {sigma}."
    if fit_polynomial(fit.points, 1).is_exact:
        return f"The points lie on a straight line and show no noise, so {sigma} is assumed."
    return f"{sigma} is the scatter around the best straight line, whatever the degree: a high one would fit the noise."


def _worked_likelihood(fit: Fit, noise: float) -> None:
    sigma, error = figure(noise, 6), figure(_error(fit), 6)
    equations(
        r"p(\text{data} \mid f) &= \prod_i \frac{1}{\sigma\sqrt{2\pi}}\, e^{-(y_i - f(x_i))^2 / 2\sigma^2}",
        r"\ln p(\text{data} \mid f) &= -m \ln(\sigma\sqrt{2\pi}) - \frac{\sum_i (y_i - f(x_i))^2}{2\sigma^2}",
        rf"&= -{figure(fit.points.count, 7)} \ln({sigma}\sqrt{{2\pi}}) - \frac{{{error}}}{{2 \times ({sigma})^2}}"
        rf" = {figure(fit.log_likelihood(noise))}",
    )
    st.caption("Only the squared error depends on the curve, so making it least makes the likelihood greatest.")


def _weights_table(fits: dict[str, Fit]) -> None:
    rows = zip(*(fit.tidy_weights for fit in fits.values()), strict=True)
    needs = [fit.digits_needed for fit in fits.values()]
    digits = max(6, *(need or 15 for need in needs))
    show_table(
        ["", *fits],
        [
            [weight_name(power).capitalize(), *number_cells(row, partial(figure, digits=digits))]
            for power, row in enumerate(rows)
        ],
        name="Weights",
    )
    if None in needs:
        middle = figure(next(iter(fits.values())).points.x.mean())
        st.caption(f"So far from x = 0 the weights cancel beyond 15 digits. To reuse them, subtract {middle} from x.")
