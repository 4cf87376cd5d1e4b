from dataclasses import replace

import pytest

import engine
from engine.core.variable import Variable
from engine.editing.finding_edits import ObserveNumber, ToggleState
from engine.editing.graph_edits import AddNode
from engine.editing.state_edits import AddState, MoveState, RemoveState, RenameState
from engine.formats.native import saved_file
from engine.model.domains import Ranges
from engine.model.node import Node
from tests.engine.editing.helpers import edited


def ranges(*names, **edges):
    return engine.Document([replace(Node.unfilled([Variable("Age", names)]), domain=Ranges(names, **edges))])


def typed(*names):
    return edited(engine.Document(), AddNode("Age", states=names)).document


def state_at(document, text):
    return edited(document, ObserveNumber("Age", text)).document.findings["Age"]


AGES = ranges("under 18", "18 to 65", "65 or more", cuts=(18, 65))
DEPTHS = ranges("low", "mid", "high", cuts=(2, 5), low=0, high=9)


@pytest.mark.parametrize(
    ("start", "state", "inside", "others"),
    [
        (AGES, "under 18", ["5", "17.9"], {"18": "18 to 65"}),
        (AGES, "18 to 65", ["18", "30", "64.9"], {"17": "under 18", "65": "65 or more"}),
        (AGES, "65 or more", ["65.1", "90"], {"64": "18 to 65"}),
        (DEPTHS, "mid", ["2", "4", "-9999"], {"0": "low", "5": "high", "9": "high"}),
    ],
)
def test_no_state_holds_the_numbers_of_a_removed_range(start, state, inside, others):
    outcome = edited(start, RemoveState("Age", state))
    assert "No state now holds numbers" in outcome.message
    document = saved_file.read(saved_file.write(outcome.document))
    for text in inside:
        with pytest.raises(engine.UserError, match=f"No state of “Age” holds {text}"):
            state_at(document, text)
    assert {text: state_at(document, text) for text in others} == others


def test_a_case_in_a_removed_range_is_not_counted_in_another():
    document = edited(AGES, RemoveState("Age", "18 to 65")).document
    with pytest.raises(engine.UserError, match="30"):
        engine.learn_parameters(document, engine.Dataset.from_cells({"Age": ["5", "30", "70"]}))


@pytest.mark.parametrize("state", AGES.network.states("Age"))
def test_a_removed_range_can_be_added_again(state):
    outcome = edited(AGES, RemoveState("Age", state), AddState("Age", state))
    assert (outcome.document.node("Age").domain, outcome.losses) == (AGES.node("Age").domain, ())


@pytest.mark.parametrize(
    "edit", [AddState("Age", "unknown"), AddState("Age", "10 to 20"), MoveState("Age", "under 18", 1)]
)
def test_ranges_that_can_be_none_any_more_say_so_and_still_go_by_their_names(edit):
    outcome = edited(AGES, edit)
    assert "no longer stand for ranges" in outcome.told
    assert state_at(outcome.document, "30") == "18 to 65"


@pytest.mark.parametrize(
    ("start", "old", "new", "names", "cuts"),
    [
        (AGES, "under 18", "under 21", ("under 21", "21 to 65", "65 or more"), (21, 65)),
        (AGES, "18 to 65", "16 to 67.5", ("under 16", "16 to 67.5", "67.5 or more"), (16, 67.5)),
        (AGES, "65 or more", "70+", ("under 18", "18 to 70", "70+"), (18, 70)),
        (AGES, "18 to 65", "18–64 years", ("under 18", "18–64 years", "65 or more"), (18, 65)),
        (AGES, "65 or more", "over 64", ("under 18", "18 to 65", "over 64"), (18, 65)),
        (AGES, "under 18", "child", ("child", "18 to 65", "65 or more"), (18, 65)),
        (DEPTHS, "low", "0 to 3", ("0 to 3", "mid", "high"), (3, 5)),
        (ranges("0-17", "18-64", "65+", cuts=(18, 65)), "18-64", "21-59", ("0-20", "21-59", "60+"), (21, 60)),
        (ranges("<10%", "≥10%", cuts=(0.1,)), "<10%", "<25%", ("<25%", "≥25%"), (0.25,)),
    ],
)
def test_renaming_a_range_moves_its_cuts_and_its_neighbours_names(start, old, new, names, cuts):
    document = edited(start, ToggleState("Age", old), RenameState("Age", old, new)).document
    assert (document.network.states("Age"), document.node("Age").domain.cuts) == (names, cuts)
    assert document.findings == {"Age": new}


def test_a_moved_cut_is_announced():
    assert edited(AGES, RenameState("Age", "under 18", "under 21")).message.startswith(
        "Now “under 21” holds numbers up to 21 and “21 to 65” holds numbers from 21 to 65."
    )


