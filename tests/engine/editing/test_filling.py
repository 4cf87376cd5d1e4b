import numpy as np
import pytest

import engine
from engine.editing.edit import Ambiguous
from engine.editing.graph_edits import AddArc, AddNode, Delete, RenameNode
from engine.editing.noisy_edits import MakeNoisy, SetNoisyCell
from engine.editing.rows import shown_rows
from engine.editing.state_edits import AddState, MoveState
from engine.editing.table_edits import ChooseState, MakePlain, PasteBlock, QuickFill, SetCell, SettleDrafts
from engine.model.definitions.noisy_max import NoisyMax
from engine.model.definitions.table import Table
from tests.engine.editing.helpers import edited, first_column
from tests.oracles import binary_network, collider

THREE = engine.Network.from_tables({"A": (["low", "mid", "high"], [], [0.2, 0.3, 0.5])})
SQUARE = engine.Network.from_tables(
    {"Rain": (["some", "none"], [], [0.5, 0.5]), "Grass": (["wet", "dry"], ["Rain"], [[0.5, 0.5]] * 2)}
)


def paste(network, node, text, unit="decimal", row=0, state=0):
    table = network.factor(node)
    given = dict(zip(network.parents(node), table.row_states(row), strict=True))
    return edited(network, PasteBlock(node, given, table.node.states[state], text, unit))


def test_with_two_states_the_other_cell_follows():
    outcome = edited(collider(), SetCell("C", {"B": "no", "A": "yes"}, "no", "90%"))
    assert outcome.document.network.table("C")[0, 1].tolist() == [0.1, 0.9]


def test_a_draft_never_reaches_the_network():
    draft = edited(THREE, SetCell("A", {}, "low", "0.6")).document
    assert (draft.network, draft.node("A").annotations.draft_rows) == (THREE, [0])
    for edit, row in [
        (SetCell("A", {}, "high", "1/10"), [0.6, 0.3, 0.1]),
        (SettleDrafts("A", "normalise"), np.array([0.6, 0.3, 0.5]) / 1.4),
        (SettleDrafts("A", "complement"), [0.6, 0.15, 0.25]),
        (SettleDrafts("A", "discard"), [0.2, 0.3, 0.5]),
    ]:
        node = edited(draft, edit).document.node("A")
        assert node.definition.values == pytest.approx(row)
        assert node.annotations.draft_rows == []


def test_complement_needs_something_left():
    with pytest.raises(engine.UserError, match="already over 1"):
        edited(THREE, SetCell("A", {}, "low", "0.9"), SetCell("A", {}, "mid", "0.9"), SettleDrafts("A", "complement"))


def test_a_bad_cell_is_named():
    with pytest.raises(engine.UserError, match="“lots” for C = yes given A = no, B = yes is not a number"):
        edited(collider(), SetCell("C", {"A": "no", "B": "yes"}, "yes", "lots"))


@pytest.mark.parametrize("unit", ["decimal", "percent"])
@pytest.mark.parametrize(
    "text",
    [
        "0.8\t0.2\n0.3\t0.7",
        "0,8\t0,2\r\n0,3\t0,7\r\n",
        "0.8\t0.3\n0.2\t0.7",
        "80\t20\n30\t70",
        "80\t30\n20\t70",
        "80%\t20%\n30%\t70%",
        "4/5\t1/5\n3/10\t7/10",
        "0.8, 0.2\n0.3, 0.7",
        "0,8;0,2\n0,3;0,7",
        "0.8 0.2\n0.3  0.7",
        "wet\tdry\n0.8\t0.2\n0.3\t0.7",
        "Rain\tDry\tWET\nnone\t70\t30\nsome\t20\t80",
        "\tnone\tsome\ndry\t0.7\t0.2\nwet\t0.3\t0.8",
        "Rain\tsome\tnone\nwet\t80\t30\ndry\t20\t70\nTotal\t100\t100",
        "P(Grass | Rain)\t\t\n\nRain\twet\tdry\nsome\t0.8\t0.2\n\t\t\nnone\t0.3\t0.7",
        "Rain\twet (%)\nnone\t30\nsome\t80",
        "Rain\tGrass = wet\tSum\nsome\t0.8\t1\nnone\t0.3\t1",
        "none\t0.3\t0.7\nsome\t0.8\t0.2",
        "none\tsome\n0.3\t0.8\n0.7\t0.2",
    ],
)
def test_a_block_pastes_however_it_is_laid_out(text, unit):
    if unit == "percent" and "Grass = wet" in text:
        text = text.replace("0.8", "80").replace("0.3", "30")
    assert paste(SQUARE, "Grass", text, unit).document.network.table("Grass").tolist() == [[0.8, 0.2], [0.3, 0.7]]


