"""The questionnaire, filled in as people fill it in."""

import csv
import io
from random import Random

import numpy as np
import openpyxl
import pytest
from odf import opendocument, table, text

import engine
from engine.core import limits
from engine.core.variable import Variable
from engine.editing.edit import apply
from engine.editing.graph_edits import AddArc, AddNodes, Delete, DescribeNode, RenameNode
from engine.editing.knowledge_edits import SetOpinion
from engine.editing.range_edits import EmptyRows
from engine.editing.row_order import CellRange
from engine.editing.state_edits import AddState, MoveState, RemoveState, RenameState
from engine.editing.table_edits import QuickFill
from engine.editing.weighted_edits import MakeWeighted, Unpin
from engine.formats.questionnaire.reading import answers
from engine.formats.questionnaire.writing import questionnaire
from engine.formats.report.page import report
from tests.engine.editing.habitat import LEVELS, family_document, habitat, row_of, typed
from tests.engine.editing.helpers import edited

START = family_document({"Cover": LEVELS, "Roads": ("yes", "no")})
FIRST, SECOND = {"Cover": "low", "Roads": "yes"}, {"Cover": "low", "Roads": "no"}
TWO_ANSWERS = (70, 20, 10), (50, 30, 20)


def filled(*rows, document=START, nodes=("Habitat",), name="Ecologist", experience=10):
    """The sheet, with these answers to its first questions."""
    sheet = openpyxl.load_workbook(io.BytesIO(questionnaire(document, nodes, "sites"))).active
    sheet["D3"], sheet["D4"] = name, experience
    columns = [cell.column for cell in sheet[5] if cell.value.endswith("(of 100)")]
    for row, numbers in enumerate(rows, 6):
        for column, number in zip(columns, numbers, strict=False):
            sheet.cell(row, column, number)
    return sheet


def as_xlsx(sheet):
    sheet.parent.save(file := io.BytesIO())
    return file.getvalue()


def cells_of(sheet):
    return [["" if str(cell)[0] == "=" or cell is None else cell for cell in row] for row in sheet.values]


def as_csv(rows, separator=",", encoding="utf-8-sig"):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(rows)
    return file.getvalue().encode(encoding, "replace")


def as_ods(rows):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Questions")
    for cells in rows:
        sheet.addElement(row := table.TableRow())
        for value in cells:
            kind = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
            row.addElement(cell := table.TableCell(**kind))
            cell.addElement(text.P(text=str(value)))
    book.spreadsheet.addElement(sheet)
    book.save(file := io.BytesIO())
    return file.getvalue()


def taken(content, document=START, file_name="answers.xlsx"):
    content = content if isinstance(content, bytes) else as_xlsx(content)
    return apply(document, answers(document, content, file_name))


def numbers(outcome, row=FIRST):
    return pytest.approx(list(row_of(outcome.document, row).values()))


def test_it_asks_for_the_unfilled_rows_in_plain_frequencies():
    sheet = filled(document=edited(START, typed(FIRST, (1, 0, 0))).document)
    assert [cell.value for cell in sheet[5][3:]] == ["low (of 100)", "medium (of 100)", "high (of 100)", "Total"]
    assert sheet["B6"].value == (
        "Of 100 sites with Cover = low and Roads = no, how many would have each outcome for Habitat?"
    )
    assert (sheet.max_row, sheet.freeze_panes, sheet["B6"].alignment.wrap_text) == (10, "A6", True)
    assert (sheet["G6"].value, sheet.column_dimensions["C"].hidden) == ('=IF(COUNT(D6:F6),SUM(D6:F6),"")', True)


def test_answers_fill_their_rows_as_the_experts_opinion():
    outcome = taken(filled(*TWO_ANSWERS, experience=40))
    assert (numbers(outcome), numbers(outcome, SECOND)) == ([0.7, 0.2, 0.1], [0.5, 0.3, 0.2])
    assert outcome.document.node("Habitat").annotations.opinions["Ecologist"][0, 0] == pytest.approx([28, 8, 4])
    assert outcome.told == "Took 2 answers from “Ecologist” on “Habitat”. 2 rows are now filled, with 4 to go."


