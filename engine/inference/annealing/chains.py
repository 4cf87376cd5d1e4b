"""Runs batches of chains, and tunes each batch on the last. Chains that anneal too fast are dropped for slower ones."""

import math
from collections.abc import Mapping

import numpy as np

from engine.core.arrays import Floats, Ints
from engine.core.findings import Finding
from engine.core.graph import with_ancestors
from engine.core.network import Network
from engine.inference.annealing.kernels import Course, Runs, run_chains
from engine.inference.annealing.terms import terms_of
from engine.inference.approximate import TOLERANCE, WeightedSample
from engine.inference.sampling import sample_states

_BATCH_WORK = 50_000_000  # table cells read: a twentieth of a second or so
_MOST_CHAIN_WORK = 200_000_000  # so that Stop is never kept waiting
_FEWEST_STEPS = 16  # with none, a rare cause is never tried, and the weights look even while they are not
_TRIAL_CHAINS = 32  # before their pace is judged
_SOUND_CHAINS = 64  # in effect. Fewer could all miss an explanation that holds several points of a belief
_LEAST_YIELD = 0.3  # effective chains per chain
_CASES_PER_CHAIN = 128
_MOST_EFFECTIVE_CASES = 2**16  # that are kept
_ROOM_CASES, _ROOM_CELLS = 40_000, 40_000_000  # there is room for whichever is more
_EXPLORING = 0.1  # the share of proposals that ignore where the chains have been
_SCOUTS = 6
_MOST_RESTART_SCALE = 64  # of the steps, after scouts have refuted the chains again and again
_SCOUT_POWERS = np.concatenate([[0], np.geomspace(0.001, 1, 64)])


