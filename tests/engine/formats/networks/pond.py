"""One small network, written out in every format, and ways to vary it."""

from itertools import combinations
from pathlib import Path

from engine.formats.networks.files import load_network
from engine.model.geometry import node_size

FOLDER = Path(__file__).parent / "files"
SUFFIXES = (".bif", ".dsc", ".net", ".dne", ".xdsl", ".xml")
ALGAE = [[[0.2, 0.8], [0.45, 0.55]], [[0.6, 0.4], [0.9, 0.1]], [[0.01, 0.99], [0.05, 0.95]]]


def text(suffix, *changes):
    """`changes` are pairs of old and new text."""
    content = (FOLDER / f"pond{suffix}").read_text(encoding="utf-8")
    for old, new in changes:
        assert old in content
        content = content.replace(old, new, 1)
    return content


def opened(suffix, *changes):
    return load(text(suffix, *changes), suffix)


def load(content, suffix):
    return load_network(content.encode(), f"pond{suffix}")


def overlaps(document):
    boxes = [(*at, *node_size(document.node(name).variable)) for name, at in document.diagram.positions.items()]
    return sum(
        abs(a[0] - b[0]) < (a[2] + b[2]) / 2 and abs(a[1] - b[1]) < (a[3] + b[3]) / 2 for a, b in combinations(boxes, 2)
    )
