"""Keep the ranking of a noisy-MAX node's states in the order in which they are shown, from one end or the other."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from engine.core.phrases import quoted
from engine.editing.edit import Outcome
from engine.editing.noisy_fitting import EXACT, row_weights
from engine.editing.state_changes import restated
from engine.model.definitions.noisy_max import NoisyMax
from engine.model.definitions.off_states import severity_from
from engine.model.document import Document
from engine.model.losses import Loss, Lost
from engine.model.node import Node

Severity = tuple[int, ...]

_ROUNDING = 1e-15  # of a difference between two products of chances


def described_ranking(node: Node) -> str:
    """Empty unless it is noisy, with several effects to rank."""
    if not isinstance(node.definition, NoisyMax) or node.variable.size < 3:
        return ""
    winner, *others = (quoted(node.variable.states[state]) for state in node.definition.severity[:0:-1])
    beaten = ", which beats ".join(others) if len(others) < 4 else f"{others[0]}, and so on down to {others[-1]}"
    return f"When causes disagree, {winner} beats {beaten}."


def with_winner(document: Document, name: str, noisy: NoisyMax, winner: int) -> Outcome:
    """The winner moves to an end of the states, unless it is at one."""
    node, (absent, *effects) = document.node(name), noisy.severity
    if winner in (absent, effects[-1]):
        return Outcome(document)
    scale = _scale(noisy.severity, winner)
    order, message = sorted(scale), ""
    if absent not in (order[0], order[-1]) and winner == scale[1]:
        scale = absent, *scale[:0:-1]
    elif winner != scale[-1]:
        order.insert(order.index(scale[-1]), order.pop(winner))
        scale = tuple(order.index(state) for state in (*(other for other in scale if other != winner), winner))
        document = restated(document, name, node.domain.rearranged(order), order)
        message = f"Moved {quoted(node.variable.states[winner])} with its numbers. "
    ranked = _ranked(document, name, scale)
    return Outcome(ranked, message + described_ranking(ranked.node(name)))


def after_move(moved: Outcome, name: str, state: str) -> Outcome:
    """`moved` has changed no belief. If ranking the states as they now stand does, that is said instead."""
    node = moved.document.node(name)
    if not isinstance(noisy := node.definition, NoisyMax):
        return moved
    scale = _scale(noisy.severity, node.variable.index(state))
    if scale == noisy.severity:
        return moved
    ranked = _ranked(moved.document, name, scale)
    ranking = described_ranking(ranked.node(name))
    if np.allclose(ranked.network.table(name), moved.document.network.table(name), rtol=EXACT, atol=_ROUNDING):
        return Outcome(ranked, f"{moved.message} {ranking}")
    message = f"Moved {quoted(state)}, which changes the table and so the beliefs. {ranking}"
    return Outcome(ranked, message, losses=(Loss(Lost.RANKING, name),))


def after_adding(document: Document, name: str, state: str) -> Document:
    """The new state ranks by its place. The others keep their ranks, even where a file gave them another order."""
    node = document.node(name)
    if not isinstance(noisy := node.definition, NoisyMax):
        return document
    new = node.variable.index(state)
    scale = _scale(noisy.severity, new)
    if [other for other in scale if other != new] != list(noisy.severity[:-1]):
        return document
    return document.with_changed(node.with_definition(replace(noisy, severity=scale)))


def _scale(severity: Severity, moved: int) -> Severity:
    """Away from an absent state that is at an end. Otherwise the way in which the states that did not move run."""
    absent, *effects = severity
    if absent in (0, len(effects)):
        return severity_from(absent, len(severity))

    def rise(states: list[int]) -> int:
        return sum(1 if milder < worse else -1 for milder, worse in combinations(states, 2))

    direction = rise([state for state in effects if state != moved]) or rise(effects)
    return absent, *sorted(effects, reverse=direction < 0)


def _ranked(document: Document, name: str, severity: Severity) -> Document:
    """Each state keeps its numbers, unless they were fitted to rows, as they then are again."""
    node, family = document.node(name), document.network.factor(name).variables
    noisy = node.definition
    assert isinstance(noisy, NoisyMax)
    ranked = replace(noisy, severity=severity)
    if noisy.target:
        ranked = ranked.fitted_to(noisy.counted(family), row_weights(noisy), family)
        # The rows are the same, so what they left open is still to be checked.
        ranked = replace(ranked, invented=tuple(map(np.logical_or, noisy.marks, ranked.marks))).marked()
    return document.with_changed(node.with_definition(ranked))