def test_a_second_expert_is_pooled_by_experience_and_a_second_reading_counts_once():
    first = taken(filled((70, 20, 10), experience=30)).document
    both = taken(filled((30, 20, 50), name="Ranger"), first)
    assert numbers(both) == [0.6, 0.2, 0.2]
    again = taken(filled((30, 20, 50), name=" ranger"), both.document)
    assert (again.document, "replace earlier answers" in again.told) == (both.document, True)
    assert numbers(edited(both.document, SetOpinion("Habitat", FIRST, "Ranger"))) == [0.7, 0.2, 0.1]


def test_opinions_that_were_waiting_are_counted_and_typed_rows_are_kept():
    start = edited(START, SetOpinion("Habitat", FIRST, "Ranger", {"high": 10}, 10), typed(SECOND, (0, 1, 0))).document
    outcome = taken(filled(*TWO_ANSWERS), start)
    assert (numbers(outcome), numbers(outcome, SECOND)) == ([0.35, 0.1, 0.55], [0, 1, 0])
    assert "“Habitat” keeps its own numbers in 1 row" in outcome.told


def test_learning_counts_the_answers_once():
    data = engine.Dataset.from_cells({"Cover": ["low"] * 10, "Roads": ["yes"] * 10, "Habitat": ["high"] * 10})
    fit = engine.learn_parameters(taken(filled((70, 20, 10))).document, data, prior_count=0)
    assert numbers(fit) == [0.35, 0.1, 0.55]


def test_answered_rows_become_the_pins_of_weighted_causes():
    outcome = edited(taken(filled(*TWO_ANSWERS)).document, MakeWeighted("Habitat"))
    assert (numbers(outcome), outcome.losses) == ([0.7, 0.2, 0.1], ())


def test_once_all_is_answered_it_asks_the_same_of_a_further_expert():
    assert filled(document=taken(filled(*TWO_ANSWERS * 3)).document).max_row == 11


@pytest.mark.parametrize(
    ("row", "shares"),
    [
        ((0.7, 0.2, 0.1), (0.7, 0.2, 0.1)),
        (("70%", "20 %", "10%"), (0.7, 0.2, 0.1)),
        (("70,5", "19,5", " 10 "), (0.705, 0.195, 0.1)),
        (("0,7", "0,2", "0,1"), (0.7, 0.2, 0.1)),
        (("1 in 4", "1/4", 50), (0.25, 0.25, 0.5)),
        ((33, 33, 33), (1 / 3, 1 / 3, 1 / 3)),
        ((99.9, 0.1, "-"), (0.999, 0.001, 0)),
        ((70, 20, None), (0.7, 0.2, 0.1)),
        ((None, 100, None), (0, 1, 0)),
        ((0, 1, 0), (0, 1, 0)),
        ((1, 1, None), (0.01, 0.01, 0.98)),
    ],
)
def test_numbers_are_read_however_they_are_typed(row, shares):
    assert numbers(taken(filled(row))) == list(shares)


def test_a_lone_small_number_is_read_only_where_the_other_answers_show_its_unit():
    start = family_document({"Cover": LEVELS}, ("yes", "no"))
    assert numbers(taken(filled((30,), document=start), start)) == [0.3, 0.7]
    assert numbers(taken(filled((0.3,), (0.4, 0.6), document=start), start)) == [0.3, 0.7]
    with pytest.raises(engine.UserError, match=r"“0\.3” in D6 could mean 0\.3 or 30 of 100\. Fill in E6 too"):
        taken(filled((0.3,), (40, 60), document=start), start)


