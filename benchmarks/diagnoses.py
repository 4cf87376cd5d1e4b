"""Dense networks of diseases and symptoms, and their exact posteriors by a method that needs no junction tree."""

import itertools
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

import engine
from engine.core.arrays import Bools, Floats


@dataclass
class Diagnosis:
    """Noisy-OR symptoms, all of them recorded."""

    priors: Floats
    strengths: Floats  # (symptoms, diseases); 0 where there is no arc
    leak: float
    present: Bools  # per symptom

    @property
    def diseases(self) -> list[str]:
        return [f"d{number}" for number in range(len(self.priors))]

    @property
    def findings(self) -> dict[str, str]:
        return {f"s{number}": "yes" if seen else "no" for number, seen in enumerate(self.present)}

    def network(self) -> engine.Network:
        tables: dict[str, tuple[list[str], list[str], ArrayLike]] = {
            name: (["yes", "no"], [], [p, 1 - p]) for name, p in zip(self.diseases, self.priors, strict=True)
        }
        for name, strengths in zip(self.findings, self.strengths, strict=True):
            causes = np.flatnonzero(strengths)
            is_on = np.array(list(itertools.product([1, 0], repeat=len(causes))))
            absent = ((1 - self.leak) * (1 - is_on * strengths[causes]).prod(axis=1)).reshape((2,) * len(causes))
            tables[name] = (["yes", "no"], [f"d{cause}" for cause in causes], np.stack([1 - absent, absent], axis=-1))
        return engine.Network.from_tables(tables)

    def posterior(self) -> tuple[Floats, float]:
        """Each disease's probability, and ln P(findings).

        A forward and a backward pass over the diseases, whose state is which present symptoms have a cause so far.
        """
        ill = self.priors * (1 - self.strengths[~self.present]).prod(axis=0)
        well, strengths = 1 - self.priors, self.strengths[self.present].T
        shape = (2,) * int(self.present.sum())
        start, end = np.zeros(shape), np.zeros(shape)
        start.flat[0] = end.flat[-1] = 1
        forward = [_caused(start, np.full(len(shape), self.leak))]
        for disease, row in enumerate(strengths):
            forward.append(well[disease] * forward[-1] + ill[disease] * _caused(forward[-1], row))
        total, beliefs = forward[-1].flat[-1], np.zeros(len(ill))
        for disease in reversed(range(len(ill))):
            if_ill = ill[disease] * _caused(end, strengths[disease], backwards=True)
            beliefs[disease] = (forward[disease] * if_ill).sum() / total
            end = well[disease] * end + if_ill
        return beliefs, np.log(total) + (~self.present).sum() * np.log1p(-self.leak)


def _caused(table: Floats, strengths: Floats, backwards: bool = False) -> Floats:
    for axis in np.flatnonzero(strengths):
        step = np.array([[1 - strengths[axis], 0], [strengths[axis], 1]])
        table = np.moveaxis(np.tensordot(step.T if backwards else step, table, (1, axis)), 0, axis)
    return table


def diagnosis(
    diseases: int, symptoms: int, causes: int, seed: int, has_twins: bool = False, most_present: int = 14
) -> Diagnosis:
    """A patient with three diseases. Twins are pairs of rare diseases with the same symptoms.

    The exact posterior takes 2 ** `most_present` cells, so any further symptoms are recorded as absent.
    """
    random = np.random.default_rng(seed)
    priors = np.exp(random.uniform(np.log(0.001), np.log(0.05), diseases))
    strengths, width = np.zeros((symptoms, diseases)), 2 if has_twins else 1
    for row in strengths:
        for first in width * random.choice(diseases // width, causes // width, replace=False):
            row[first : first + width] = random.uniform(0.05, 0.7)
    leak = 0.005
    chances = 1 - (1 - leak) * (1 - strengths[:, random.choice(diseases, 3, replace=False)]).prod(axis=1)
    present = random.random(symptoms) < chances
    present &= present.cumsum() <= most_present
    return Diagnosis(priors / 10 if has_twins else priors, strengths, leak, present)