@pytest.mark.parametrize(
    ("old", "new", "remedy"),
    [
        ("under 18", "under 70", "no numbers for “18 to 65”"),
        ("18 to 65", "under 65", "no numbers for “under 18”"),
        ("65 or more", "over 65", "Call it “65 or more”"),
        ("under 18", "up to 18", "Call it “under 18”"),
    ],
)
def test_a_name_that_cannot_be_made_true_is_refused(old, new, remedy):
    with pytest.raises(engine.UserError, match=remedy):
        edited(AGES, RenameState("Age", old, new))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("0 to 10", "10 to 20"), {"0": 0, "9.9": 0, "10": 1, "20": 1}),
        (("10 to 20", "0 to 10"), {"10": 0, "3": 1}),
        (("under 70", "70 to 90", "over 90"), {"69": 0, "70": 1, "90": 1, "90.5": 2}),
        (("up to 10", "10 to 20"), {"10": 0}),
        (("0-9", "10–19", "20+", "unknown"), {"9": 0, "10": 1, "300": 2}),
        (("0", "1", "2 or more"), {"1": 1, "1.0": 1, "7": 2}),
        (("-10 to -5", "-5 to 0,5"), {"-7": 0, "-5": 1, "0.5": 1}),
        (("<$20,000", "$20,000–$50,000", "50k or more"), {"19999": 0, "20000": 1, "50000": 2}),
        (("under 5 kg", "5 kg to 9 kg", "9+ kg"), {"4": 0, "5": 1, "9": 2}),
        (("0% to 10%", "10% to 100%"), {"5%": 0, "15%": 1, "15": 1}),
    ],
)
def test_states_that_are_named_like_ranges_take_a_number(names, expected):
    document = typed(*names)
    assert document.node("Age").domain.takes_numbers
    assert {text: names.index(state_at(document, text)) for text in expected} == expected


def test_named_ranges_never_guess():
    with pytest.raises(engine.UserError, match="No state of “Age” holds 25"):
        state_at(typed("0 to 10", "10 to 20"), "25")
    with pytest.raises(engine.UserError, match="each hold 7"):
        state_at(typed("0 to 10", "5 to 20"), "7")
    for names in [("yes", "no"), ("1 to 6 days", "1 to 4 weeks"), ("2024-01", "2024-02")]:
        assert not typed(*names).node("Age").domain.takes_numbers


COSTS = ("under £10k", "£10k to £100k", "£100k to £1m", "over £1m")


@pytest.mark.parametrize(
    ("names", "text", "place"),
    [
        (COSTS, "250000", 2),
        (COSTS, "£250,000", 2),
        (COSTS, "50k", 1),
        (COSTS, "£1.5m", 3),
        (COSTS, "2 million", 3),
        (("under 500k", "500k to 2M", "over 2M"), "900000", 1),
        (("under 1 million", "1 to 5 million", "5 million to 1bn", "over 1bn"), "2000000", 1),
        (("under 1m", "1m to 2m", "over 2m"), "1.5 m", 1),
        (("under 300 K", "300 K or more"), "310 K", 1),
        (("under 15°", "15° to 30°", "over 30°"), "15°", 1),
        (("under 3 days", "3 days or more"), "1 day", 0),
        (("under $20,000", "$20,000 to $1.5M", "over $1.5M"), "50000", 1),
        (("low (<90)", "normal (90-139)", "high (≥140)"), "140", 2),
        (("before 1980", "1980 to 1999", "2000 or later"), "2004", 2),
        (("$0", "$1 to $9,999", "$10,000 or more"), "0", 0),
        (("0 days", "1 day", "2 to 6 days", "7+ days", "1 week"), "1", 1),
        (("None", "Up to 10 hours", "More than 10 hours"), "0", 0),
        (("None", "Up to 10 hours", "More than 10 hours"), "0.5", 1),
        (("<500", "500-1,000", "1,000–1,500", "1,500+"), "1,200", 2),
    ],
)
def test_a_number_is_typed_as_the_states_write_theirs(names, text, place):
    assert state_at(typed(*names), text) == names[place]


@pytest.mark.parametrize(
    ("names", "text"),
    [
        (("under 100", "100 to 1000", "over 1 km"), "5000"),
        (("under 100", "100 to 900", "over 1 km"), "950"),
        (("under 1m", "1m to 2m", "over 2m"), "150 cm"),
        (("< 1.500 €", "1.500–3.000 €", "> 3.000 €"), "900"),
    ],
)
def test_a_number_in_another_unit_is_refused(names, text):
    with pytest.raises(engine.UserError):
        state_at(typed(*names), text)


RATES = typed("<0.1%", "0.1%-1%", "1%-5%", "5% to 100%", "over 100%")


@pytest.mark.parametrize(
    ("text", "state"), [("3", "1%-5%"), ("1", "1%-5%"), ("0.5%", "0.1%-1%"), ("150%", "over 100%")]
)
def test_a_number_among_percentages(text, state):
    assert state_at(RATES, text) == state


def test_a_bare_fraction_among_percentages_is_a_question_where_that_matters():
    with pytest.raises(engine.UserError, match=r"could mean 0\.5% or 50%"):
        state_at(RATES, "0.5")
    assert state_at(RATES, "0.0005") == "<0.1%"


@pytest.mark.parametrize(("unit", "scale"), [("cm", ""), ("k", ""), ("k", "k")])
def test_a_number_may_have_the_unit_that_ends_its_nodes_name(unit, scale):
    node = AddNode(f"Size ({unit})", states=(f"under 30{scale}", f"30{scale} or more"))
    assert edited(engine.Document(), node, ObserveNumber(node.name, f"35{unit}")).document.findings == {
        node.name: node.states[1]
    }


def test_periods_that_are_named_pre_and_post_hold_their_years():
    document = engine.Document([Node.unfilled([engine.Variable("Age", ["pre-1950", "1950-2005", "post-2005"])])])
    assert [state_at(document, year) for year in ("1900", "1950", "2010")] == ["pre-1950", "1950-2005", "post-2005"]