class Chains:
    """The same question and seed give the same batches."""

    def __init__(self, network: Network, findings: Mapping[str, Finding], seed: int = 0) -> None:
        self._network, self._findings, self._random = network, findings, np.random.default_rng(seed)
        self._observed = {name: finding for name, finding in findings.items() if isinstance(finding, str)}
        ancestors = with_ancestors(network, findings) - set(self._observed)
        self._names = [name for name in network.topological_order if name in ancestors]
        self._terms = terms = terms_of(network, findings, self._names)
        self.work = 0  # table cells read so far
        self._guide = self._even_guide = np.repeat(1 / terms.sizes, terms.sizes)
        self._company = np.full(len(self._names), 0.1)
        self._annealed = np.repeat([0.0, 1.0], [len(self._names), len(findings)])
        # Scouts start anywhere, and so can find an explanation that needs several rare things at once.
        self._from_anywhere = np.concatenate([np.where(terms.is_strict, 0.0, 1.0), np.ones(len(findings))])
        self._scouts = self._run(self._from_anywhere, _SCOUT_POWERS, _SCOUTS, 1, 0)
        self._powers = np.linspace(0, 1, _FEWEST_STEPS + 1) ** 3
        self._tune(self._run(self._annealed, self._powers, _TRIAL_CHAINS // 4, _CASES_PER_CHAIN // 4, 1), 1)
        self._work_per_chain = 1 + self.work // _TRIAL_CHAINS
        self._start_again(_FEWEST_STEPS)

    def run_batch(self) -> None:
        count, steps, effective = len(self._log_weights), len(self._powers) - 1, self._effective_chains()
        is_tried = count >= max(_TRIAL_CHAINS, steps // 64)
        is_hasty = is_tried and effective < min(_LEAST_YIELD * count, _SOUND_CHAINS)
        if (is_hasty and 4 * self._work_per_chain < _MOST_CHAIN_WORK) or self._is_full(2):
            self._start_again(steps * (4 if effective < _LEAST_YIELD * count / 2 else 2) if is_hasty else steps)
        steps, before = len(self._powers) - 1, self.work
        size = max(2, min(_BATCH_WORK // self._work_per_chain, max(len(self._log_weights), _TRIAL_CHAINS // 4)))
        # Once there are chains enough, time is better spent along each than on annealing more.
        sweeps = max(_CASES_PER_CHAIN, 4 * steps if effective >= _SOUND_CHAINS else steps // 2)
        gap = sweeps // self._cases_per_chain
        runs = self._run(self._annealed, self._powers, size, self._cases_per_chain, gap)
        self._keep(runs)
        self._tune(runs, gap)
        self._work_per_chain = 1 + (self.work - before) // size

    @property
    def has_fitting_case(self) -> bool:
        return bool(np.isfinite(self._log_weights).any() or np.isfinite(self._scouts.log_joints).any())

    def sample(self) -> WeightedSample | None:
        """None while the chains give no grounds for trusting their errors."""
        if self._effective_chains() < _SOUND_CHAINS:
            return None
        count = len(self._log_weights) * self._cases_per_chain
        given = dict(zip(self._names, np.concatenate(self._batches, axis=1).reshape(-1, count), strict=True))
        for name, state in self._observed.items():
            given[name] = np.broadcast_to(np.int16(self._network.variable(name).index(state)), count)
        states = sample_states(self._network, count, self._random, given)
        self.work += 10 * count * (len(self._network) - len(self._observed))
        weights = np.exp(self._log_weights - self._log_weights.max())
        log_evidence = min(0.0, float(self._log_weights.max()) + math.log(weights.mean()))
        sample = WeightedSample(
            self._network, self._findings, states, weights / weights.sum(), self._cases_per_chain, log_evidence
        )
        if not self._is_refuted(sample):
            return sample
        self._annealed, self._guide, self._powers = self._from_anywhere, self._even_guide, _SCOUT_POWERS
        self._start_again(len(_SCOUT_POWERS) * min(1 + self.work // (20 * _BATCH_WORK), _MOST_RESTART_SCALE))
        return None

    def _is_refuted(self, sample: WeightedSample) -> bool:
        """Whether a scout's case is, on its own, more probable than the sample allows one of its states to be."""
        for case, log_joint in zip(self._scouts.cases[:, :, 0].T, self._scouts.log_joints, strict=True):
            allowed = min((sample.beliefs[name][at] for name, at in zip(self._names, case, strict=True)), default=1)
            if log_joint - sample.log_evidence > math.log(2 * allowed + TOLERANCE / 2):
                return True
        return False

    def _start_again(self, steps: int) -> None:
        self._work_per_chain = 1 + self._work_per_chain * steps // (len(self._powers) - 1)
        self._powers = np.interp(np.linspace(0, 1, steps + 1), np.linspace(0, 1, len(self._powers)), self._powers)
        self._batches: list[Ints] = []  # as `Runs.cases`
        self._log_weights: Floats = np.empty(0)
        self._cases_per_chain = _CASES_PER_CHAIN

    def _run(self, annealed: Floats, powers: Floats, count: int, cases_per_chain: int, gap: int) -> Runs:
        runs = Runs(
            cases=np.empty((len(self._names), count, cases_per_chain), np.int16),
            log_weights=np.empty(count),
            log_joints=np.empty(count),
            heights=np.empty((count, len(powers))),
            visits=np.zeros(len(self._guide)),
            lone_moves=np.zeros(len(self._names)),
        )
        course = Course(annealed, powers, self._guide, self._company)
        self.work += run_chains(self._terms, course, gap, runs, self._random)
        return runs

    def _keep(self, runs: Runs) -> None:
        self._log_weights = np.concatenate([self._log_weights, runs.log_weights])
        self._batches.append(runs.cases)
        effective = self._effective_chains()
        while self._cases_per_chain > 1 and (
            effective * self._cases_per_chain > _MOST_EFFECTIVE_CASES or self._is_full()
        ):
            self._cases_per_chain //= 2
            self._batches = [cases[:, :, 1::2].copy() for cases in self._batches]

    def _tune(self, runs: Runs, gap: int) -> None:
        """Propose the states that chains visit, and spend steps where their weights drift apart."""
        starts, sweeps = self._terms.state_starts[:-1], gap * runs.cases[0].size
        shares = runs.visits / runs.visits[: self._terms.sizes[0]].sum()
        self._guide = (self._guide + 3 * ((1 - _EXPLORING) * shares + _EXPLORING * self._even_guide)) / 4
        # A node that differs between chains, yet seldom moves alone, is held by its rivals or its followers.
        differs = (runs.cases != np.roll(runs.cases, 1, axis=1)).mean(axis=(1, 2))
        is_held = np.clip(1 - 2 * runs.lone_moves / (sweeps * differs + 1), 0, 1)
        doubts = 1 - np.add.reduceat(self._guide**2, starts)
        self._company = (self._company + np.maximum(doubts**2 / 4, 2 * differs * is_held)) / 2
        if len(runs.heights) >= 4:
            strides, rises = np.diff(self._powers), abs(np.diff(runs.heights.mean(axis=0)))
            drifts = np.log1p(np.maximum(runs.heights[:, :-1].std(axis=0) * strides, np.sqrt(rises * strides) / 2))
            distances = np.cumsum([0, *(drifts + drifts.mean() / 4 + 1e-9)])
            self._powers = np.interp(np.linspace(0, distances[-1], len(distances)), distances, self._powers)

    def _effective_chains(self) -> float:
        if not np.isfinite(self._log_weights).any():
            return 0.0
        weights = np.exp(self._log_weights - self._log_weights.max())
        return float(weights.sum() ** 2 / (weights @ weights))

    def _is_full(self, times: int = 1) -> bool:
        width = len(self._network) - len(self._observed) + 10  # two-byte cells per case, with its weight and group
        return len(self._log_weights) * self._cases_per_chain > times * max(_ROOM_CASES, _ROOM_CELLS // width)
