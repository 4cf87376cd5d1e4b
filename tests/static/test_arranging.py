"""Automatic layout, run by Node.js as the browser's worker runs it."""

import json
import shutil
import subprocess
from itertools import combinations
from pathlib import Path
from random import Random

import numpy as np
import pytest

import engine
from engine.model.collapsing import with_all_open
from engine.model.footprints import size_in

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
ROOT = Path(__file__).parents[2]
FRAME = 930, 540
SCRIPT = f"""
import {{ readFileSync }} from "node:fs";
import {{ arranged }} from "{(ROOT / "static/canvas/arranging/arrange.js").as_uri()}";
console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(arranged)));
"""


def job_of(parents, sizes=None, homes=None, groups=None, frame=FRAME):
    nodes = [
        {
            "name": name,
            "parents": list(own),
            "size": (sizes or {}).get(name, (216, 88)),
            "group": (homes or {}).get(name),
        }
        for name, own in parents.items()
    ]
    groups = [{"name": name, "within": within} for name, within in (groups or {}).items()]
    return {"nodes": nodes, "groups": groups, "frame": frame, "padding": {"margin": 14, "heading": 34}}


def job_from(path, **more):
    document = engine.read_network(path)
    sizes = {name: size_in(document, name) for name in document.nodes}
    return job_of({name: node.parents for name, node in document.nodes.items()}, sizes, **more)


def grouped_job_from(path):
    document = with_all_open(engine.read_network(path))
    sizes = {name: size_in(document, name) for name in document.nodes}
    groups = {group.name: group.within for group in document.diagram.groups}
    parents = {name: node.parents for name, node in document.nodes.items()}
    return job_of(parents, sizes, document.diagram.nesting.group_of, groups)


def laid_out(*jobs):
    command = [shutil.which("node"), "--input-type=module", "--eval", SCRIPT]
    answer = subprocess.run(command, input=json.dumps(jobs), capture_output=True, text=True, check=True, timeout=120)
    return [dict(positions) for positions in json.loads(answer.stdout)]


def boxes_in(job, positions, group=None):
    """Of a group's nodes and inner frames. Checks on the way that none overlaps another."""
    boxes = [
        positions[node["name"]] + np.outer([-0.5, 0.5], node["size"]) for node in job["nodes"] if node["group"] == group
    ]
    for inner in job["groups"]:
        if inner["within"] == group and (contents := boxes_in(job, positions, inner["name"])):
            boxes.append(np.array([np.min(contents, axis=(0, 1)) - (14, 34), np.max(contents, axis=(0, 1)) + 14]))
    assert not any((a[0] < b[1]).all() and (b[0] < a[1]).all() for a, b in combinations(boxes, 2))
    return boxes


def scale_of(job, positions):
    return min(np.subtract(job["frame"], 52) / np.ptp(boxes_in(job, positions), axis=(0, 1)))


def arcs_of(job, positions):
    return np.array(
        [(positions[parent], positions[node["name"]]) for node in job["nodes"] for parent in node["parents"]]
    )


def share_upwards(job, positions):
    """By more than half a node, which is more than the rows of two groups are out of line."""
    arcs = arcs_of(job, positions)
    return np.mean(arcs[:, 0, 1] - arcs[:, 1, 1] > 44)


def crossings(arcs):
    def parts(line, other):
        (dx, dy), (x, y) = line[1] - line[0], (other - line[0]).T
        return np.prod(dx * y - dy * x) < 0

    return sum(parts(a, b) and parts(b, a) for a, b in combinations(arcs.astype(float), 2))


def random_job(random):
    """With cycles, loops, unknown parents, huge notes, and groups that are nested or empty."""
    names = ["__proto__", *map(str, range(random.choice([0, 2, 6, 15, 45])))]
    groups = {}
    for number in range(random.randint(0, 7)):
        groups[str(number)] = random.choice([None, *groups])
    parents = {name: random.choices([*names, "gone"], k=random.randint(0, 2)) for name in names}
    sizes = {name: (random.choice([80, 216, 216, 341, 1500]), random.choice([46, 88, 111, 600])) for name in names}
    homes = {name: random.choice([None, *groups]) for name in names}
    return job_of(parents, sizes, homes, groups, random.choice([FRAME, (300, 700), (40, 30)]))


