"""Three ways to classify with a posterior: trust the MAP hypothesis, let all vote, or draw one (Gibbs)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Bools, Floats, Ints, normalised
from engine.core.errors import UserError
from engine.core.phrases import folded, quoted
from engine.data.counting import count
from engine.inference.propagation import log
from engine.lessons.bayes_rule import MOST_HYPOTHESES
from engine.lessons.class_scores import leaders
from engine.lessons.concepts import Space
from engine.lessons.entries import Entry, read_distribution, read_names

CLASSIFIERS = ("MAP", "Bayes-optimal", "Gibbs")  # the order of every axis of three below


@dataclass(frozen=True, eq=False)
class Vote:
    """Hypotheses, their posterior, and the class that each gives one new case."""

    names: tuple[str, ...]
    posterior: Floats
    classes: tuple[str, ...]
    says: Ints  # per hypothesis: a place in `classes`

    @property
    def shares(self) -> Floats:
        """The posterior probability of each class."""
        return self._by_class(self.posterior)

    @property
    def is_map(self) -> Bools:
        return leaders(log(self.posterior))

    @property
    def answers(self) -> Floats:
        """Each classifier's chance of giving each class, shape (3, classes). Ties are drawn by lot."""
        return np.array([self._by_class(_winners(self.posterior)), _winners(self.shares), self.shares])

    @property
    def errors(self) -> Floats:
        return np.asarray(self.answers @ (1 - self.shares))

    def simulated_errors(self, runs: int, seed: int) -> Floats:
        """In each run the truth is drawn from the posterior, and each classifier answers."""
        random = np.random.default_rng(seed)
        truths = random.choice(len(self.classes), runs, p=self.shares)
        return np.array([(random.choice(len(self.classes), runs, p=row) != truths).mean() for row in self.answers])

    def gibbs_draw(self, seed: int) -> int:
        return int(np.random.default_rng(seed).choice(len(self.names), p=self.posterior))

    def _by_class(self, weights: Floats) -> Floats:
        return normalised(count([self.says], [len(self.classes)], weights))


def _winners(probabilities: Floats) -> Floats:
    return normalised(leaders(log(probabilities)).astype(np.float64))


def vote_on(space: Space, posterior: Floats, case: int) -> Vote:
    return Vote(space.names, posterior, ("no", "yes"), space.says_yes[:, case].astype(np.int64))


def read_vote(rows: Sequence[Sequence[str]]) -> Vote:
    """From typed rows: a name, a posterior and a class."""
    names = read_names([row[0] for row in rows], "hypothesis", MOST_HYPOTHESES)
    entries = [Entry(row[1], f"for the posterior of {quoted(name)}") for name, row in zip(names, rows, strict=True)]
    classes: dict[str, str] = {}
    for name, row in zip(names, rows, strict=True):
        if not row[2]:
            raise UserError(f"{quoted(name)} says nothing about the new case. Type a class for it, such as yes or no.")
        classes.setdefault(folded(row[2]), row[2])
    says = np.array([list(classes).index(folded(row[2])) for row in rows])
    return Vote(names, read_distribution(entries, "posteriors"), tuple(classes.values()), says)


def affordable_runs(space: Space) -> int:
    """As many as can be simulated while a user drags a slider."""
    return int(np.clip(round(100_000 / len(space.names), -2), 100, 2_000))


def simulate(space: Space, noise: float, most_examples: int, runs: int, seed: int) -> Floats:
    """Each classifier's error after 0 to `most_examples` examples, shape (most_examples + 1, 3).

    Each run draws the true rule from the prior and cases at random. An error is a case, out of all of them, on
    which the classifier differs from the true rule.
    """
    random = np.random.default_rng(seed)
    belief = np.tile(space.prior, (runs, 1))
    truths = space.says_yes[_draw(belief, random)]
    verdicts, by_case = space.says_yes.astype(np.float64), np.ascontiguousarray(space.says_yes.T)
    errors = np.empty((most_examples + 1, 3))
    for seen in range(most_examples + 1):
        is_map: Bools = belief >= belief.max(axis=1, keepdims=True) * (1 - 1e-9)
        guesses = space.says_yes[_draw(is_map, random)], belief @ verdicts > 0.5, space.says_yes[_draw(belief, random)]
        errors[seen] = [(guess != truths).mean() for guess in guesses]
        cases = random.integers(len(space.cases), size=runs)
        answers = truths[np.arange(runs), cases] ^ (random.random(runs) < noise)
        belief *= np.where(by_case[cases] == answers[:, None], 1 - noise, noise)
        belief /= belief.sum(axis=1, keepdims=True)
    return errors


def _draw(weights: Floats | Bools, random: np.random.Generator) -> Ints:
    """One place per row, in proportion to its weight."""
    totals = weights.cumsum(axis=1)
    return np.asarray((totals > random.random((len(totals), 1)) * totals[:, -1:]).argmax(axis=1))
