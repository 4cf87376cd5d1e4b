"""The number that each state of a node stands for, where all of them have one."""

import numpy as np

from engine.core.arrays import Floats
from engine.core.typed_numbers import readings
from engine.model.domains import Domain, Ranges
from engine.model.range_names import named_ranges


def state_numbers(domain: Domain) -> Floats | None:
    """Those that were given, or else the names read as numbers. A range counts as its middle, if it has one."""
    if isinstance(domain, Ranges):
        numbers = [(low + high) / 2 for low, high in domain.spans]
    elif domain.numbers:
        numbers = [number for number in domain.numbers if number is not None]
    elif ranges := named_ranges(domain.names):
        numbers = [(ranges[name].low + ranges[name].high) / 2 for name in domain.names if name in ranges]
    else:
        numbers = [found[0] for found in map(readings, domain.names) if len(found) == 1]
    return np.array(numbers) if len(numbers) == len(domain.names) and np.isfinite(numbers).all() else None