@pytest.mark.parametrize(
    "text",
    [
        "B\tA\tyes\tno\nyes\tyes\t.11\t.89\nyes\tno\t.33\t.67\nno\tyes\t.22\t.78\nno\tno\t.44\t.56",
        "yes\tyes\t.11\t.89\nyes\tno\t.22\t.78\nno\tyes\t.33\t.67\nno\tno\t.44\t.56",
        "no\tno\t.44\t.56\nyes\tno\t.22\t.78\nno\tyes\t.33\t.67\nyes\tyes\t.11\t.89",
        "yes\tno\t.22\t.78\nno\tno\t.44\t.56\nno\tyes\t.33\t.67\nyes\tyes\t.11\t.89",
        "A\tyes\t\tno\t\nB\tyes\tno\tyes\tno\nyes\t11\t22\t33\t44\nno\t89\t78\t67\t56",
        "A\tyes\tyes\tno\tno\nB\tyes\tno\tyes\tno\nno\t89\t78\t67\t56\nyes\t11\t22\t33\t44",
        "11\t22\t33\t44\n89\t78\t67\t56",
        "0.11\n0.22\n0.33\n0.44",
        "0.11\t0.22\t0.33\t0.44",
    ],
)
def test_parents_with_the_same_states_as_their_child(text):
    assert first_column(paste(collider(), "C", text), "C") == pytest.approx([0.11, 0.22, 0.33, 0.44])


def test_states_called_zero_and_one():
    bits = ["0", "1"]
    network = engine.Network.from_tables({"X": (bits, [], [0.5, 0.5]), "Y": (bits, ["X"], [[0.5, 0.5]] * 2)})
    assert first_column(paste(network, "Y", "0\t1\n1\t0"), "Y") == [0, 1]
    assert first_column(paste(network, "Y", "1\t0\n0.2\t0.8\n0.7\t0.3"), "Y") == [0.8, 0.3]
    assert first_column(paste(network, "Y", "X\t0\t1\n1\t0.3\t0.7\n0\t0.8\t0.2"), "Y") == [0.8, 0.3]


def test_part_of_a_table_lands_at_the_cursor():
    assert first_column(paste(collider(), "C", "0.5\n0.25", row=2, state=1), "C") == [0.9, 0.6, 0.5, 0.75]


@pytest.mark.parametrize("text", ["0.95\n0.05", "0,95\r\n0,05\r\n", "95\n5", "95%\n5%", "wet\n0.95\n0.05"])
@pytest.mark.parametrize("row", [0, 1])
def test_a_column_as_tall_as_the_table_fills_it_even_if_it_sums_to_one(text, row):
    assert paste(SQUARE, "Grass", text, row=row).document.network.table("Grass").tolist() == [
        [0.95, 0.05],
        [0.05, 0.95],
    ]


def test_a_column_is_turned_only_by_its_headers_or_where_it_fits_no_other_way():
    assert first_column(paste(SQUARE, "Grass", "wet\t0.95\ndry\t0.05"), "Grass") == [0.95, 0.5]
    assert first_column(paste(SQUARE, "Grass", "0.95\t0.05"), "Grass") == [0.95, 0.5]
    assert paste(THREE, "A", "0.5\n0.1\n0.4").document.network.table("A").tolist() == [0.5, 0.1, 0.4]


def test_a_blank_cell_in_a_column_moves_no_number_up():
    assert first_column(paste(collider(), "C", "0.11\n\n0.33\n0.44\n"), "C") == [0.11, 0.6, 0.33, 0.44]


def test_a_short_column_that_sums_to_one_is_asked_about():
    with pytest.raises(Ambiguous) as question:
        paste(collider(), "C", "0.95\n0.05")
    assert {label: first_column(edited(collider(), edit), "C") for label, edit in question.value.choices.items()} == {
        "States run across": [0.95, 0.05, 0.3, 0.1],
        "States run down": [0.95, 0.6, 0.3, 0.1],
    }


