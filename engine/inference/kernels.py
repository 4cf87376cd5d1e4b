"""Propagation over a `Layout`, compiled.

A clique is never written during a query. Each block of it is copied to a small buffer, multiplied by what comes in,
and summed into what goes out, so a pass reads the clique once however many neighbours it has.

Buffers have `lanes` values per cell, side by side: one lane answers a query, and many carry a block of cases.
Indices are unsigned, which spares the checks for negative ones that would stop the loops from vectorising.
"""

from typing import Any

import numpy as np
from numba import int64, njit, uint64

from engine.core.arrays import Bools, Floats, Ints
from engine.inference.layout import Offsets, Records

# Where a clique's values come from, and how a variable is eliminated from them
SUM = 0  # plain probabilities, from the stored cells
LOAD = 1  # plain probabilities, from the tables; the products are stored
LOG_SUM = 2  # logarithms, from the tables
LOG_MAX = 3  # likewise, but maximised; the products are stored

SAFE_PROBABILITY = 1e-200

Record = Any  # one of `Records`

# The kernels allocate nothing, so they can do without Numba's reference counts, which cost more than a small clique.
_kernel = njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract"}, _nrt=False)


@_kernel
def _multiply(block: Floats, number: int, small: Floats, link: Record, offsets: Offsets, lanes: int, mode: int) -> None:
    """Multiply a clique's block by the small table at the link's far end."""
    cell, width, repeat, count = uint64(0), link.run * lanes, link.repeat, link.low_count
    base, lows = link.small + offsets[link.highs + number], link.lows + number * link.low_step
    if mode >= LOG_SUM:
        for low in range(count):
            at = (base + offsets[lows + low]) * lanes
            for _ in range(repeat):
                for step in range(width):
                    block[cell + step] += small[at + step]
                cell += width
    elif width * repeat == 1:
        for low in range(count):
            block[low] *= small[base + offsets[lows + low]]
    elif width == 1:
        for low in range(count):
            factor = small[base + offsets[lows + low]]
            for step in range(repeat):
                block[cell + step] *= factor
            cell += repeat
    else:
        for low in range(count):
            at = (base + offsets[lows + low]) * lanes
            for _ in range(repeat):
                for step in range(width):
                    block[cell + step] *= small[at + step]
                cell += width


@_kernel
def _project(block: Floats, number: int, small: Floats, link: Record, offsets: Offsets, lanes: int, mode: int) -> None:
    """Add a clique's block into the small table at the link's far end."""
    cell, width, repeat, count = uint64(0), link.run * lanes, link.repeat, link.low_count
    base, lows = link.small + offsets[link.highs + number], link.lows + number * link.low_step
    if mode >= LOG_SUM:
        for low in range(count):
            at = (base + offsets[lows + low]) * lanes
            for _ in range(repeat):
                for step in range(width):
                    a, b = small[at + step], block[cell + step]
                    larger, smaller = (a, b) if a > b else (b, a)
                    is_alone = mode == LOG_MAX or smaller == -np.inf
                    small[at + step] = larger if is_alone else larger + np.log1p(np.exp(smaller - larger))
                cell += width
    elif width * repeat == 1:
        for low in range(count):
            small[base + offsets[lows + low]] += block[low]
    elif width == 1:
        for low in range(count):
            total = 0.0
            for step in range(repeat):
                total += block[cell + step]
            small[base + offsets[lows + low]] += total
            cell += repeat
    else:
        for low in range(count):
            at = (base + offsets[lows + low]) * lanes
            for _ in range(repeat):
                for step in range(width):
                    small[at + step] += block[cell + step]
                cell += width


@_kernel
def _clear(separators: Floats, link: Record, lanes: int, mode: int) -> None:
    nothing, start = -np.inf if mode >= LOG_SUM else 0.0, link.small * lanes
    for step in range(link.size * lanes):
        separators[start + step] = nothing


@_kernel
def _gather(
    block: Floats,
    number: int,
    node: Record,
    cells: Floats,
    tables: Floats,
    likelihoods: Floats,
    inward: Floats,
    speaking: Bools,
    links: Records,
    offsets: Offsets,
    lanes: int,
    mode: int,
) -> None:
    """Fill `block` with a clique's values, times the findings on it and the messages from its children."""
    start = node.start + number * node.block
    if mode != SUM:
        for step in range(node.block * lanes):
            block[step] = 1.0 if mode == LOAD else 0.0
        for link in range(node.tables, node.end):
            _multiply(block, number, tables, links[link], offsets, lanes, mode)
    elif lanes == 1:
        for step in range(node.block):
            block[step] = cells[start + step]
    else:
        for step in range(node.block):
            value, at = cells[start + step], step * lanes
            for lane in range(lanes):
                block[at + lane] = value
    if speaking[node.up]:
        for link in range(node.up + uint64(1), node.tables):
            if speaking[link]:
                source = inward if link < node.variables else likelihoods
                _multiply(block, number, source, links[link], offsets, lanes, mode)


