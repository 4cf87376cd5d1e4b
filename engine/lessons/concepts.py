"""Brute-force Bayesian concept learning: a posterior for every yes-or-no rule in a finite space."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import xlog1py, xlogy

from engine.core.arrays import Bools, Floats, Ints, normalised
from engine.core.errors import ImpossibleEvidence, TooLarge, UserError
from engine.core.phrases import folded, named, quoted
from engine.core.variable import Variable
from engine.data.counting import count
from engine.inference.propagation import log
from engine.lessons.bayes_rule import Update
from engine.lessons.entries import Entry, read_distribution, read_names, split_list

MOST_HYPOTHESES = 5_000
MOST_VERDICTS = 5_000_000  # hypotheses × distinct cases

_ANSWERS = dict.fromkeys(["yes", "y", "true", "t", "1", "+", "positive"], True)
_ANSWERS |= dict.fromkeys(["no", "n", "false", "f", "0", "-", "−", "negative"], False)


@dataclass(frozen=True, eq=False)
class Space:
    names: tuple[str, ...]
    cases: tuple[str, ...]  # the instance space
    says_yes: Bools  # (hypotheses, cases)
    prior: Floats

    def preferring_small(self, sizes: Floats) -> "Space":
        """Each unit of size halves a hypothesis's prior."""
        return replace(self, prior=normalised(0.5**sizes))


@dataclass(frozen=True, eq=False)
class Examples:
    cases: Ints  # places in the space's cases
    answers: Bools
    weights: Floats

    def __len__(self) -> int:
        return len(self.cases)

    def first(self, number: int) -> "Examples":
        return Examples(self.cases[:number], self.answers[:number], self.weights[:number])


def mistakes(space: Space, examples: Examples) -> Floats:
    """How many examples each hypothesis gets wrong. A consistent one has none."""
    noes, yeses = count([examples.answers.astype(np.int8), examples.cases], [2, len(space.cases)], examples.weights)
    return np.asarray(np.einsum("hc,c->h", space.says_yes, noes) + np.einsum("hc,c->h", ~space.says_yes, yeses))


def learn(space: Space, examples: Examples, noise: float = 0) -> Update:
    """`noise` is the chance that an example carries the wrong answer."""
    wrong = mistakes(space, examples)
    right = np.maximum(examples.weights.sum() - wrong, 0)
    log_likelihood = xlogy(wrong, noise) + xlog1py(right, -noise)
    if (log_likelihood + log(space.prior)).max() == -np.inf:
        raise ImpossibleEvidence(
            "No hypothesis with a prior above 0 fits all these examples. Either the true rule is not among the "
            "hypotheses, or some answer is wrong. Allow some noise, such as 0.1, or use fewer examples."
        )
    return Update(space.names, space.prior, log_likelihood)


def ranges(largest: int, prefer_small: bool = False) -> Space:
    """Every run of whole numbers between 1 and `largest`. A small one is narrow."""
    ends = np.array(list(itertools.combinations_with_replacement(range(1, largest + 1), 2)))
    numbers = np.arange(1, largest + 1)
    names = tuple(f"{low}–{high}" if low < high else str(low) for low, high in ends)
    says_yes = (ends[:, :1] <= numbers) & (numbers <= ends[:, 1:])
    space = Space(names, tuple(map(str, numbers)), says_yes, normalised(np.ones(len(ends))))
    return space.preferring_small(says_yes.sum(axis=1)) if prefer_small else space