def test_the_user_is_asked_when_nothing_decides():
    states = ["a", "b", "c"]
    network = engine.Network.from_tables({"X": (states, [], [1, 0, 0]), "Y": (states, ["X"], np.eye(3))})
    block = np.array([[0.5, 0.3, 0.2], [0.2, 0.5, 0.3], [0.3, 0.2, 0.5]])
    with pytest.raises(Ambiguous) as question:
        paste(network, "Y", "\n".join("\t".join(map(str, row)) for row in block))
    tables = {
        label: edited(network, edit).document.network.table("Y") for label, edit in question.value.choices.items()
    }
    assert tables["States run across"].tolist() == block.tolist()
    assert tables["States run down"].tolist() == block.T.tolist()


def test_pasted_rows_that_do_not_sum_to_one_are_drafts():
    outcome = paste(SQUARE, "Grass", "wet\tdry\n0.8\t0.2\n0.3\t0.6")
    assert (first_column(outcome, "Grass"), outcome.document.node("Grass").annotations.draft_rows) == ([0.8, 0.5], [1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0.5\t0.5\n" * 3, "does not fit"),
        ("damp\tarid\n0.8\t0.2\n0.3\t0.7", "“damp” and “arid”"),
        ("Rain\twet\tdry\nlots\t0.8\t0.2\nnone\t0.3\t0.7", "“lots”"),
        ("Rain\twet\tdry\nnone\t0.8\t0.2\nnone\t0.3\t0.7", "twice"),
        ("0.8\t0.2\n0.3\toops", "“oops”"),
        ("800\t200\n300\t700", "no probability"),
        ("\n\t\n", "nothing to paste"),
    ],
)
def test_a_block_that_cannot_be_read_says_why(text, message):
    with pytest.raises(engine.UserError, match=message):
        paste(SQUARE, "Grass", text)


def test_quick_fills():
    assert first_column(edited(collider(), QuickFill("C", "and")), "C") == [1, 0, 0, 0]
    assert first_column(edited(collider(), QuickFill("C", "or")), "C") == [1, 1, 1, 0]
    assert first_column(edited(collider(), QuickFill("C", "uniform")), "C") == [0.5] * 4
    assert first_column(edited(collider(), MoveState("A", "no", -1), QuickFill("C", "and")), "C") == [0, 0, 1, 0]
    assert first_column(edited(collider(), ChooseState("C", "no", {"A": "yes", "B": "no"})), "C") == [0.9, 0, 0.3, 0.1]


@pytest.fixture
def fish_kill():
    return edited(
        binary_network(Drought=([], 0.3), Pollution=([], 0.2)),
        *(AddNode("Kill"), AddArc("Drought", "Kill"), AddArc("Pollution", "Kill"), MakeNoisy("Kill")),
        SetNoisyCell("Kill", ("Drought", "yes"), "yes", "0.6"),
        SetNoisyCell("Kill", ("Pollution", "yes"), "yes", "1/2"),
        SetNoisyCell("Kill", None, "yes", "5%"),
    )


def test_noisy_or(fish_kill):
    assert first_column(fish_kill, "Kill") == pytest.approx([0.81, 0.62, 0.525, 0.05])


@pytest.mark.parametrize(
    "edits",
    [
        [MoveState("Kill", "no", -1), MoveState("Drought", "no", -1), RenameNode("Drought", "Dry")],
        [AddNode("Heat"), AddArc("Heat", "Kill")],
        [AddState("Drought", "severe"), AddState("Kill", "total")],
        [Delete(nodes=("Drought",))],
    ],
)
def test_noisy_parameters_follow_the_structure(fish_kill, edits):
    document = edited(fish_kill.document, *edits).document
    node = document.node("Kill")
    assert isinstance(node.definition, NoisyMax)
    assert engine.JunctionTree(document.network).query()["Kill"][node.variable.index("yes")] == pytest.approx(0.2989)


