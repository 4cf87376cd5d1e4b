"""Propagate cases one at a time, each over only the cells that agree with it.

A case that records most nodes leaves a handful of a large clique's cells. This lays those out as a tiny tree of the
same shape, for the usual kernel to run on.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from engine.core.arrays import Bools, Floats, Ints
from engine.inference.kernels import propagate_slices
from engine.inference.layout import Records, strides_in
from engine.inference.plan import Plan

# Work is cells times links. A slice's costs this much more than that of a block of cases, and each link a bit besides.
_DEARER, _WORK_PER_LINK = 6, 16
_MOST_WORK = 2**22


@dataclass(frozen=True)
class Slicer:
    plan: Plan
    axes: Ints  # each clique's variables, end to end
    axis_starts: Ints
    strides: Ints  # for each clique: of its axes in its own cells, and then in each link's small table

    @classmethod
    def of(cls, plan: Plan) -> "Slicer | None":
        """None for a tree so small that blocks of cases are always quicker."""
        nodes, others = plan.layout.nodes, plan.layout.links["other"]
        if not _most_work(plan, plan.all_tables):
            return None
        strides: list[int] = []
        for step, (*_, up, variables, tables, end) in zip(plan.steps, nodes.tolist(), strict=True):
            smalls: list[Sequence[int]] = [step.variables, step.separator]
            smalls += [plan.steps[child].separator for child in others[up + 1 : variables].tolist()]
            smalls += [[variable] for variable in others[variables:tables].tolist()]
            smalls += [plan.scopes[table] for table in others[tables:end].tolist()]
            strides += [stride for small in smalls for stride in strides_in(small, step.variables, plan.sizes)]
        axes = [variable for step in plan.steps for variable in step.variables]
        starts = list(accumulate((len(step.variables) for step in plan.steps), initial=0))
        return cls(plan, *(np.array(values, dtype=np.int64) for values in (axes, starts, strides)))

    def run(
        self,
        cells: Floats,
        observed: Ints,
        codes: Ints,
        weights: Floats,
        wanted: Bools,
        totals: Floats,
        kept: Ints,
        by_row: Floats,
    ) -> Floats:
        """As `Cases` propagates them. Returns each row's probability, or 0 for one that is left to do."""
        probabilities = np.zeros(len(weights))
        if not (most_work := _most_work(self.plan, wanted)):
            return probabilities
        layout, starts, room = self.plan.layout, self.plan.state_starts, most_work + len(wanted)
        nodes, links, offsets = layout.nodes.copy(), layout.links.copy(), np.empty(room, np.uint32)
        propagate_slices(
            (layout.nodes, self.axes, self.axis_starts, self.strides, starts, cells),
            (nodes, links, offsets),
            tuple(map(_read_only, (nodes, links, offsets))),
            np.empty(room),
            np.empty(3 * room),
            np.empty(starts[-1]),
            np.empty(len(wanted), np.bool_),
            np.full(len(starts), -1),
            most_work,
            observed,
            codes,
            weights,
            wanted,
            totals,
            kept,
            by_row,
            probabilities,
        )
        return probabilities


def _most_work(plan: Plan, wanted: Bools) -> int:
    """Beyond which a case is quicker in a block, or 0 if every case is. A clique that nothing wants costs half."""
    nodes = plan.layout.nodes
    passes = nodes["block"] * nodes["block_count"] * (nodes["end"] - nodes["up"]) * (1 + wanted[nodes["up"]]) / 2
    most = min(int(passes.sum()) // _DEARER - _WORK_PER_LINK * len(wanted), _MOST_WORK)
    return most if most >= 2 * len(wanted) else 0


def _read_only(array: Records) -> Records:
    """The type that `propagate` is already compiled for."""
    view = array.view()
    view.flags.writeable = False
    return view