def conjunctions(
    attributes: Sequence[Variable], codes: Ints, answers: Ints, weights: Floats, prefer_small: bool = False
) -> tuple[Space, Examples]:
    """Every rule that asks for one value of some attributes, and 'never'. A small one asks for few.

    `codes` is (attributes, rows) and `answers` is 0 or 1 per row. Rows with a blank, below 0, are left out.
    """
    whole = (codes >= 0).all(axis=0) & (answers >= 0) & (weights > 0)
    if not whole.any():
        raise UserError("Every row has a blank in the chosen columns. Choose other columns, or fill the blanks.")
    size = math.prod(len(attribute.states) + 1 for attribute in attributes) + 1
    _check_size(size, 1)
    cases, places = np.unique(codes[:, whole].T, axis=0, return_inverse=True)
    _check_size(size, len(cases))
    rules = np.array(list(itertools.product(*(range(-1, len(attribute.states)) for attribute in attributes))))
    says_yes = np.ones((size, len(cases)), dtype=np.bool_)
    says_yes[-1] = False
    for asked, values in zip(rules.T, cases.T, strict=True):
        says_yes[:-1] &= (asked[:, None] < 0) | (asked[:, None] == values)
    names = (*(_conditions(attributes, rule) for rule in rules.tolist()), "never")
    space = Space(names, tuple(_conditions(attributes, case) for case in cases), says_yes, normalised(np.ones(size)))
    if prefer_small:
        space = space.preferring_small(np.append((rules >= 0).sum(axis=1), 0))
    return space, Examples(places.ravel(), answers[whole] > 0, weights[whole])


def _conditions(attributes: Sequence[Variable], values: Sequence[int]) -> str:
    words = (attribute.states[at] if at >= 0 else "?" for attribute, at in zip(attributes, values, strict=True))
    return f"⟨{', '.join(words)}⟩"


def _check_size(hypotheses: int, cases: int) -> None:
    if hypotheses > MOST_HYPOTHESES:
        raise TooLarge(
            f"That makes {hypotheses:,} hypotheses, and brute force stops at {MOST_HYPOTHESES:,}. Use fewer columns."
        )
    if hypotheses * cases > MOST_VERDICTS:
        raise TooLarge(f"{hypotheses:,} hypotheses on {cases:,} different cases are too many. Use fewer of either.")


def read_space(rows: Sequence[Sequence[str]], more_cases: Sequence[str] = ()) -> Space:
    """From typed rows: a name, a prior, and the cases it says yes to. No hypothesis need list `more_cases`."""
    names = read_names([row[0] for row in rows], "hypothesis", MOST_HYPOTHESES)
    priors = [Entry(row[1], f"for the prior of {quoted(name)}") for name, row in zip(names, rows, strict=True)]
    listed = [split_list(row[2]) for row in rows]
    cases: dict[str, str] = {}
    for case in filter(None, itertools.chain(*listed, more_cases)):
        cases.setdefault(folded(case), case)
    if not cases:
        raise UserError("No hypothesis says yes to anything. List some cases beside each, with commas between.")
    _check_size(len(names), len(cases))
    says_yes = np.array([np.isin(list(cases), list(map(folded, members))) for members in listed])
    return Space(names, tuple(cases.values()), says_yes, read_distribution(priors, "priors"))


def read_examples(rows: Sequence[Sequence[str]], space: Space, remedy: str = "") -> Examples:
    """From typed rows of a case and its answer. A row that is only half typed is no example yet.

    `remedy` is for an unknown case, in place of a list of the known ones.
    """
    places = {folded(case): place for place, case in enumerate(space.cases)}
    whole = [row for row in rows if all(row)]
    for case, answer in whole:
        if folded(case) not in places:
            choices = named(space.cases, most=20, joiner="or")
            raise UserError(f"The example {quoted(case)} is not one of the cases. {remedy or f'Use {choices}.'}")
        if folded(answer) not in _ANSWERS:
            raise UserError(f"{quoted(answer)} beside the example {quoted(case)} is not an answer. Type yes or no.")
    cases = np.array([places[folded(case)] for case, _ in whole], dtype=np.int64)
    return Examples(cases, np.array([_ANSWERS[folded(row[1])] for row in whole], dtype=np.bool_), np.ones(len(whole)))


def likely_yes(states: Sequence[str]) -> str:
    return next((state for state in states if _ANSWERS.get(folded(state))), states[0])


def fitting_start(space: Space, examples: Examples) -> int:
    """How many examples, from the first on, some possible hypothesis gets all right."""
    remaining = np.flatnonzero(space.prior > 0)
    _, firsts = np.unique(2 * examples.cases + examples.answers, return_index=True)  # a repeat rules nothing out
    for place in np.sort(firsts):
        remaining = remaining[space.says_yes[remaining, examples.cases[place]] == examples.answers[place]]
        if not remaining.size:
            return int(place)
    return len(examples)
