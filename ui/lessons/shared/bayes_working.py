"""One use of Bayes' rule, worked out as a table and as a formula."""

import math
from collections.abc import Sequence

import streamlit as st

from engine.core.latex import latex_text
from engine.lessons.bayes_rule import Update
from ui.widgets.html_table import Cell, name_cells, number_cell, show_table
from ui.widgets.latex import equations
from ui.widgets.number_text import decimal, figure, fine_percent, from_log, number_from_log
from ui.widgets.text import bold_names, short


def verdicts(update: Update) -> str:
    by_map, by_likelihood = (bold_names(names, update.names) for names in (update.map_names, update.ml_names))
    return f"MAP says {by_map}; ML, which ignores the prior, says {by_likelihood}."


def movement(update: Update, place: int) -> str:
    """'goes from 20.0% to **35.0%**', for the hypothesis at `place`."""
    before, after = fine_percent(update.prior[place]), fine_percent(update.posterior[place])
    if before != after:
        return f"goes from {before} to **{after}**"
    return f"stays at {'' if math.isclose(update.prior[place], update.posterior[place]) else 'about '}**{after}**"


def score_table(update: Update) -> None:
    def marked(figure: str, value: float | str, rule: str, is_winner: bool) -> Cell:
        return Cell(figure, is_winner, rule if is_winner else "", value)

    likeliest, most_probable = set(update.ml_names), set(update.map_names)
    shown, scores, posterior = name_cells(update.names, 36), update.log_scores, update.posterior
    show_table(
        [
            "Hypothesis",
            "Prior",
            Cell("× Likelihood", value="Likelihood"),
            Cell("= Score", value="Score"),
            Cell(f"÷ {amount(update.log_evidence)} = Posterior", value="Posterior"),
        ],
        [
            [
                shown[at],
                number_cell(update.prior[at], _probability),
                marked(amount(fit), number_from_log(fit), "ML", name in likeliest),
                Cell(amount(scores[at]), value=number_from_log(scores[at])),
                marked(decimal(posterior[at]), posterior[at], "MAP", name in most_probable),
            ]
            for at, (name, fit) in enumerate(zip(update.names, update.log_likelihood, strict=True))
        ],
        name="Prior to posterior",
    )


def worked_posterior(update: Update, place: int, data: str, factors: Sequence[float] = ()) -> None:
    """For the hypothesis at `place`, given what is called `data`. Its likelihood is the product of any `factors`."""
    name, seen = latex_text(short(update.names[place], among=update.names)), latex_text(data)
    scores = " + ".join(map(amount, update.log_scores if len(update.names) <= 4 else [update.log_evidence]))
    likelihood = r" \times ".join(map(_probability, factors)) or amount(update.log_likelihood[place])
    equations(
        rf"P({name} \mid {seen}) &= \frac{{P({seen} \mid {name})\, P({name})}}{{\sum_h P({seen} \mid h)\, P(h)}}",
        rf"&= \frac{{{likelihood} \times {_probability(update.prior[place])}}}{{{scores}}}"
        rf" = {decimal(update.posterior[place])}",
    )
    st.caption(
        "The maximum a posteriori (MAP) hypothesis has the highest prior × likelihood. The maximum likelihood (ML) "
        "one has the highest likelihood. With equal priors they are the same."
    )


def amount(log_value: float) -> str:
    """A likelihood or a score, to calculate with. It may be beyond floating point, or as a density above 1."""
    if log_value < math.log(1e-300):
        return from_log(log_value)
    value = math.exp(log_value)
    return figure(value, 5) if value > 1 else _probability(value)


def _probability(value: float) -> str:
    """Never a bound such as > 0.99999, which one cannot multiply."""
    return figure(value, 10) if value > 0.99999 else decimal(value)
