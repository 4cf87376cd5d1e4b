"""One small network, written out in every format, and ways to vary it."""

from itertools import combinations
from pathlib import Path

from engine.formats.networks.files import load_network
from engine.model.footprints import Footprints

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
    """Among the nodes, notes and cards of the top level, and among those of each collapsed group."""
    footprints, count = Footprints(document), 0
    for sheet in (None, *(group.name for group in document.diagram.groups if group.is_collapsed)):
        boxes = [footprints.boxes[thing].tolist() for thing in footprints.in_sight(sheet)]
        count += sum(
            all(one[0][axis] < other[1][axis] and other[0][axis] < one[1][axis] for axis in (0, 1))
            for one, other in combinations(boxes, 2)
        )
    return count
