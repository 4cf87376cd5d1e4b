"""Markov chains over `Terms`, compiled.

A chain starts as a case drawn from the terms that are not annealed. The annealed ones, as a rule the findings, are
then raised from the power 0 to the power 1, with a sweep of Metropolis moves at each step.
"""

import math
from typing import NamedTuple

import numpy as np
from numba import njit

from engine.core.arrays import Floats, Ints
from engine.inference.annealing.terms import LOG_ZERO, Terms

_MOST_FLIPS = 4  # in one move
_SETTLING_SWEEPS = 12  # before the first case, for causes that appear only in the last steps

_kernel = njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc"}, no_cfunc_wrapper=True, _nrt=False)


class Course(NamedTuple):
    annealed: Floats  # per term, 1 or 0
    powers: Floats  # rising from 0 to 1
    guide: Floats  # per state, how often it is proposed. A settled node then costs next to nothing
    company: Floats  # per node, how often it is moved together with others


class Runs(NamedTuple):
    cases: Ints  # (nodes, chains, cases of each)
    log_weights: Floats  # per chain; their exponentials average to P(findings)
    log_joints: Floats  # per chain, of its last case and the findings
    heights: Floats  # (chains, powers): the sum of the annealed terms
    visits: Floats  # per state
    lone_moves: Floats  # per node, at the power 1


class _Chain(NamedTuple):
    states: Ints
    cells: Ints  # per term, where the states point in `Terms.logs`
    undo: Ints  # (changes, 2): a node and the state that it had
    rows: Ints  # where each follower's table pointed before the move
    work: Ints  # one number: the table cells read so far


@_kernel
def _change(terms: Terms, annealed: Floats, chain: _Chain, node: int, state: int) -> tuple[float, float]:
    """What the node's new state would add to the sum of all terms, and to that of the annealed ones."""
    total, height, shift = 0.0, 0.0, state - chain.states[node]
    for touch in range(terms.touch_starts[node], terms.touch_starts[node + 1]):
        term = np.uint64(terms.touched[np.uint64(touch)])
        cell = chain.cells[term]
        gain = terms.logs[np.uint64(cell + shift * terms.strides[np.uint64(touch)])] - terms.logs[np.uint64(cell)]
        total += gain
        height += gain * annealed[term]
    chain.work[0] += 10 + terms.touch_starts[node + 1] - terms.touch_starts[node]
    return total, height


@_kernel
def _set(terms: Terms, chain: _Chain, node: int, state: int) -> None:
    shift = state - chain.states[node]
    chain.states[node] = state
    for touch in range(terms.touch_starts[node], terms.touch_starts[node + 1]):
        chain.cells[np.uint64(terms.touched[np.uint64(touch)])] += shift * terms.strides[np.uint64(touch)]
    chain.work[0] += terms.touch_starts[node + 1] - terms.touch_starts[node]


@_kernel
def _drawn(terms: Terms, chain: _Chain, node: int, random: np.random.Generator) -> int:
    """A state from the node's own table, given its parents."""
    row, left, state = chain.cells[node] - chain.states[node], random.random(), 0
    for candidate in range(terms.sizes[node]):
        if terms.logs[row + candidate] > LOG_ZERO:
            state = candidate
            left -= math.exp(terms.logs[row + candidate])
            if left < 0:
                break
    chain.work[0] += 10 * (state + 1)
    return state


@_kernel
def _partner(terms: Terms, company: Floats, node: int, random: np.random.Generator) -> int:
    """A node that shares a term with this one, by how much it needs company. The states play no part in the choice."""
    first, end = terms.touch_starts[node], terms.touch_starts[node + 1]
    term = terms.touched[first + int(random.random() * (end - first))]
    partner, total = node, 0.0
    for place in range(terms.member_starts[term], terms.member_starts[term + 1]):
        member = terms.members[place]
        if member != node:
            total += company[member]
            if random.random() * total < company[member]:
                partner = member
    return partner


