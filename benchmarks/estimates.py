"""Diagnoses that are too dense for a junction tree, beside pyAgrum: python -m benchmarks.estimates

Errors are against the exact posterior, in percentage points, for the worst disease of the worst patient.
"""

import time
from collections.abc import Iterator

import numpy as np
import pyagrum

import engine
from benchmarks.diagnoses import Diagnosis, diagnosis
from benchmarks.peers import to_pyagrum
from engine.core.arrays import Floats

SIZES = ((30, 150), (100, 200), (200, 400))  # diseases and symptoms
CAUSES = 6  # of each symptom
PATIENTS = 12  # every other one in a network whose diseases come in pairs with the same symptoms
PEER_SECONDS = 2
PEERS = ("LoopyBeliefPropagation", "GibbsSampling", "LoopyImportanceSampling")


def ours(case: Diagnosis) -> tuple[Floats, Floats, float]:
    network = case.network()
    start = time.process_time()
    answer = engine.ask(network, case.findings)
    seconds = time.process_time() - start
    errors = [np.asarray(answer.estimate(name).errors)[0] for name in case.diseases]
    return np.array([answer[name][0] for name in case.diseases]), np.array(errors), seconds


def theirs(case: Diagnosis, method: str) -> tuple[Floats, float]:
    model = to_pyagrum(case.network())
    start = time.process_time()
    inference = getattr(pyagrum, method)(model)
    inference.setMaxTime(PEER_SECONDS)
    inference.setEvidence(case.findings)
    inference.makeInference()
    return np.array([inference.posterior(name)[0] for name in case.diseases]), time.process_time() - start


def rows(diseases: int, symptoms: int) -> Iterator[str]:
    cases = [diagnosis(diseases, symptoms, CAUSES, seed, has_twins=seed % 2 == 1) for seed in range(PATIENTS)]
    truth = np.array([case.posterior()[0] for case in cases])

    def row(method: str, beliefs: Floats, seconds: Floats, covered: str = "–") -> str:
        error = 100 * np.nan_to_num(abs(beliefs - truth), nan=1).max()
        return f"| {diseases} | {method} | {np.median(seconds):.2f} | {seconds.max():.2f} | {error:.1f} | {covered} |"

    beliefs, errors, seconds = map(np.array, zip(*map(ours, cases), strict=True))
    is_covered = (abs(beliefs - truth) <= 2 * errors)[(truth > 0.001) & (truth < 0.999)]
    yield row("Beliefboard", beliefs, seconds, f"{is_covered.sum()} of {is_covered.size}")
    for method in PEERS:
        beliefs, seconds = map(np.array, zip(*(theirs(case, method) for case in cases), strict=True))
        yield row(method, beliefs, seconds)


def main() -> None:
    ours(diagnosis(30, 150, CAUSES, seed=PATIENTS))  # compiles the kernels
    print("| Diseases | Method | Median, s | Longest, s | Worst error | Within ± 2 SE |\n|---|---|---|---|---|---|")
    for size in SIZES:
        for line in rows(*size):
            print(line, flush=True)


if __name__ == "__main__":
    main()
