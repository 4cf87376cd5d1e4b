"""The standard networks, and the same networks in other engines."""

import gzip
import importlib.util
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

import engine
from benchmarks.engines import Tables, pyagrum_model
from engine.formats.networks.files import load_network


def standard_bif(name: str) -> bytes:
    """One of the networks that pgmpy ships, such as "alarm"."""
    spec = importlib.util.find_spec("pgmpy")
    if spec is None or spec.origin is None:
        raise SystemExit("The standard networks come with pgmpy. Run: pip install -r requirements-dev.txt")
    return gzip.decompress((Path(spec.origin).parent / f"utils/example_models/{name}.bif.gz").read_bytes())


def standard_network(name: str) -> engine.Network:
    return load_network(standard_bif(name), f"{name}.bif").network


def random_network(node_count: int, seed: int = 0) -> engine.Network:
    """Two to four states, and up to three parents among the twelve nodes before."""
    random = np.random.default_rng(seed)
    sizes, tables = random.integers(2, 5, node_count), {}
    for node, size in enumerate(sizes):
        parents = random.permutation(np.arange(max(0, node - 12), node))[: random.integers(1, 4)]
        table = random.dirichlet(np.ones(size), tuple(sizes[parents]))
        tables[f"n{node}"] = [f"s{state}" for state in range(size)], [f"n{parent}" for parent in parents], table
    return engine.Network.from_tables(tables)


def as_tables(network: engine.Network) -> Tables:
    return {n: (list(network.states(n)), list(network.parents(n)), network.table(n).tolist()) for n in network.names}


def to_pyagrum(network: engine.Network) -> Any:
    return pyagrum_model(as_tables(network))


@cache
def compiled_knowledge_python() -> str:
    """The interpreter of an environment apart, since it needs Python 3.12. PEER_PYTHON says where that is."""
    folder = Path(sys.prefix) / "compiled-knowledge"
    if not (folder / "installed").exists():
        try:
            subprocess.run([os.environ.get("PEER_PYTHON", "python3.12"), "-m", "venv", str(folder)], check=True)
            subprocess.run([str(folder / "bin/pip"), "install", "--quiet", "compiled-knowledge==4.2.7"], check=True)
        except (OSError, subprocess.CalledProcessError):
            raise SystemExit("Could not install compiled-knowledge. Set PEER_PYTHON to a Python 3.12.") from None
        (folder / "installed").touch()
    return str(folder / "bin/python")