@pytest.mark.parametrize("seed", range(12))
def test_the_whole_network_comes_back_from_any_file_in_any_order(seed):
    random = Random(seed)
    words = ["=1+1", "Größe", 'a "b"', "x;y", "a,b", "雨", "two\nlines", "-5", "Total", " pad", "0.50", "<5"]
    parents = {name: random.sample(words, random.randint(2, 4)) for name in random.sample(words, 2)}
    start, nodes = family_document(parents, random.sample(words, 3)), random.choice([None, ("Habitat",)])
    shapes = {name: start.network.table(name).shape for name in nodes or start.nodes}
    draw = np.random.default_rng(seed).multinomial
    wanted = {name: draw(100, np.full(shape, 1 / shape[-1])) for name, shape in shapes.items()}
    rows = [row for cells in wanted.values() for row in cells.reshape(-1, cells.shape[-1]).tolist()]
    sheet = filled(*rows, document=start, nodes=nodes)
    formulas = [cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"]
    assert all(cell.value.startswith("=IF(COUNT(") for cell in formulas)
    cells = [[cell.value if cell.value is not None and cell not in formulas else "" for cell in row] for row in sheet]
    shuffled = [*cells[:5], *random.sample(cells[5:], len(rows)), [], ["", "Thank you"]]
    for content in (
        as_xlsx(sheet),
        as_ods(shuffled),
        as_csv(shuffled),
        as_csv(shuffled, ";", "cp1252"),
        as_csv(shuffled, "\t", "utf-16"),
    ):
        network = taken(content, start, "answers").document.network
        assert all(network.table(name) == pytest.approx(cells / 100) for name, cells in wanted.items())


def test_rows_and_columns_can_be_deleted_added_and_moved():
    rows = cells_of(filled(*TWO_ANSWERS))
    changed = [["", *row[:3], "note", row[5], row[3], row[4]] for row in (rows[4], rows[6])]
    outcome = taken(as_csv([["Your name: Ranger"], *changed]), file_name="answers.csv")
    assert numbers(outcome, SECOND) == [0.5, 0.3, 0.2]
    assert outcome.told.endswith("with 5 to go. No experience was given, so each answer counts as 10 cases.")


def test_each_copy_of_the_sheet_is_an_expert():
    sheet = filled((70, 20, 10))
    copy = sheet.parent.copy_worksheet(sheet)
    copy["D3"], copy["D6"], copy["F6"] = "Ranger", 10, 70
    sheet.parent.create_sheet("Empty")
    assert numbers(taken(sheet)) == [0.4, 0.2, 0.4]


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ((RenameNode("Habitat", "Quality"),), "Took “Habitat” to be “Quality”."),
        ((RenameNode("Cover", "Canopy"), RenameNode("Habitat", "Quality")), "Took “Cover” to be “Canopy”."),
        ((RenameState("Cover", "low", "sparse"),), "Took “low” of “Cover” to be “sparse”."),
        ((RenameNode("Habitat", "Quality"), RenameState("Quality", "low", "poor")), "to be “poor”."),
        ((MoveState("Habitat", "low", 2), MoveState("Cover", "low", 1)), "2 rows are now filled"),
        ((AddNodes((Variable("Fire", LEVELS),)), AddArc("Fire", "Habitat")), "stand for every state of “Fire”."),
    ],
)
def test_answers_land_as_if_they_had_come_before_the_network_changed(edits, words):
    sheet = filled(*TWO_ANSWERS)
    late, early = taken(sheet, edited(START, *edits).document), edited(taken(sheet).document, *edits).document
    assert words in late.told
    for name, node in early.nodes.items():
        assert late.document.network.table(name) == pytest.approx(early.network.table(name))
        assert late.document.node(name).annotations.prior_cases == pytest.approx(node.annotations.prior_cases)


def test_a_state_that_came_later_gets_nothing():
    assert numbers(taken(filled((70, 20, 10)), edited(START, AddState("Habitat", "ideal")).document)) == [
        0.7,
        0.2,
        0.1,
        0,
    ]


def test_a_deleted_nodes_answers_do_not_go_to_its_twin():
    start = habitat()
    with pytest.raises(engine.UserError, match="“Cover” is no longer in the network, so the answers that begin in D6"):
        taken(filled((70, 20, 10), document=start, nodes=("Cover",)), edited(start, Delete(("Cover",))).document)


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (Delete(("Roads",)), "“Habitat” has lost a parent, so the answers that begin in D6 and D7 fit nowhere"),
        (RemoveState("Roads", "no"), "“Roads” no longer has the state “no”, so the answers that begin in D7 fit"),
    ],
)
def test_answers_that_fit_no_more_are_named(edit, words):
    with pytest.raises(engine.UserError, match=words):
        taken(filled(*TWO_ANSWERS), edited(START, edit).document)


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"E7": "a few", "D6": -3}, "“-3” in D6 is not a number from 0 to 100.\n“a few” in E7 is not a number"),
        ({"F7": 40}, "The numbers in D7 to F7 add up to 120, and should add up to 100."),
        ({"E7": None, "F7": None}, "add up to 50,"),
        ({"D3": None}, "The expert's name is missing. Type it in D3."),
        ({"D4": "lots"}, "“lots” in D4 is not a number"),
        ({"D4": 0}, "With an experience of 0 in D4"),
        ({"F7": "=100-D7-E7"}, "The formula in F7 has no result"),
        ({"C7": None}, "Row 7 has answers, but its hidden code is gone"),
        ({"C7": "bb1AAAA"}, "Row 7 has answers, but its hidden code is gone"),
        ({"F5": None}, "Row 5 should have 3 headings"),
        ({"C5": None}, "is not a questionnaire"),
    ],
)
def test_what_cannot_be_read_is_named_by_cell(cells, words):
    sheet = filled(*TWO_ANSWERS)
    for cell, value in cells.items():
        sheet[cell] = value
    with pytest.raises(engine.UserError) as refusal:
        taken(sheet)
    assert words in str(refusal.value)