def test_a_noisy_table_can_become_plain(fish_kill):
    plain = edited(fish_kill.document, MakePlain("Kill")).document
    assert (plain.network, type(plain.node("Kill").definition)) == (fish_kill.document.network, Table)
    typed = edited(fish_kill.document, SetCell("Kill", {"Drought": "no", "Pollution": "no"}, "yes", "0"))
    assert "now a plain table" in typed.told


def test_complement_keeps_numbers_that_happened_to_make_a_row_on_the_way():
    typing = [
        SetCell("A", {}, state, text, "percent", earlier=tuple("abc"[:place]))
        for place, (state, text) in enumerate(zip("abc", ["20", "30", "40"], strict=True))
    ]
    outcome = edited(engine.Document(), AddNode("A", states=tuple("abcd")), *typing, SettleDrafts("A", "complement"))
    assert outcome.document.network.table("A").tolist() == pytest.approx([0.2, 0.3, 0.4, 0.1])


def test_a_column_of_decimals_pasted_among_percentages_is_a_question():
    with pytest.raises(Ambiguous) as question:
        paste(SQUARE, "Grass", "0.7\n0.5", "percent")
    assert first_column(edited(SQUARE, question.value.choices["As decimals"]), "Grass") == [0.7, 0.5]
    assert first_column(edited(SQUARE, question.value.choices["In percent"]), "Grass") == [0.007, 0.005]
    assert first_column(paste(SQUARE, "Grass", "0.7\n50", "percent"), "Grass") == [0.007, 0.5]


LEVELS = engine.Network.from_tables(
    {"N": (list("1234"), [], [0.25] * 4), "A": (["low", "mid", "high"], ["N"], [[0.5, 0.25, 0.25]] * 4)}
)


@pytest.mark.parametrize(("text", "row"), [("20%\t20%\t60%\t100%", 2), (".2\t.2\t.6\t1", 2), ("3\t20%\t20%\t60%", 0)])
def test_a_row_pasted_with_its_total_or_its_numbered_label_fills_that_row(text, row):
    outcome = paste(LEVELS, "A", text, row=row)
    assert first_column(outcome, "A") == [0.5, 0.5, 0.2, 0.5]
    assert outcome.document.node("A").annotations.draft_rows == []


def test_a_row_that_is_too_long_is_not_turned_into_drafts():
    with pytest.raises(engine.UserError, match="1 × 4 numbers does not fit"):
        paste(LEVELS, "A", ".2\t.2\t.3\t.1", row=2)


FRIDGE = binary_network(
    **{"Vaccine frozen in transit": ([], 0.5), "Clinic fridge above 8 °C": ([], 0.5)},
    Alarm=(["Vaccine frozen in transit", "Clinic fridge above 8 °C"], 0.5, 0.5, 0.5, 0.5),
)
FRIDGE_ROWS = "\tyes\tno\nyes\tyes\t.99\t.01\nyes\tno\t.9\t.1\nno\tyes\t.7\t.3\nno\tno\t.02\t.98"


@pytest.mark.parametrize(
    "heads", ["Clinic fridge\tVaccine frozen", "fridge\tFrozen?", "Fridge >8\tvacc.", "Warm\tFrozen"]
)
def test_shortened_headings_name_their_parents(heads):
    assert first_column(paste(FRIDGE, "Alarm", heads + FRIDGE_ROWS), "Alarm") == [0.99, 0.7, 0.9, 0.02]


def test_headings_that_could_be_either_parent_are_refused():
    with pytest.raises(engine.UserError, match="“Warm” and “Cold” do not say which parent"):
        paste(FRIDGE, "Alarm", f"Warm\tCold{FRIDGE_ROWS}")


def test_a_new_state_has_zero_in_a_draft_that_was_typed_in_full():
    nodes = AddNode("P"), AddNode("A", states=tuple("abc")), AddArc("P", "A")
    typed = PasteBlock("A", {"P": "yes"}, "a", ".2\t.3\t.5\n.1\t.3\t.5")
    document = edited(engine.Document(), *nodes, typed, AddState("A", "d")).document
    assert shown_rows(document.node("A"), document.network.factor("A"))[1].tolist() == [0.1, 0.3, 0.5, 0]


