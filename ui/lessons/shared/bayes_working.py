"""One use of Bayes' rule, worked out as a table and as a formula."""

import streamlit as st

from engine.core.latex import latex_text
from engine.lessons.bayes_rule import Update
from ui.widgets.html_table import Cell, show_table
from ui.widgets.latex import equations
from ui.widgets.number_text import decimal, figure
from ui.widgets.text import bold_names, short


def verdicts(update: Update) -> str:
    return f"MAP says {bold_names(update.map_names)}; ML, which ignores the prior, says {bold_names(update.ml_names)}."


def score_table(update: Update) -> None:
    def marked(value: float, rule: str, is_winner: bool) -> Cell:
        return Cell(_amount(value), is_winner, rule if is_winner else "")

    likeliest, most_probable = update.ml_names, update.map_names
    columns = zip(update.names, update.prior, update.likelihood, update.scores, update.posterior, strict=True)
    show_table(
        ["Hypothesis", "Prior", "× Likelihood", "= Score", f"÷ {_amount(update.evidence)} = Posterior"],
        [
            [
                name,
                decimal(prior),
                marked(likelihood, "ML", name in likeliest),
                _amount(score),
                marked(posterior, "MAP", name in most_probable),
            ]
            for name, prior, likelihood, score, posterior in columns
        ],
    )


def worked_posterior(update: Update, place: int, data: str) -> None:
    """For the hypothesis at `place`, given what is called `data`."""
    name, seen = latex_text(short(update.names[place])), latex_text(data)
    scores = " + ".join(map(_amount, update.scores)) if len(update.names) <= 4 else _amount(update.evidence)
    equations(
        rf"P({name} \mid {seen}) &= \frac{{P({seen} \mid {name})\, P({name})}}{{\sum_h P({seen} \mid h)\, P(h)}}",
        rf"&= \frac{{{_amount(update.likelihood[place])} \times {decimal(update.prior[place])}}}{{{scores}}}"
        rf" = {decimal(update.posterior[place])}",
    )
    st.caption(
        "The maximum a posteriori (MAP) hypothesis has the highest prior × likelihood. The maximum likelihood (ML) "
        "one has the highest likelihood. With equal priors they are the same."
    )


def _amount(value: float) -> str:
    """A density may be above 1."""
    return figure(value, 5) if value > 1 else decimal(value)
