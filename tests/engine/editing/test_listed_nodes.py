import pytest

from engine import Document, UserError
from engine.editing.edit import apply
from engine.editing.graph_edits import AddArc
from engine.editing.listed_nodes import AddListedNodes, is_list
from engine.editing.state_naming import UseStates
from engine.editing.table_edits import PasteBlock, SetCell

LEVELS = ("low", "medium", "high")


def states_of(text, document=None):
    network = apply(document or Document(), AddListedNodes(text)).document.network
    return {name: network.states(name) for name in network.names}


@pytest.mark.parametrize(
    "text",
    [
        "Rain\nWet grass\nSlip",
        "\ufeffRain\r\n\r\n  Wet\u00a0grass \r\nSlip\r\n",
        "Rain\rWet grass\rSlip",
        "• Rain\n• Wet grass\n•\tSlip",
        "1. Rain\n2. Wet grass\n3)\tSlip",
        "1\tRain\n2\tWet grass\n3\tSlip",
        "- Rain\n- Wet grass\n- Slip\n- Rain",
        "Weather:\na) Rain\n(b) Wet grass\n\nOutcomes:\n☐ Slip\n- [ ] RAIN",
        "\uf0b7\tRain\no\tWet grass\n\uf0a7\tSlip",
        "a. Rain\nB.\tWet grass\niii.\tSlip",
        "Rain\tWet grass\tSlip\n",
        "Rain, Wet grass, Slip",
        "Rain; Wet grass; Slip;",
        "Rain,\nWet grass,\nSlip",
        '\tRain\t\t\n\t"Wet\ngrass"\t\t\n\tSlip\t\t',
    ],
)
def test_a_list_as_people_write_it_gives_the_same_nodes(text):
    assert is_list(text)
    assert states_of(text) == dict.fromkeys(["Rain", "Wet grass", "Slip"], ("yes", "no"))


@pytest.mark.parametrize(
    "line", ["Tide: low, medium, high", "Tide: low/medium / high", "Tide\tlow\tmedium\thigh", "Tide\tlow; medium; high"]
)
def test_states_may_follow_a_name(line):
    assert states_of(f"{line}\nFog") == {"Tide": LEVELS, "Fog": ("yes", "no")}


@pytest.mark.parametrize(
    "name",
    ["Canopy cover, %", "Ratio: males", '"Old" growth', "Size (m, at most)", "2.5 km rule", "E. coli", "Dose: mg/kg"],
)
def test_punctuation_in_a_name_stays(name):
    assert list(states_of(f"{name}\nFog")) == [name, "Fog"]


def test_numbers_can_be_states():
    assert states_of("Dose: 0,5; 1,5\nCount: 1,2,3") == {"Dose": ("0,5", "1,5"), "Count": ("1", "2", "3")}


def test_nodes_that_are_there_already_stay_as_they_are():
    document = apply(Document(), AddListedNodes("Rain", LEVELS)).document
    outcome = apply(document, AddListedNodes("Rain\nFog"))
    assert (outcome.document.network.states("Rain"), outcome.select) == (LEVELS, ("Fog",))
    assert "“Rain” is here already" in outcome.message


def test_lines_that_make_no_node_are_named():
    document = apply(Document(), AddListedNodes("Rain")).document
    outcome = apply(document, AddListedNodes("Weather:\nrain\nFog\nFOG: thin, thick"))
    assert list(outcome.document.nodes) == ["Rain", "Fog"]
    for words in ("“Rain” is here already", "“Fog” was listed twice", "“Weather:” was taken for a heading"):
        assert words in outcome.message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Rain\n\n0.25", "Line 3 has a number"),
        ("Rain\nFog\n0.3\t0.7", "Line 3 has a number"),
        (f"Rain\n{'word ' * 40}", "Line 2 is too long"),
        ("Rain\twet\nFog", "Line 1 gives “Rain” only one state"),
        ("Fog\nRain: wet, wet", "Line 2: "),
        (" \n", "no names"),
        ("Rain\n" * 400_000, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_list_of_names_is_refused_by_its_line(text, words):
    with pytest.raises(UserError, match=words):
        states_of(text)


@pytest.mark.parametrize("text", ["Rain", "Well, that is a sentence about the weather.", '{"a": 1,\n"b": 2}'])
def test_a_stray_clipboard_is_no_list(text):
    assert not is_list(text)


def test_a_preset_gives_just_its_states_and_keeps_the_numbers_of_those_that_stay():
    document = apply(Document(), AddListedNodes("Tide: high, slack, low, medium\nFlood")).document
    document = apply(document, AddArc("Tide", "Flood")).document
    document = apply(document, PasteBlock("Tide", {}, "high", "0.1\t0.2\t0.3\t0.4")).document

    outcome = apply(document, UseStates(("Tide", "Flood"), LEVELS))

    network = outcome.document.network
    assert network.states("Tide") == network.states("Flood") == LEVELS
    assert network.table("Tide") == pytest.approx([3 / 8, 4 / 8, 1 / 8])
    assert outcome.document.node("Flood").annotations.never_filled
    assert "“Tide” no longer has its earlier numbers" in outcome.told


def test_a_preset_never_gives_a_states_numbers_to_another():
    document = apply(Document(), AddListedNodes("Fog: false, true")).document
    assert apply(document, UseStates(("Fog",), LEVELS)).losses == ()
    document = apply(document, PasteBlock("Fog", {}, "false", "0.9\t0.1")).document
    assert apply(document, UseStates(("Fog",), ("yes", "no"))).document.node("Fog").annotations.has("unfilled")


def test_a_preset_names_each_node_that_lost_numbers_once():
    document = apply(Document(), AddListedNodes("Fog")).document
    document = apply(document, PasteBlock("Fog", {}, "yes", "0.9\t0.1")).document
    assert "“Fog” no longer has its earlier numbers" in apply(document, UseStates(("Fog",), LEVELS)).told


def test_the_advice_for_an_unreadable_cell_suits_the_unit():
    with pytest.raises(UserError, match="such as 25, 25% or 1/4"):
        apply(apply(Document(), AddListedNodes("Fog")).document, SetCell("Fog", {}, "yes", "a quarter", "percent"))