def test_a_question_that_is_answered_twice_must_be_answered_alike():
    sheet = filled(*TWO_ANSWERS)
    sheet["C7"] = sheet["C6"].value
    with pytest.raises(engine.UserError, match="D6 and D7 answer the same question differently"):
        taken(sheet)


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2", b"PK\x03\x04", b"%PDF", b"\0\1\2", None])
def test_another_file_or_an_empty_questionnaire_is_refused(content):
    with pytest.raises(engine.UserError):
        taken(questionnaire(START) if content is None else content)


def test_descriptions_stand_on_a_sheet_of_their_own():
    book = filled(document=edited(START, DescribeNode("Cover", "=Share of sky hidden")).document).parent
    assert [(cell.value, cell.data_type) for cell in book["Terms"][2]] == [
        ("Cover", "s"),
        ("=Share of sky hidden", "s"),
    ]


def test_nothing_to_ask_and_too_much_to_ask_are_refused():
    with pytest.raises(engine.UserError, match="nothing to ask"):
        questionnaire(edited(START, MakeWeighted("Habitat")).document, ["Habitat"])
    with pytest.raises(engine.UserError, match=f"the limit is {limits.ANSWERS:,}"):
        questionnaire(family_document({f"P{number}": LEVELS for number in range(9)}))


def test_answers_follow_the_question_in_sight_when_the_hidden_column_stays_behind():
    sheet = filled(*TWO_ANSWERS)
    for column in "ABDEF":
        one, other = sheet[f"{column}6"], sheet[f"{column}7"]
        one.value, other.value = other.value, one.value
    outcome = taken(sheet)
    assert (numbers(outcome), numbers(outcome, SECOND)) == ([0.7, 0.2, 0.1], [0.5, 0.3, 0.2])


def test_a_translated_question_is_known_by_its_code_and_a_hedge_is_a_number():
    sheet = filled(("about 70", "~20", "ca. 10"))
    sheet["B6"] = "Von 100 Standorten mit wenig Deckung…"
    assert numbers(taken(sheet)) == [0.7, 0.2, 0.1]


def test_a_typed_row_that_is_emptied_takes_the_answer():
    sheet = filled(TWO_ANSWERS[0])
    own = taken(sheet, edited(START, QuickFill("Habitat", "uniform")).document).document
    emptied = edited(own, EmptyRows("Habitat", CellRange(None, 0, 0, LEVELS))).document
    assert numbers(taken(sheet, emptied)) == [0.7, 0.2, 0.1]


def test_answers_pin_the_rows_that_weights_gave_and_pool_there_but_leave_a_typed_pin():
    sheet = filled(*TWO_ANSWERS)
    weighted = edited(START, MakeWeighted("Habitat"), typed(FIRST, (0.97, 0.02, 0.01))).document
    outcome = taken(sheet, weighted)
    assert (numbers(outcome), numbers(outcome, SECOND)) == ([0.97, 0.02, 0.01], [0.5, 0.3, 0.2])
    assert "keeps its own numbers in 1 row (Cover = low, Roads = yes)" in outcome.message
    assert "The opinions of 1 expert stand behind 1 of its 6 rows." in report(outcome.document)

    outcome = taken(sheet, edited(outcome.document, Unpin("Habitat", (FIRST,))).document)
    assert numbers(outcome) == [0.7, 0.2, 0.1]
    outcome = taken(filled((50, "rest", 30), name="Forester", experience="about 10"), outcome.document)
    assert numbers(outcome) == [0.6, 0.2, 0.2]


def test_the_report_credits_no_expert_whose_numbers_were_typed_over():
    answered = taken(filled(TWO_ANSWERS[0])).document
    assert "expert" not in report(edited(answered, typed(FIRST, (0.1, 0.1, 0.8))).document)
