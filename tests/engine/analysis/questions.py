"""Questions to try the analyses on."""

import itertools
from math import comb

import numpy as np
from hypothesis import assume

from engine import Document
from engine.core.intervention import intervene
from session import samples
from tests import oracles


def chest_clinic():
    return samples.open_network(samples.FIRST_NETWORK).network


def fish_kill():
    return oracles.binary_network(
        Drought=([], 0.3),
        Pollution=([], 0.2),
        Kill=(["Drought", "Pollution"], 0.81, 0.62, 0.525, 0.05),
        Survey=(["Kill"], 0.8, 0.1),
    )


def possible_question(seed, zeros=0.2, soft=0.3, **shape):
    """A random network, findings that can happen, their posterior by enumeration, and the names in random order."""
    network = oracles.random_network(seed, zeros=zeros, **{"most_nodes": 6, **shape})
    findings = oracles.random_findings(network, seed + 1, soft)
    table = oracles.joint(network, findings)
    assume(table.sum() > 0)
    names = [str(name) for name in np.random.default_rng(seed + 2).permutation(network.names)]
    return network, findings, table / table.sum(), names


def every_child(network):
    """Findings under which `oracles.dense_network` cannot be pruned."""
    return {name: "no" for name in network.names if network.parents(name)}


def dense_root_belief(roots):
    """P(r0 = yes | every child = no) in a dense network whose children's tables are symmetric: see `even_dense`."""
    weights = [
        comb(roots, k) * 0.5**roots * 0.49 ** comb(k, 2) * 0.495 ** (k * (roots - k)) * 0.5 ** comb(roots - k, 2)
        for k in range(roots + 1)
    ]
    return sum(weight * k / roots for k, weight in enumerate(weights)) / sum(weights)


def even_dense(roots=28):
    """Over the memory budget, yet with a closed form, since only the number of roots that are yes matters."""
    dense = oracles.dense_network(roots)
    rows = {name: (dense.parents(name), 0.51, 0.505, 0.505, 0.5) for name in dense.names[roots:]}
    return oracles.binary_network(**dict.fromkeys(dense.names[:roots], ([], 0.5)), **rows)


def many_symptoms(count, if_ill, if_well):
    """One disease, and findings on all its symptoms. Each multiplies its even odds by if_ill / if_well."""
    symptoms = {f"Symptom {number}": (["Ill"], if_ill, if_well) for number in range(count)}
    return oracles.binary_network(Ill=([], 0.5), **symptoms), dict.fromkeys(symptoms, "yes")


def generated_documents(count):
    """Of 4 to 6 nodes, with some evidence that can happen: states, likelihoods, states ruled out and interventions."""
    for seed in itertools.count():
        shape = {"most_states": 2 + (seed % 3 == 0), "least_states": 2, "zeros": 0.3 * (seed % 4 == 0)}
        network, random = oracles.random_network(seed, most_nodes=6, **shape), np.random.default_rng(seed)
        findings, interventions = {}, {}
        for name in network.names:
            states, kind = network.states(name), random.choice(5, p=[0.52, 0.24, 0.08, 0.06, 0.1])
            state = states[random.integers(len(states))]
            if kind == 4:
                interventions[name] = state
            elif kind:
                findings[name] = [state, tuple(random.random(len(states))), tuple(float(s != state) for s in states)][
                    kind - 1
                ]
        if (
            len(network) >= 4
            and (findings or interventions)
            and oracles.joint(intervene(network, interventions), findings).any()
        ):
            yield Document(network, findings=findings, interventions=interventions)
            if not (count := count - 1):
                return
