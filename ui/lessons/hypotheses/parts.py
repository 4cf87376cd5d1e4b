"""The parts of the lesson on hypotheses."""

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.core.arrays import Floats
from engine.core.numerals import percent
from engine.core.phrases import counted
from engine.formats.tables.writing import Columns, columns_of
from engine.lessons import classifiers, concepts
from engine.lessons.bayes_rule import Update
from engine.lessons.concepts import Examples, Space
from ui.frames import lesson
from ui.lessons.hypotheses import pictures
from ui.lessons.hypotheses.spaces import choose_space
from ui.lessons.shared import fields
from ui.lessons.shared.bayes_working import worked_posterior
from ui.state import saved_settings
from ui.widgets import charts, text
from ui.widgets.html_table import show_table
from ui.widgets.latex import equations
from ui.widgets.number_text import cases, decimal
from ui.widgets.shortening import shortened
from ui.widgets.text import bold_names, short
from ui.widgets.text_grid import text_grid

_DISAGREEING = [["h1", "0.4", "yes"], ["h2", "0.3", "no"], ["h3", "0.3", "no"]]
_STEPS_DRAWN = 6
_MOST_LISTED, _LONGEST_LISTED = 100, 60
_VOTE_RUNS = 10_000
_MOST_EXAMPLES = 20


def concept_learning(controls: DeltaGenerator) -> None:
    with controls:
        read = choose_space("hypotheses.learning", prefer_small=False, asks_examples=True)
        seen_place = st.container()
        typed_noise = _noise_field("hypotheses.learning.noise", "0")
    (space, examples), noise = read(), typed_noise()
    with seen_place:
        seen = _examples_seen(space, examples, noise)
    numbers = range(max(0, seen + 1 - _STEPS_DRAWN), seen + 1)
    steps = [concepts.learn(space, examples.first(number), noise) for number in numbers]
    update, wrong = steps[-1], concepts.mistakes(space, examples.first(seen))
    lesson.result(_learnt(update, wrong, float(examples.weights[:seen].sum())))
    labels = _step_labels(space, examples, numbers)
    charts.show(pictures.narrowing(steps, labels), "narrowing")
    caption = "Each strip shows what remains after one more example; a stronger colour is more probable."
    if not noise and seen < len(examples) and concepts.fitting_start(space, examples) == seen:
        caption = f"**No hypothesis fits example {seen + 1:,} as well.** Allow some noise to learn from the rest."
    if len(space.names) > (room := pictures.room_for(space.names)):
        caption += f" The {room} most probable are drawn."
    st.caption(caption)
    with lesson.formula():
        equations(
            rf"P(\text{{data}} \mid h) &= ({decimal(noise)})^{{\text{{wrong}}}} \times "
            rf"(1 - {decimal(noise)})^{{\text{{right}}}}"
            + ("" if noise else r"\quad\text{which is 1 if $h$ is consistent, and 0 if not}")
        )
        worked_posterior(update, update.names.index(update.map_names[0]), "data")
        _ranking(update, wrong)
    with st.expander("What the three classifiers now say", key="hypotheses.verdicts", on_change="rerun") as folder:
        if folder.open:
            _verdicts(space, update.posterior)


def three_classifiers(controls: DeltaGenerator) -> None:
    with controls:
        st.markdown("What each hypothesis says of a new case:")
        rows = text_grid("hypotheses.vote.grid", ["Name", "Posterior", "Says"], _DISAGREEING)
        seed = fields.seed("Draw again", "hypotheses.vote.seed")
        st.caption(
            "**MAP** follows the most probable hypothesis.\n\n**Bayes-optimal** lets all of them vote, each with its "
            "posterior. On average nothing beats it.\n\n**Gibbs** follows one hypothesis, drawn from the posterior."
        )
    vote = classifiers.read_vote(rows)
    by_map, by_vote = (
        bold_names([vote.classes[at] for at in row.nonzero()[0]], vote.classes) for row in vote.answers[:2]
    )
    drawn = vote.gibbs_draw(seed)
    drawn_name = text.plain(short(vote.names[drawn], among=vote.names))
    lesson.result(
        f"MAP says {by_map}, {'and' if by_map == by_vote else 'but'} the Bayes-optimal classifier says {by_vote}, with "
        f"{percent(vote.shares.max())} of the vote.  \nGibbs drew {drawn_name} this time, "
        f"and says {bold_names([vote.classes[vote.says[drawn]]], vote.classes)}."
    )
    charts.show(pictures.voting(vote, vote.simulated_errors(_VOTE_RUNS, seed), _VOTE_RUNS), "voting")
    st.caption("In each simulated run, the true hypothesis is drawn from the posterior. Ties are settled by lot.")
    with lesson.formula():
        best = vote.posterior[vote.says == vote.shares.argmax()]
        votes = " + ".join(map(decimal, best)) + " = " if 1 < len(best) <= 8 else ""
        squares = ""
        if len(vote.shares) <= 5:
            squares = "= 1" + "".join(f" - ({decimal(share)})^2" for share in vote.shares)
        _, optimal, gibbs = map(decimal, vote.errors)
        equations(
            r"P(c \mid \text{data}) &= \sum_h P(c \mid h)\, P(h \mid \text{data})",
            rf"\text{{Winning vote}} &= {votes}{decimal(vote.shares.max())}",
            rf"\text{{Optimal error}} &= 1 - {decimal(vote.shares.max())} = {optimal}",
            rf"\text{{Gibbs error}} &= 1 - \sum_c P(c \mid \text{{data}})^2 {squares} = {gibbs} \le 2 \times {optimal}",
        )