def test_nothing_overlaps_and_no_frame_covers_a_stranger():
    jobs = [random_job(Random(seed)) for seed in range(40)]
    for job, positions in zip(jobs, laid_out(*jobs), strict=True):
        assert list(positions) == [node["name"] for node in job["nodes"]]
        assert np.isfinite(boxes_in(job, positions)).all()


def test_a_small_network_has_every_parent_above_its_children():
    job = job_from(ROOT / "samples/networks/chest-clinic.beliefboard.json")
    positions, nothing = laid_out(job, job_of({}))
    arcs = arcs_of(job, positions)
    assert (arcs[:, 0, 1] < arcs[:, 1, 1]).all()
    assert (crossings(arcs), nothing) == (0, {})


def test_a_larger_network_fills_a_window_of_any_shape_and_always_alike():
    wide, tall = (job_from(ROOT / "samples/networks/alarm.beliefboard.json", frame=one) for one in (FRAME, FRAME[::-1]))
    first, again, upright = laid_out(wide, wide, tall)
    arcs = arcs_of(wide, first)
    assert first == again
    assert min(scale_of(wide, first), scale_of(tall, upright)) > 0.38  # 0.28 in layers
    assert crossings(arcs) < 15
    assert np.mean(arcs[:, 0, 1] > arcs[:, 1, 1]) < 0.1


def test_groups_leave_causes_above_their_effects():
    job = grouped_job_from(ROOT / "samples/networks/owl-habitat.beliefboard.json")
    [positions] = laid_out(job)
    assert share_upwards(job, positions) == 0
    assert scale_of(job, positions) > 0.55


def test_of_two_groups_with_arcs_both_ways_the_one_that_sends_more_is_above():
    parents = {"a": [], "b": [], "c": ["z"], "x": ["a", "b"], "y": ["a"], "z": []}
    homes = dict.fromkeys("abc", "sender") | dict.fromkeys("xyz", "receiver")
    groups = {"sender": None, "receiver": None}
    jobs = [job_of({name: parents[name] for name in order}, None, homes, groups) for order in ("abcxyz", "zyxcba")]
    for job, positions in zip(jobs, laid_out(*jobs), strict=True):
        assert share_upwards(job, positions) == 1 / 4


def test_of_two_cards_with_arcs_both_ways_the_one_that_sends_more_is_above():
    first, second = laid_out(job_of({"a": "bbb", "b": "a"}), job_of({"a": "b", "b": "aaa"}))
    assert first["b"][1] < first["a"][1]
    assert second["a"][1] < second["b"][1]


def test_real_submodels_with_arcs_both_ways_leave_few_arcs_pointing_upwards(corpus):
    job = grouped_job_from(corpus / "networks/xdsl/andes_submodels.xdsl")
    [positions] = laid_out(job)
    assert share_upwards(job, positions) < 0.1
    assert scale_of(job, positions) > 0.19


def test_a_long_chain_winds_without_crossing_itself():
    job = job_of({str(place): [str(place - 1)] if place else [] for place in range(20)})
    [positions] = laid_out(job)
    assert scale_of(job, positions) > 0.65
    assert crossings(arcs_of(job, positions)) == 0


def test_nodes_without_arcs_stay_in_reading_order():
    jobs = [job_of({f"N{place}": [] for place in range(count)}) for count in (7, 300)]
    for positions in laid_out(*jobs):
        assert list(positions) == sorted(positions, key=lambda name: positions[name][::-1])


def test_a_real_network_with_many_leaves_is_no_thin_strip(corpus):
    job = job_from(corpus / "networks/net/hepar2_bnlearn.net")
    [positions] = laid_out(job)
    assert scale_of(job, positions) > 0.3  # 0.11 in layers
    assert crossings(arcs_of(job, positions)) < 200  # 632 in layers
