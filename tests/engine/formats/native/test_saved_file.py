import json
from pathlib import Path
from random import Random

import pytest

import engine
from engine.formats.native import saved_file
from engine.model.losses import Lost
from session import samples
from tests.engine.formats.full_documents import full_document
from tests.engine.formats.networks.test_fuzzing import ROUNDS

VERSION_1 = Path(__file__).with_name("version-1.beliefboard.json")


def test_a_version_1_file_opens_whole():
    """This file stands for what users have stored. It must never be edited or written again."""
    document = engine.read_network(VERSION_1)
    assert (document.title, document.description) == ("Fish kill", "Größe ≥ 10%")
    assert document.findings == {"Survey": (1, 0.25)}
    assert document.interventions == {"Pollution": "yes"}
    assert document.scenarios["Dry year"].findings == {"Drought": "yes"}
    [step] = document.steps
    assert (step.findings, step.node, step.shown) == ({"Drought": "yes"}, "Kill", ("Drought", "Season"))
    assert (step.caption, step.guess_first) == ("A dry year", True)
    drought, depth, kill = map(document.node, ["Drought", "Depth", "Kill"])
    assert (document.diagram.positions["Drought"], drought.description, drought.annotations.cases.tolist()) == (
        (100, 80),
        "No rain",
        [40],
    )
    assert (depth.variable.cuts, depth.variable.identifier, depth.annotations.draft_rows) == ((2, 5), "depth_m", [0])
    assert kill.definition.probabilities()[..., 0].ravel() == pytest.approx([0.81, 0.62, 0.525, 0.05])
    assert saved_file.read(saved_file.write(document).decode()) == document


@pytest.mark.parametrize("sample", samples.INDEX.networks, ids=lambda sample: sample.title)
def test_every_sample_is_laid_out_and_survives_saving(sample, tmp_path):
    document = samples.open_network(sample.file)
    engine.write_network(document, tmp_path / "copy.beliefboard.json")
    assert engine.read_network(tmp_path / "copy.beliefboard.json") == document
    assert document.diagram.positions.keys() == document.nodes.keys()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda file: file.update(version=99), "newer Beliefboard"),
        (lambda file: file.pop("format"), "not a Beliefboard network"),
        (lambda file: file["nodes"][0].update(table=[[0.5, 0.6]]), "“Drought” sum to 1.1"),
        (lambda file: file["nodes"][0].update(table=[[1]]), "“Drought” do not fit"),
        (lambda file: file["nodes"][0].update(states=7), r"\$\.nodes\[0\]\.states"),
        (lambda file: file["nodes"][0].update(parents=["Ghost"]), "“Ghost”"),
        (lambda file: file["nodes"].append(file["nodes"][0]), "already a node called “Drought”"),
        (lambda file: file["findings"].update(Drought="maybe"), "no state “maybe”"),
    ],
)
def test_a_damaged_file_names_the_cause(change, message):
    file = json.loads(VERSION_1.read_bytes())
    change(file)
    with pytest.raises(engine.UserError, match=message):
        saved_file.read(json.dumps(file))


def test_an_unknown_field_is_never_dropped_in_silence():
    old = json.loads(VERSION_1.read_bytes())
    old["nodes"][1]["colour"] = old["steps"][0]["sound"] = "red"
    document = saved_file.read(json.dumps(old))
    assert document == engine.read_network(VERSION_1)
    assert {(loss.kind, loss.detail) for loss in document.losses} == {
        (Lost.UNKNOWN_FIELD, name) for name in ("“colour”", "“sound”")
    }


def records(value):
    """Every JSON object whose keys are fields, and not users' names."""
    if isinstance(value, dict):
        yield value
        for key, inner in value.items():
            is_by_name = key in ("findings", "interventions", "overridden", "scenarios", "positions", "opinions")
            is_by_name |= key in ("columns", "feeds", "values", "collapsed") and isinstance(inner, dict)
            yield from records(list(inner.values()) if is_by_name else inner)
    elif isinstance(value, list):
        for inner in value:
            yield from records(inner)


def test_a_field_from_a_later_release_is_refused_by_name_wherever_it_stands():
    file = json.loads(saved_file.write(full_document(Random(0))))
    found = list(records(file))
    assert len(found) > 20
    for record in found:
        record["sparkle"] = 1
        with pytest.raises(engine.UserError, match="field “sparkle”"):
            saved_file.read(json.dumps(file))
        del record["sparkle"]


@pytest.mark.parametrize("text", [VERSION_1.read_bytes(), saved_file.write(engine.read_network(VERSION_1))], ids=[1, 2])
def test_any_mutation_opens_or_gives_a_user_error(text):
    random, opened = Random(0), 0
    values = [None, 0, -1, 0.5, 1e308, 10**30, "", "yes", "Kill", [], {}, [[]], [[0.5], []], [None], True]
    for _ in range(10 * ROUNDS):
        file = json.loads(text)
        holder, key = file, random.choice(["nodes"] * 6 + list(file))
        while isinstance(inner := holder[key], list | dict) and inner and random.random() < 0.85:
            holder, key = inner, random.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
        if random.random() < 0.2:
            del holder[key]
        else:
            holder[key] = random.choice(values)
        try:
            document = saved_file.read(json.dumps(file))
        except engine.UserError:
            continue
        opened += saved_file.read(saved_file.write(document).decode()) == document
    assert opened > 50


@pytest.mark.parametrize("text", ["", "[" * 100_000, '{"x":' * 100_000, "null"])
def test_what_is_no_file_is_refused(text):
    with pytest.raises(engine.UserError):
        saved_file.read(text)