@_kernel
def propagate(
    nodes: Records,
    links: Records,
    offsets: Offsets,
    cells: Floats,
    tables: Floats,
    likelihoods: Floats,
    weights: Floats,
    wanted: Bools,
    totals: Floats,
    scratch: Floats,
    speaking: Bools,
    separator_cells: int,
    mode: int,
) -> float:
    """Pass the findings to the root, then add the posterior of each `wanted` variable or table into `totals`.

    A variable whose likelihoods are all 0 (-inf) has no finding. Each lane's posterior is multiplied by its weight.
    `scratch` ends up with the inward messages, starting with P(findings) per lane; then the outward ones.
    Returns the least P(findings), as a logarithm in the modes that use them. In SUM, one too small to be trusted
    leaves `totals` untouched.
    """
    lanes, room = uint64(len(weights)), separator_cells * len(weights)
    inward, outward, block = scratch[:room], scratch[room : 2 * room], scratch[2 * room :]
    nothing = -np.inf if mode >= LOG_SUM else 0.0

    for place in range(len(nodes) - 1, -1, -1):
        node = nodes[place]
        speaks = mode != SUM or place == 0  # stored cells are conditionals: with no finding below, they would send 1
        for link in range(node.up + uint64(1), node.tables):
            far, has_news = links[link], False
            if link < node.variables:
                has_news = speaking[nodes[far.other].up]
            else:
                for state in range(far.small, far.small + far.size):
                    has_news |= likelihoods[state * lanes] > nothing
            speaking[link] = has_news
            speaks |= has_news
        speaking[node.up] = speaks
        if speaks:
            _clear(inward, links[node.up], lanes, mode)
            for number in range(node.block_count):
                _gather(block, number, node, cells, tables, likelihoods, inward, speaking, links, offsets, lanes, mode)
                _project(block, number, inward, links[node.up], offsets, lanes, mode)
                if mode == LOAD or mode == LOG_MAX:  # noqa: SIM109 - simpler to compile
                    for step in range(node.block):
                        cells[node.start + number * node.block + step] = block[step]

    least = np.inf
    for lane in range(lanes):
        least = inward[lane] if inward[lane] < least else least
        outward[lane] = weights[lane]
    if mode == SUM and not least > SAFE_PROBABILITY:
        return least

    for place in range(len(nodes)):
        node = nodes[place]
        if not wanted[node.up]:
            continue
        up = links[node.up]
        if speaking[node.up]:  # the parent's posterior includes what this clique told it
            for cell in range(up.small * lanes, (up.small + up.size) * lanes):
                if mode == SUM:
                    outward[cell] = outward[cell] / inward[cell] if inward[cell] > 0 else 0.0
                else:
                    outward[cell] = outward[cell] - inward[cell] if inward[cell] > nothing else nothing
        for link in range(node.up + uint64(1), node.variables):
            if wanted[link]:
                _clear(outward, links[link], lanes, mode)
        for number in range(node.block_count):
            _gather(block, number, node, cells, tables, likelihoods, inward, speaking, links, offsets, lanes, mode)
            _multiply(block, number, outward, up, offsets, lanes, mode)
            for link in range(node.up + uint64(1), node.end):
                if wanted[link]:
                    target = outward if link < node.variables else totals
                    _project(block, number, target, links[link], offsets, lanes, mode)
    return least


@_kernel
def condition(nodes: Records, links: Records, offsets: Offsets, cells: Floats, inward: Floats, mode: int) -> None:
    """After LOAD, divide each clique but the root by its message, which leaves P(own variables | separator)."""
    for cell in range(len(inward)):
        inward[cell] = 1 / inward[cell] if inward[cell] > 1e-300 else 0.0
    for place in range(1, len(nodes)):
        node = nodes[place]
        for number in range(node.block_count):
            block = cells[node.start + number * node.block :]
            _multiply(block, number, inward, links[node.up], offsets, uint64(1), mode)


@_kernel
def normalise(values: Floats, starts: Ints) -> None:
    """Remove rounding error, so that a certain state reads exactly 1."""
    for variable in range(len(starts) - 1):
        total = 0.0
        for state in range(starts[variable], starts[variable + 1]):
            total += values[state]
        for state in range(starts[variable], starts[variable + 1]):
            values[state] /= total


@_kernel
def indicate(likelihoods: Floats, codes: Ints, first_row: int, observed: Ints, starts: Ints) -> None:
    """Write a block of cases as likelihoods (states, lanes). `codes` is (observed, rows), negative for a blank."""
    for column in range(len(observed)):
        start, end = starts[observed[column]], starts[observed[column] + 1]
        block = codes[column, first_row:]
        for state in range(start, end):
            for lane in range(likelihoods.shape[1]):
                likelihoods[state, lane] = (block[lane] < 0) | (block[lane] == state - start)


