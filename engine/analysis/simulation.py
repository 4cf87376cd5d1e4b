"""Make up a table of cases from a network."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.core.errors import TooLarge, UserError
from engine.core.findings import Finding
from engine.core.network import Network
from engine.data.dataset import MISSING
from engine.inference.solver import draw_cases

MOST_CELLS = 10_000_000  # cases times nodes


@dataclass(frozen=True)
class Simulation:
    columns: Mapping[str, NDArray[Any]]  # text, empty for a blank
    effective_count: float | None = None  # if the cases are approximate: the independent ones that they were drawn from


def simulate(
    network: Network,
    count: int,
    findings: Mapping[str, Finding] | None = None,
    blank_share: float = 0.0,
    hidden: Collection[str] = (),
    seed: int = 0,
) -> Simulation:
    """`count` cases that agree with the findings, however rare those are. Each cell is blanked independently."""
    if count < 1 or not 0 <= blank_share <= 1:
        raise UserError("Ask for at least one case, and a share of blanks between 0% and 100%.")
    if set(hidden) >= set(network.names):
        raise UserError("Every column is hidden. Leave at least one in the table.")
    if count * len(network) > MOST_CELLS:
        raise TooLarge(f"The limit is {MOST_CELLS:,} cells. Ask for at most {MOST_CELLS // len(network):,} cases.")
    random = np.random.default_rng(seed)
    states, effective_count = draw_cases(network, findings or {}, count, random)
    columns = {}
    for name, codes in states.items():
        # Blanks are drawn for hidden columns too, so that hiding one changes no other.
        blanked = np.where(random.random(count) < blank_share, MISSING, codes)
        if name not in hidden:
            columns[name] = np.array([*network.states(name), ""], dtype=object)[blanked]
    return Simulation(columns, effective_count)