def simulated_errors(controls: DeltaGenerator) -> None:
    with controls:
        read = choose_space("hypotheses.simulation", prefer_small=True, asks_examples=False)
        noise = _noise_field("hypotheses.simulation.noise", "0.1")
        seed = fields.seed("Simulate again", "hypotheses.simulation.seed")
    space, _ = read()
    runs = classifiers.affordable_runs(space)
    errors = classifiers.simulate(space, noise(), _MOST_EXAMPLES, runs, seed)
    by_map, optimal, gibbs = errors.mean(axis=0)
    ratio = f": here, **{gibbs / optimal:.2f} times**" if optimal else ""
    lesson.result(
        f"Bayes-optimal is wrong **{percent(optimal)}** of the time, MAP {percent(by_map)} and Gibbs {percent(gibbs)}."
        f"  \nAveraged over the prior, Gibbs errs at most twice as often as the optimum{ratio}."
    )
    charts.show(pictures.error_curves(errors), "errors")
    st.caption(
        f"Each of {runs:,} runs draws a true rule from the prior, then random examples. "
        "The figures above average the curves."
    )
    with lesson.formula():
        equations(
            r"\text{Optimal error} &= \min(q,\ 1 - q) \quad\text{where $q$ is the posterior chance of yes}",
            r"\text{Gibbs error} &= 2q(1 - q) \le 2 \min(q,\ 1 - q)",
            rf"\text{{Simulated: }} {decimal(gibbs)} &\text{{ against }} 2 \times {decimal(optimal)}",
        )
        st.caption(
            "The bound holds for expected errors when the truth is drawn from the prior, so a simulation can stray "
            "past it by chance. Ties for MAP are settled by lot: with a uniform prior and no noise, MAP is then Gibbs."
        )


def _noise_field(key: str, default: str) -> fields.Typed:
    return fields.slid("Noise: chance of a mistake", key, default, most=0.5, step=0.01)


def _examples_seen(space: Space, examples: Examples, noise: float) -> int:
    """Whenever the examples change, the slider moves on to as many as can be learnt from."""
    if not len(examples):
        return 0
    usable = len(examples) if noise else concepts.fitting_start(space, examples)
    if saved_settings.recall("hypotheses.example_count", list[int], []) != [len(examples), usable]:
        saved_settings.keep("hypotheses.example_count", [len(examples), usable])
        saved_settings.assign("hypotheses.seen", usable)
    return saved_settings.widget(
        st.slider, "Examples seen", "hypotheses.seen", usable, min_value=0, max_value=len(examples)
    )


def _learnt(update: Update, wrong: Floats, seen: float) -> str:
    fitting, winners, top = int((wrong == 0).sum()), update.map_names, percent(update.posterior.max())
    total = counted(len(wrong), "hypothesis", "hypotheses")
    start = (
        f"After {counted(seen, 'example')}, **{fitting:,}** of {total} {'is' if fitting == 1 else 'are'} consistent."
    )
    if fitting > 1 and winners == [name for name, count in zip(update.names, wrong, strict=True) if not count]:
        return f"{start}  \nEach of them is a MAP hypothesis, with a posterior of **{top}**."
    each = " each" if len(winners) > 1 else ""
    return f"{start}  \nMAP is {bold_names(winners, update.names)}, with a posterior of **{top}**{each}."


def _step_labels(space: Space, examples: Examples, numbers: range) -> dict[int, str]:
    """For each number of examples seen, the last of them."""
    places = [number - 1 for number in numbers if number]
    names = shortened([space.cases[examples.cases[at]] for at in places], 28)
    labels = {
        at + 1: f"{name}: {'yes' if examples.answers[at] else 'no'}" for at, name in zip(places, names, strict=True)
    }
    return {number: labels.get(number, "Before any") for number in numbers}


def _ranking(update: Update, wrong: Floats) -> None:
    ranking, posterior = np.argsort(-update.log_scores, kind="stable"), update.posterior
    order, heads = ranking[:_MOST_LISTED], ["Wrong answers", "Prior", "Posterior"]
    names = shortened([update.names[at] for at in order], _LONGEST_LISTED)
    show_table(
        [_heading("Hypothesis", len(wrong)), *heads],
        [
            [name, cases(wrong[at]), decimal(update.prior[at]), decimal(posterior[at])]
            for name, at in zip(names, order, strict=True)
        ],
        name="Hypotheses ranked",
        columns=lambda: columns_of(
            ["Hypothesis", *heads], ((update.names[at], wrong[at], update.prior[at], posterior[at]) for at in ranking)
        ),
    )


def _verdicts(space: Space, posterior: Floats) -> None:
    def columns() -> Columns:
        chances = (
            [name, *classifiers.vote_on(space, posterior, at).answers[:, 1]] for at, name in enumerate(space.cases)
        )
        return columns_of(["Case", *(f"{way}: chance of yes" for way in ("MAP", "Bayes-optimal", "Gibbs"))], chances)

    rows = []
    for case, name in enumerate(shortened(space.cases[:_MOST_LISTED], _LONGEST_LISTED)):
        by_map, by_vote, gibbs = classifiers.vote_on(space, posterior, case).answers[:, 1]
        words = ({0: "no", 1: "yes"}.get(chance, f"tied: yes {percent(chance)}") for chance in (by_map, by_vote))
        rows.append([name, *words, percent(gibbs)])
    show_table(
        [_heading("Case", len(space.cases)), "MAP", "Bayes-optimal", "Gibbs: chance of yes"],
        rows,
        name="Verdicts",
        columns=columns,
    )


def _heading(noun: str, total: int) -> str:
    return noun if total <= _MOST_LISTED else f"{noun} (first {_MOST_LISTED} of {total:,})"
