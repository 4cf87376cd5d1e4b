"""Simulates until the beliefs that are asked for can be trusted, and can go on later from where it stopped.

Effort is counted in table cells read and not by the clock, so the same question gets the same answer on any computer.
"""

from collections.abc import Collection, Mapping
from threading import Lock

import numpy as np

from engine.core.errors import Unsettled
from engine.core.findings import Finding
from engine.core.network import Network
from engine.inference.annealing.chains import Chains
from engine.inference.approximate import WeightedSample
from engine.inference.sampling import sample_states

_LEAST_WORK = 100_000_000  # an easy question gets this much anyway, which makes its errors more reliable
_GROWTH = 1.3  # of the work between two looks at the sample
_STEPS = 100_000_000  # passes over one independent case's parent or state
_FEWEST_CASES, _MOST_CASES = 16_000, 100_000


class Estimator:
    """Threads may share one."""

    def __init__(self, source: Chains | WeightedSample) -> None:
        self._chains = source if isinstance(source, Chains) else None
        self.sample = source if isinstance(source, WeightedSample) else None  # the last that could be trusted
        self._next_look = _LEAST_WORK
        self._lock = Lock()

    @property
    def work(self) -> int:
        return self._chains.work if self._chains else 0

    @property
    def is_evidence_exact(self) -> bool:
        return self._chains is None

    @property
    def has_fitting_case(self) -> bool:
        return self._chains is None or self._chains.has_fitting_case

    def refine(self, names: Collection[str], most_work: int) -> WeightedSample | None:
        """A sample that is precise about these nodes, unless `most_work` in all is spent first."""
        while True:
            with self._lock:
                if (chains := self._chains) is None or (self.sample and self.sample.is_precise(names)):
                    return self.sample
                if chains.work >= most_work:
                    return None
                chains.run_batch()
                if chains.work >= self._next_look:
                    self.sample = chains.sample()
                    if self.sample:
                        self._next_look = int(_GROWTH * chains.work)

    def settled(self, names: Collection[str], patience: int) -> WeightedSample:
        if sample := self.refine(names, self.work + patience):
            return sample
        if self.has_fitting_case:
            raise Unsettled(
                "This network is too densely connected for an exact answer, and the simulation has not settled yet. "
                "Let it go on by asking again, or retract some findings."
            )
        raise Unsettled(
            "This network is too densely connected for an exact answer, and no simulated case fits the findings. "
            "They are impossible together, or very rare. Retract one of them."
        )


def independent_sample(posterior: Network, findings: Mapping[str, Finding], log_evidence: float) -> WeightedSample:
    """From a network that is already conditioned on the findings. Even the fewest cases are precise enough."""
    steps = sum(posterior.sizes) + len(posterior.arcs) + 4 * len(posterior)
    count = min(max(_STEPS // max(steps, 1), _FEWEST_CASES), _MOST_CASES)
    states = sample_states(posterior, count, np.random.default_rng(0))
    return WeightedSample(posterior, findings, states, np.full(count, 1 / count), 1, log_evidence)
