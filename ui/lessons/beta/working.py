"""A Beta posterior's estimates, in words and worked out."""

import math

import streamlit as st

from engine.core.beta import Beta, Tally
from ui.widgets.latex import equations
from ui.widgets.number_text import decimal, figure


def value_text(belief: Beta, value: float) -> str:
    """A value of p, with enough digits to tell it from others under the same curve, however narrow that is."""
    low, high = belief.interval(0.5)
    if high - low > 1e-4 or (value < 0.001 and high - low > value / 100) or value in (0, 1):
        return decimal(value)
    return f"{value:.{min(15, 1 - math.floor(math.log10(max(high - low, 1e-15))))}f}"


def mode_text(belief: Beta) -> str:
    return "not unique" if belief.mode is None else value_text(belief, belief.mode)


def mean_text(belief: Beta) -> str:
    return value_text(belief, belief.mean)


def interval_texts(belief: Beta, mass: float) -> list[str]:
    return [value_text(belief, end) for end in belief.interval(mass)]


def estimates(belief: Beta, mass: float, as_fractions: bool = False) -> str:
    """Markdown that follows 'After 3 of 3, '."""
    a, b = belief.a, belief.b
    mean = f"**{_exact(a)}/{_exact(a + b)}**" if as_fractions else f"**{mean_text(belief)}**"
    if belief.mode is None:
        reason = "the curve is flat" if belief.is_flat else "it peaks at both ends"
        peak = f"there is **no single MAP** ({reason})"
    elif as_fractions and min(a, b) > 1:
        peak = f"MAP is **{_exact(a - 1)}/{_exact(a + b - 2)}**"
    else:
        peak = f"the most probable p (MAP) is **{mode_text(belief)}**"
    low, high = interval_texts(belief, mass)
    return f"{peak} and the expected value is {mean}.  \nWith probability {mass:.0%}, p lies between {low} and {high}."


def worked_estimates(prior: Beta, tally: Tally) -> None:
    belief = prior.after(tally)
    n, m, a, b = map(_exact, (tally.hits, tally.trials, prior.a, prior.b))
    if prior.is_flat:
        mode, mean = (
            rf"\frac{{n}}{{m}} = \frac{{{n}}}{{{m}}}",
            rf"\frac{{n + 1}}{{m + 2}} = \frac{{{n} + 1}}{{{m} + 2}}",
        )
    else:
        mode = rf"\frac{{n + a - 1}}{{m + a + b - 2}} = \frac{{{n} + {a} - 1}}{{{m} + {a} + {b} - 2}}"
        mean = rf"\frac{{n + a}}{{m + a + b}} = \frac{{{n} + {a}}}{{{m} + {a} + {b}}}"
    if belief.mode is None:
        mode_line = r"&\text{ has no single value}"
    elif min(belief.a, belief.b) < 1:
        mode_line = rf"&= {mode_text(belief)} \text{{, the end at which the curve rises without bound}}"
    else:
        mode_line = f"&= {mode} = {mode_text(belief)}"
    equations(
        r"P(p \mid \text{data}) &\propto "
        rf"\underbrace{{p^{{{n}}} (1-p)^{{{_exact(tally.misses)}}}}}_\text{{likelihood}}"
        rf" \times \underbrace{{p^{{{_exact(prior.a - 1)}}} (1-p)^{{{_exact(prior.b - 1)}}}}}_\text{{prior}}"
        rf" \quad\text{{which is}}\quad \operatorname{{Beta}}({_exact(belief.a)},\ {_exact(belief.b)})",
        rf"\text{{MAP}} {mode_line}",
        rf"\text{{Expected}} &= {mean} = {mean_text(belief)}",
    )
    st.caption(
        "The expected value averages over every p, so it is also the chance of a success next time. Scaled to the same "
        "area, the likelihood is the posterior that a uniform prior gives."
    )


def _exact(value: float) -> str:
    return f"{value:.0f}" if float(value).is_integer() else figure(value, 8)
