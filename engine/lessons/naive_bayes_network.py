"""A naive Bayes model as a network, which gives one case the same beliefs as the model does."""

import math
from dataclasses import replace
from decimal import Decimal

import numpy as np

from engine.core.arrays import Floats, normalised
from engine.core.factor import Factor
from engine.core.findings import Finding
from engine.core.network import Network
from engine.core.numerals import number_text
from engine.core.phrases import named, quoted
from engine.data.discretisation import interval_variable
from engine.inference.propagation import log
from engine.learning.parameters.fitting import Fit
from engine.lessons.naive_bayes import Categorical, Gaussian, NaiveBayes
from engine.lessons.naive_bayes_uses import Term, WorkedCase

_MOST_INTERVALS = 9  # for a bell curve, before the case's number gets its own
_LEAST = 1e-300  # the smallest probability in a table: a bell curve rules nothing out


def as_network(model: NaiveBayes, case: WorkedCase) -> tuple[Fit, dict[str, Finding]]:
    """The class as the parent of every feature, with the cases behind each row; and `case` as findings."""
    target, terms = model.target, {term.name: term for term in case.terms[1:]}
    tables = [Factor((target,), model.prior)]
    cases, imagined = {target.name: model.class_cases.sum(keepdims=True)}, {target.name: np.zeros(1)}
    findings: dict[str, Finding] = {}
    unheld = np.zeros(target.size)  # per class, the log of what the tables miss of the case's score
    for name, feature in model.features.items():
        term = terms.get(name)
        if isinstance(feature, Categorical):
            tables.append(feature.table)
            cases[name], imagined[name] = (part.sum(axis=1)[:, None] for part in (feature.counts, feature.imagined))
            findings |= {name: term.value} if term else {}
            continue
        cases[name], imagined[name] = feature.cases[:, None], np.zeros((target.size, 1))
        if term:
            table, state = _table_around(feature, term)
            findings[name] = table.node.states[state]
            unheld += term.logs - log(table.values[:, state])
        tables.append(table if term else _areas(feature, _round_cuts(feature)))
    notes = []
    if cut := [name for name, feature in model.features.items() if isinstance(feature, Gaussian)]:
        notes.append(
            f"The bell curves of {named(cut)} are cut into ranges, each with the area under its curve. "
            "A number in the lesson's case has a narrow range of its own."
        )
    if likelihood := _remainder(case, unheld):
        findings[target.name] = likelihood
        notes.append(
            "Some numbers lie so far from the curves that no table can hold their chances. "
            f"The likelihoods entered for {quoted(target.name)} carry the rest."
        )
    total = float(model.class_cases.sum())
    return Fit(Network(tuple(tables)), np.nan, 0, total, cases, imagined, notes=tuple(notes)), findings


def _remainder(case: WorkedCase, unheld: Floats) -> tuple[float, ...] | None:
    """Likelihoods for the classes that make up for `unheld`. None where no belief would change without them."""
    if not case.winners:
        return None
    held = np.where(case.scores > -np.inf, case.scores, 0) - np.where(case.scores > -np.inf, unheld, np.inf)
    if np.allclose(normalised(np.exp(held - held.max())), case.beliefs, rtol=0, atol=1e-9):
        return None
    return tuple(np.exp(np.minimum(unheld - unheld[case.beliefs > 1e-12].max(), 0)).tolist())


def _table_around(feature: Gaussian, term: Term) -> tuple[Factor, int]:
    """A table with a narrow state at the term's number, whose chance is the density there times its width."""
    number = Decimal(term.value)
    power = max(math.floor(math.log10(feature.spreads.min() / 20)), number.adjusted() - 12 if number else -300)
    low, high = (float(number + side * Decimal(1).scaleb(power) / 2) for side in (-1, 1))
    cuts = sorted([low, high, *(cut for cut in _round_cuts(feature) if not low <= cut <= high)])
    state, areas = cuts.index(high), _areas(feature, cuts)
    logs = term.logs + power * math.log(10)
    chances = np.maximum(np.exp(np.minimum(logs, math.log(0.5))), _LEAST)
    others = normalised(np.delete(areas.values, state, axis=1)) * (1 - chances[:, None])
    states = list(areas.node.states)
    states[state] = f"about {number_text(float(number))}"
    node = replace(areas.node, states=tuple(states))
    return Factor((feature.target, node), np.insert(others, state, chances, axis=1)), state


def _areas(feature: Gaussian, cuts: list[float]) -> Factor:
    """The area under each class's bell in each interval."""
    from scipy.special import ndtr  # noqa: PLC0415 - slow to import

    edges = (np.array([-np.inf, *cuts, np.inf]) - feature.means[:, None]) / feature.spreads[:, None]
    # Each tail is measured from its own end, where 1 − 1 would make a rare interval impossible.
    areas = np.where(edges[:, :-1] > 0, -np.diff(ndtr(-edges)), np.diff(ndtr(edges)))
    return Factor((feature.target, interval_variable(feature.name, cuts)), normalised(np.maximum(areas, _LEAST)))


def _round_cuts(feature: Gaussian) -> list[float]:
    """The multiples of a round step that lie under the bells."""
    low, high = (feature.means - 2 * feature.spreads).min(), (feature.means + 2 * feature.spreads).max()
    least = max(high - low, 1e-12 * abs(high)) / (_MOST_INTERVALS - 1)
    power = Decimal(10) ** math.floor(math.log10(least))
    step = next(power * Decimal(digit) for digit in ("1", "2", "2.5", "5", "10") if power * Decimal(digit) >= least)
    return [float(step * times) for times in range(math.floor(low / float(step)) + 1, math.ceil(high / float(step)))]