# Slices, which slicing.py describes. They are here because Numba's cache notices changes in one file only.
Whole = tuple[Records, Ints, Ints, Ints, Ints, Floats]  # nodes, axes, their starts, strides, state starts, cells
Slice = tuple[Records, Records, Offsets]  # nodes, links, offsets


@_kernel
def propagate_slices(
    whole: Whole,
    part: Slice,
    view: Slice,
    cells: Floats,
    scratch: Floats,
    likelihoods: Floats,
    speaking: Bools,
    states: Ints,
    most_work: int,
    observed: Ints,
    codes: Ints,
    weights: Floats,
    wanted: Bools,
    totals: Floats,
    kept: Ints,
    by_row: Floats,
    probabilities: Floats,
) -> None:
    starts = whole[4]
    for state in range(len(likelihoods)):
        likelihoods[state] = 0.0
    for row in range(len(weights)):
        for column in range(len(observed)):
            variable = observed[column]
            states[variable] = codes[column, row]
            for state in range(starts[variable], starts[variable + 1]):
                likelihoods[state] = codes[column, row] >= 0  # the slice holds only the recorded state
        separator_cells = _lay_out(whole, part, cells, states, wanted, most_work)
        if separator_cells > 0:
            probability = propagate(
                view[0],
                view[1],
                view[2],
                cells,
                cells,
                likelihoods,
                weights[row : row + 1],
                wanted,
                totals,
                scratch,
                speaking,
                separator_cells,
                int64(SUM),
            )
            if probability > SAFE_PROBABILITY:
                probabilities[row] = probability
                for place in range(len(kept)):
                    by_row[row, place], totals[kept[place]] = totals[kept[place]], 0.0


@_kernel
def _lay_out(whole: Whole, part: Slice, cells: Floats, states: Ints, wanted: Bools, most_work: int) -> int:
    """Write the slice for these states (negative where unknown). Returns its separators' cells, or 0 if too large."""
    whole_nodes, axes, axis_starts, strides, starts, whole_cells = whole
    nodes, links, offsets = part
    work = 0
    for place in range(len(nodes)):
        count = 1
        for variable in axes[axis_starts[place] : axis_starts[place + 1]]:
            count *= starts[variable + 1] - starts[variable] if states[variable] < 0 else 1
        nodes[place].block, nodes[place].block_count = count, 1
        work += count * int64(nodes[place].end - nodes[place].up)
    if work > most_work:
        return 0

    cell_at, separator_at, offset_at, stride_at = 0, 1, len(links), 0  # the first offsets are each link's high one
    for place in range(len(nodes)):
        node, own = nodes[place], axes[axis_starts[place] : axis_starts[place + 1]]
        count, lows = int64(node.block), offsets[offset_at:]
        base, _ = _spread(lows, own, strides[stride_at:], starts, states, False)
        base += int64(whole_nodes[place].start)
        for cell in range(count):
            cells[cell_at + cell] = whole_cells[uint64(base + lows[cell])]
        node.start, cell_at, stride_at = cell_at, cell_at + count, stride_at + len(own)
        for number in range(int64(node.up), int64(node.end)):
            link, is_separator = links[number], number < node.variables
            link.low_count = 0  # slicing has already done what a finding's link would
            if is_separator or wanted[number]:
                base, size = _spread(offsets[offset_at:], own, strides[stride_at:], starts, states, is_separator)
                link.highs, link.lows, link.low_count, link.repeat, link.run = number, offset_at, count, 1, 1
                offsets[number], offset_at = base, offset_at + count
                if is_separator and number > node.up:
                    for end in (link, links[nodes[link.other].up]):
                        end.small, end.size = separator_at, size
                    separator_at += size
            stride_at += len(own)
    return separator_at


@_kernel
def _spread(lows: Offsets, axes: Ints, strides: Ints, starts: Ints, states: Ints, is_packed: bool) -> tuple[int, int]:
    """Write where each cell of a slice falls in a small table, and return the offset that they all share.

    A packed table has only the unknown variables' axes. Its size is returned too.
    """
    lows[0], count, base, size = 0, 1, 0, 1
    for axis in range(len(axes) - 1, -1, -1):
        variable, stride = uint64(axes[axis]), strides[axis]
        if states[variable] >= 0:
            base += 0 if is_packed else states[variable] * stride
            continue
        length = starts[variable + uint64(1)] - starts[variable]
        if is_packed and stride:
            stride, size = size, size * length
        for cell in range(count, count * length):
            lows[uint64(cell)] = lows[uint64(cell - count)] + stride
        count *= length
    return base, size