@pytest.mark.parametrize(
    ("text", "column"),
    [
        (".2\t.2\t.6\n\t\t\n.1\t.1\t.8\n", [0.2, 0.5, 0.1, 0.5]),
        ("\t\t\n.2\t.2\t.6\n", [0.5, 0.2, 0.5, 0.5]),
        ("low\tmid\thigh\n.2\t.2\t.6\n\t\t\n.1\t.1\t.8\n", [0.2, 0.5, 0.1, 0.5]),
        (".2 .2 .6\n\n.1 .1 .8\n", [0.2, 0.1, 0.5, 0.5]),
    ],
)
def test_an_empty_row_of_cells_moves_no_row_up(text, column):
    assert first_column(paste(LEVELS, "A", text), "A") == column


def test_a_paste_speaks_only_of_its_own_drafts():
    draft = edited(LEVELS, SetCell("A", {"N": "4"}, "low", ".9")).document
    assert edited(draft, PasteBlock("A", {"N": "1"}, "low", ".2\t.2\t.6")).message == "Pasted 1 row."


OUTAGE = engine.Network.from_tables(
    {
        "Cut": (["none", "under 1 h", "1 to 4 h", "over 4 h"], [], [0.25] * 4),
        "Lost": (["0", "1-9", "10-99", "100+"], ["Cut"], [[0.25] * 4] * 4),
    }
)
OUTAGE_BLOCK = (
    "|0|1-9|10-99|100+\nnone|0.9|0.1|0|0\nunder 1 h|0.3|0.5|0.2|0\n1 to 4 h|0|0.1|0.6|0.3\nover 4 h|0|0|0.1|0.9"
)


@pytest.mark.parametrize("has_header", [True, False])
@pytest.mark.parametrize("label", ["|0|", "1-9", "10-99", "100+", "none", "under 1 h", "1 to 4 h", "over 4 h"])
def test_one_label_that_differs_is_named_and_no_number_is_dropped(label, has_header):
    block = OUTAGE_BLOCK if has_header else OUTAGE_BLOCK.partition("\n")[2]
    assert first_column(paste(OUTAGE, "Lost", block.replace("|", "\t")), "Lost") == [0.9, 0.3, 0, 0]
    if has_header or label[0] in "nuo" or label.endswith("h"):
        changed = block.replace(label, "|odd|" if label == "|0|" else "odd", 1)
        with pytest.raises(engine.UserError, match="“odd”"):
            paste(OUTAGE, "Lost", changed.replace("|", "\t"))


@pytest.mark.parametrize("text", ["yes\t0\t0\t0\t1\nno\t.7\t.1\t.1\t.1", "yes\t0\t95\t3\t2\nno\t70\t10\t10\t10"])
def test_a_number_that_equals_a_states_name_makes_no_header(text):
    network = engine.Network.from_tables(
        {"P": (["yes", "no"], [], [0.5] * 2), "A": (list("1234"), ["P"], [[0.25] * 4] * 2)}
    )
    assert first_column(paste(network, "A", text), "A") == [0, 0.7]


@pytest.mark.parametrize(
    ("text", "column"),
    [("0|1\n.4|.6\n.9|.1", [0, 0.4, 0.9]), ("0|1\n1|0\n1|0", [0, 1, 1]), ("0|0.2\n1|0.4\n2|0.6", [0.2, 0.4, 0.6])],
)
def test_a_parent_with_numbers_for_states(text, column):
    tables = {"Dose": (list("012"), [], [0.5, 0.25, 0.25]), "A": (["yes", "no"], ["Dose"], [[0.5] * 2] * 3)}
    assert first_column(paste(engine.Network.from_tables(tables), "A", text.replace("|", "\t")), "A") == column


def test_fractions_and_dashes_as_a_word_processor_writes_them():
    network = engine.Network.from_tables({"A": (["0–29", "30–59", "O−"], [], [0.2, 0.3, 0.5])})
    assert paste(network, "A", "30-59\t0-29\tO-\n½\t¼\t¼").document.network.table("A").tolist() == [0.25, 0.5, 0.25]


@pytest.mark.parametrize("text", ["1 in 1000\n1 in 4", "0,1 %\n25 %", "1/1 000\n1/4"])
def test_a_column_of_numbers_with_spaces_in_them_is_not_split(text):
    assert first_column(paste(SQUARE, "Grass", text), "Grass") == [0.001, 0.25]
