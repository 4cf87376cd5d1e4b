"""A Beta posterior's estimates, in words and worked out."""

import streamlit as st

from engine.core.beta import Beta, Tally
from ui.widgets.latex import equations
from ui.widgets.number_text import decimal, figure


def mode_text(belief: Beta) -> str:
    return "not unique" if belief.mode is None else decimal(belief.mode)


def estimates(belief: Beta, mass: float, as_fractions: bool = False) -> str:
    """Markdown that follows 'After 3 of 3, '."""
    a, b = belief.a, belief.b
    mean = f"**{_exact(a)}/{_exact(a + b)}**" if as_fractions else f"**{decimal(belief.mean)}**"
    if belief.mode is None:
        reason = "the curve is flat" if belief.is_flat else "it peaks at both ends"
        peak = f"there is **no single MAP** ({reason})"
    elif as_fractions and min(a, b) > 1:
        peak = f"MAP is **{_exact(a - 1)}/{_exact(a + b - 2)}**"
    else:
        peak = f"the most probable p (MAP) is **{decimal(belief.mode)}**"
    low, high = map(decimal, belief.interval(mass))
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
        mode_line = rf"&= {decimal(belief.mode)} \text{{, the end at which the curve rises without bound}}"
    else:
        mode_line = f"&= {mode} = {decimal(belief.mode)}"
    equations(
        r"P(p \mid \text{data}) &\propto "
        rf"\underbrace{{p^{{{n}}} (1-p)^{{{_exact(tally.misses)}}}}}_\text{{likelihood}}"
        rf" \times \underbrace{{p^{{{_exact(prior.a - 1)}}} (1-p)^{{{_exact(prior.b - 1)}}}}}_\text{{prior}}"
        rf" \quad\text{{which is}}\quad \operatorname{{Beta}}({_exact(belief.a)},\ {_exact(belief.b)})",
        rf"\text{{MAP}} {mode_line}",
        rf"\text{{Expected}} &= {mean} = {decimal(belief.mean)}",
    )
    st.caption(
        "The expected value averages over every p, so it is also the chance of a success next time. Scaled to the same "
        "area, the likelihood is the posterior that a uniform prior gives."
    )


def _exact(value: float) -> str:
    return f"{value:.0f}" if float(value).is_integer() else figure(value, 8)