@_kernel
def _move_several(
    terms: Terms, course: Course, chain: _Chain, node: int, power: float, random: np.random.Generator
) -> float:
    """Change the node together with its followers, or with rivals that could explain the same things."""
    first, end = terms.follower_starts[node], terms.follower_starts[node + 1]
    flips = 1
    if first == end or random.random() < 0.5:
        first, flips = end, 2 + int((_MOST_FLIPS - 1) * random.random() ** 3)
    for place in range(first, end):
        chain.rows[place - first] = chain.cells[terms.followers[place]]
    log_ratio, height, count = 0.0, 0.0, 0
    for turn in range(flips + end - first):
        if turn < flips:
            mover = node if turn == 0 else _partner(terms, course.company, node, random)
            size = terms.sizes[mover]
            state = (chain.states[mover] + 1 + int(random.random() * (size - 1))) % size
        else:
            mover, before = terms.followers[first + turn - flips], chain.rows[turn - flips]
            if chain.cells[mover] == before:
                continue
            # It is proposed from its own table, which therefore cancels out of the ratio.
            state = _drawn(terms, chain, mover, random)
            log_ratio += terms.logs[before] - terms.logs[chain.cells[mover] + state - chain.states[mover]]
        if state != chain.states[mover]:
            total, rise = _change(terms, course.annealed, chain, mover, state)
            log_ratio += total - (1 - power) * rise
            height += rise
            chain.undo[count, 0], chain.undo[count, 1] = mover, chain.states[mover]
            count += 1
            _set(terms, chain, mover, state)
    chain.work[0] += 40
    if log_ratio > -random.standard_exponential():
        return height
    for change in range(count - 1, -1, -1):
        _set(terms, chain, chain.undo[change, 0], chain.undo[change, 1])
    return 0.0


@_kernel
def _sweep(terms: Terms, course: Course, chain: _Chain, power: float, runs: Runs, random: np.random.Generator) -> float:
    """Offer every node a change. Returns the rise in the sum of the annealed terms."""
    height = 0.0
    for node in range(len(terms.sizes)):
        start, held = terms.state_starts[node], chain.states[node]
        runs.visits[start + held] += 1
        state, left = 0, random.random() - course.guide[start]
        while left >= 0 and state < terms.sizes[node] - 1:
            state += 1
            left -= course.guide[start + state]
        if state != held:
            total, rise = _change(terms, course.annealed, chain, node, state)
            odds = course.guide[start + held] / course.guide[start + state]
            if random.random() < odds * math.exp(total - (1 - power) * rise):
                _set(terms, chain, node, state)
                height += rise
                runs.lone_moves[node] += power == 1
        if random.random() < course.company[node]:
            height += _move_several(terms, course, chain, node, power, random)
    chain.work[0] += 30 + 10 * len(terms.sizes)
    return height


def run_chains(terms: Terms, course: Course, gap: int, runs: Runs, random: np.random.Generator) -> int:
    """Fill `runs`, with `gap` sweeps between a chain's cases. Returns the work done."""
    count = len(terms.sizes)
    undo, rows = np.zeros((_MOST_FLIPS + count, 2), np.int64), np.zeros(count, np.int64)
    chain = _Chain(np.zeros(count, np.int64), terms.first_cells.copy(), undo, rows, np.zeros(1, np.int64))
    _run_chains(terms, course, chain, gap, runs, random)
    return int(chain.work[0])


@_kernel
def _run_chains(terms: Terms, course: Course, chain: _Chain, gap: int, runs: Runs, random: np.random.Generator) -> None:
    count, powers = len(terms.sizes), course.powers
    for run in range(len(runs.log_weights)):
        log_weight, height = 0.0, 0.0
        for node in range(count):
            if course.annealed[node]:
                log_weight += math.log(terms.sizes[node])
                _set(terms, chain, node, int(random.random() * terms.sizes[node]))
            else:
                _set(terms, chain, node, _drawn(terms, chain, node, random))
        for term in range(len(chain.cells)):
            height += course.annealed[term] * terms.logs[chain.cells[term]]
        for step in range(len(powers) - 1):
            if step:
                height += _sweep(terms, course, chain, powers[step], runs, random)
            runs.heights[run, step] = height
            log_weight += (powers[step + 1] - powers[step]) * height
        runs.log_weights[run] = log_weight if _log_joint(terms, chain) > -np.inf else -np.inf
        for case in range(runs.cases.shape[2]):
            for _ in range(gap if case else gap + _SETTLING_SWEEPS):
                height += _sweep(terms, course, chain, 1.0, runs, random)
            for node in range(count):
                runs.cases[node, run, case] = chain.states[node]
        runs.heights[run, -1] = height
        runs.log_joints[run] = _log_joint(terms, chain)


@_kernel
def _log_joint(terms: Terms, chain: _Chain) -> float:
    total = 0.0
    for cell in chain.cells:
        total += terms.logs[cell] if terms.logs[cell] > LOG_ZERO else -np.inf
    chain.work[0] += 2 * len(chain.cells)
    return total
