"""Bayes' rule for the toothache, for hair length, and for the user's own hypotheses."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import UserError
from engine.core.phrases import counted, folded, listed
from engine.lessons import bayes_rule
from engine.lessons.entries import read_names, read_sequence, split_list
from ui.frames import lesson
from ui.lessons.bayes_rule import pictures
from ui.lessons.shared import fields
from ui.lessons.shared.bayes_working import movement, score_table, verdicts, worked_posterior
from ui.state import current_tab, saved_settings
from ui.widgets import charts
from ui.widgets.latex import equations
from ui.widgets.number_text import figure, fine_percent, fraction
from ui.widgets.shortening import shortened
from ui.widgets.text_grid import grid_rows, set_rows, text_grid

_COINS = [["fair", "0.8", "0.5", "0.5"], ["bent", "0.15", "0.75", "0.25"], ["two-headed", "0.05", "1", "0"]]
_SIDES = ["heads", "tails"]


def toothache(controls: DeltaGenerator) -> None:
    with controls:
        numbers = [
            fields.slid("Chance of a cavity", "bayes.tooth.cavity", "1/30"),
            fields.slid("Chance of a toothache with a cavity", "bayes.tooth.if_cavity", "1/2"),
            fields.slid("Chance of a toothache overall", "bayes.tooth.ache", "1/10"),
        ]
    cavity, if_cavity, ache = (read() for read in numbers)
    otherwise = bayes_rule.chance_otherwise(cavity, if_cavity, ache)
    problem = bayes_rule.two_way(("cavity", "no cavity"), cavity, if_cavity, otherwise)
    update = problem.update([0])
    chance = update.posterior[0]
    lesson.result(
        f"With a toothache, the chance of a cavity is **{fraction(chance)}**, or {fine_percent(chance)}.  \n"
        f"The other way round, the chance of a toothache with a cavity is {fraction(if_cavity)}."
    )
    charts.show(pictures.areas(problem, 0, "a toothache"), "areas")
    score_table(update)
    with lesson.formula():
        equations(
            r"P(\text{cavity} \mid \text{toothache}) &= "
            r"\frac{P(\text{toothache} \mid \text{cavity})\, P(\text{cavity})}{P(\text{toothache})}"
            rf" = \frac{{{fraction(if_cavity)} \times {fraction(cavity)}}}{{{fraction(ache)}}} = {fraction(chance)}"
        )
        st.caption(f"The three numbers also fix the chance of a toothache without a cavity: {fraction(otherwise)}.")


def hair_length(controls: DeltaGenerator) -> None:
    with controls:
        prior = fields.slid("Share of men in the school", "bayes.hair.prior", "0.95", step=0.01)
        seen = fields.slid(
            "This person's hair (cm)",
            "bayes.hair.length",
            "20",
            most=70.0,
            step=0.5,
            read=lambda entry: entry.number(0, 1e9),
        )
        men = fields.pair("bayes.hair.men", {"Men's mean": "10", "Men's spread": "5"})
        women = fields.pair("bayes.hair.women", {"Women's mean": "30", "Women's spread": "10"})
        st.caption("These lengths are illustrative. A spread is a standard deviation, in cm.")
    means = men[0].number(0, 1e9), women[0].number(0, 1e9)
    model = bayes_rule.TwoBells(("man", "woman"), prior(), means, (men[1].positive(), women[1].positive()))
    length = seen()
    update = model.update(length)
    boundaries = {
        rule: [at for at in version.boundaries() if at >= 0]
        for rule, version in (("MAP", model), ("ML", replace(model, first_prior=0.5)))
    }
    chance = fine_percent(update.posterior[1])
    lesson.result(
        f"With {figure(length)} cm of hair, the chance that this is a woman is **{chance}**.  \n{verdicts(update)}"
    )
    charts.show(pictures.bells(model, length, boundaries), "bells")
    st.caption(
        " ".join(
            f"{rule} changes its answer at {listed(figure(at, 3) for at in places)} cm."
            if places
            else f"{rule} gives the same answer at every length."
            for rule, places in boundaries.items()
        )
        + " A class that is more common claims more of the lengths."
    )
    with lesson.formula():
        equations(
            r"p(x \mid h) &= \frac{1}{\sigma_h \sqrt{2\pi}}\, e^{-(x - \mu_h)^2 / 2\sigma_h^2}"
            rf"\qquad x = {figure(length)}"
        )
        score_table(update)
        worked_posterior(update, 1, f"{length:g} cm")


def any_hypotheses(controls: DeltaGenerator) -> None:
    with controls:
        typed_outcomes = saved_settings.widget(
            st.text_input, "The possible outcomes", "bayes.own.outcomes", ", ".join(_SIDES)
        )
        with suppress(UserError):  # the grid keeps its columns meanwhile, and the stage says what is wrong
            _move_columns(_outcomes(typed_outcomes))
        columns = saved_settings.recall("bayes.own.columns", list[str], _SIDES)
        typed = fields.sequence("What was observed", "bayes.own.seen", "heads, heads, heads", columns)
        st.caption(
            "Edit the table under the plot: a row per hypothesis, with its prior and its chance of each outcome. "
            "Blank priors share what the others leave. Observations count as independent, given the hypothesis."
        )
    # Its height is fixed so that the grid stays under the pointer when a message replaces the plot. On a
    # projector the text and the plot are larger, and take what they need.
    is_presented = bool(current_tab.presenting_height())
    answer = st.container(height="content" if is_presented else pictures.ABOVE_GRID + 75, border=False, gap="xsmall")
    chances = [f"Chance of {name}" for name in shortened(columns, 20)]
    rows = text_grid("bayes.own.grid", ["Hypothesis", "Prior", *chances], _COINS)
    working = st.container()
    with lesson.errors_in(answer):
        outcomes = _outcomes(typed_outcomes)
        observed = read_sequence(typed, outcomes)
        update = bayes_rule.read_problem(rows, outcomes).update(observed)
        best = update.names.index(update.map_names[0])
        lesson.result(
            f"After {counted(len(observed), 'observation')}, the most probable hypothesis "
            f"{movement(update, best)}.  \n{verdicts(update)}"
        )
        wrapped = len(verdicts(update)) // 95  # further lines of the result, which the plot gives way to
        charts.show(pictures.prior_to_posterior(update, pictures.ABOVE_GRID - 27 * min(wrapped, 3)), "bars")
        if len(update.names) > pictures.MOST_BARS:
            working.caption(f"The {pictures.MOST_BARS} most probable are drawn. All are listed with the formula.")
        with working, lesson.formula():
            score_table(update)
            worked_posterior(update, best, "data")


def _outcomes(typed: str) -> list[str]:
    return list(read_names(split_list(typed), "outcome", bayes_rule.MOST_OUTCOMES))


def _move_columns(outcomes: list[str]) -> None:
    """Each outcome takes its numbers with it. One that is renamed in place keeps them too."""
    before = saved_settings.recall("bayes.own.columns", list[str], _SIDES)
    if outcomes == before:
        return
    old, new = list(map(folded, before)), list(map(folded, outcomes))
    for place, name in enumerate(new[: len(old)]):
        if name not in old and old[place] not in new:
            old[place] = name
    rows = [(row[:2], dict(zip(old, row[2:], strict=False))) for row in grid_rows("bayes.own.grid", _COINS)]
    set_rows("bayes.own.grid", [[*head, *(cells.get(name, "") for name in new)] for head, cells in rows])
    saved_settings.keep("bayes.own.columns", outcomes)
    with suppress(UserError):
        seen = read_sequence(saved_settings.recall("bayes.own.seen", str, ""), before)
        if seen.size and all(old[code] in new for code in seen):
            saved_settings.assign("bayes.own.seen", ", ".join(outcomes[new.index(old[code])] for code in seen))
