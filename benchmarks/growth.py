"""Every feature at a usual size and at ten times that: python -m benchmarks.growth [PART OF A TITLE ...]

A job that grows in step with its input has ratios near 10. Memory is the peak of what Python and NumPy allocate during
the job, in a second run; what Arrow, Numba and the workbook loader allocate is not seen.
"""

import gc
import sys
import tracemalloc

from benchmarks.analyses import cold_seconds
from benchmarks.growth_jobs import GROUPS, Job

STEEP = 20  # a ratio that is marked, if the larger figure is also past the following
NOTICED = (50.0, 5.0)  # ms, MB


def cost(job: Job) -> tuple[float, float]:
    """Milliseconds of processor time, and megabytes."""
    seconds = cold_seconds(job)
    if seconds < 0.1:
        seconds = min(seconds, cold_seconds(job))
    tracemalloc.start()
    cold_seconds(job)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return 1000 * seconds, peak / 1e6


def row(title: str, usual: Job, large: Job) -> str:
    usual()  # loads libraries and compiled kernels
    cells = [title]
    for before, after, noticed in zip(cost(usual), cost(large), NOTICED, strict=True):
        ratio = after / max(before, 1e-3)
        mark = "**" if ratio > STEEP and after > noticed else ""
        cells += [f"{before:,.1f}", f"{after:,.1f}", f"{mark}{ratio:.0f}{mark}"]
    return f"| {' | '.join(cells)} |"


def main(wanted: list[str]) -> None:
    for unit, size, jobs_of in GROUPS:
        usual, large = jobs_of(size), jobs_of(10 * size)
        gc.freeze()  # or each collection would walk through every job's input
        if titles := [title for title in usual if any(part.lower() in title.lower() for part in wanted or [""])]:
            print(f"| {size:,} {unit}, then {10 * size:,} | ms | ms | Ratio | MB | MB | Ratio |\n|---|{'---:|' * 6}")
            for title in titles:
                print(row(title, usual[title], large[title]), flush=True)
            print()


if __name__ == "__main__":
    main(sys.argv[1:])
