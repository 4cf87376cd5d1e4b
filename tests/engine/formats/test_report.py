import html
import re
from dataclasses import replace

import numpy as np
import pytest

from engine import Document, Network
from engine.editing.graph_edits import DescribeNetwork, DescribeNode, RenameNode
from engine.editing.noisy_edits import MakeNoisy, SetNoisyCell
from engine.editing.state_edits import RenameState
from engine.formats.report import PARTS, PICTURE, report
from engine.formats.report.checks import DataCheck
from engine.model.domains import Ranges, States
from engine.model.node import Node
from engine.model.scenarios import Scenario
from tests import oracles
from tests.engine.analysis.questions import chest_clinic, generated_documents
from tests.engine.editing.helpers import edited
from tests.oracles import collider


def lines(page):
    """Each heading, paragraph and row, with | between cells."""
    text = (
        re.sub("</(p|h.|tr|li|caption)>", "\n", page.partition("<main>")[2]).replace("</td>", "|").replace("</th>", "|")
    )
    return [html.unescape(line).strip("|") for line in re.sub("<.*?>", "", text).split("\n") if line]


CLINIC = Document(
    chest_clinic(),
    findings={"X-ray": "abnormal"},
    targets=["Lung cancer"],
    scenarios={
        "Smoker": Scenario({"Smoker": "yes"}),
        "Clash": Scenario({"Lung cancer": "present", "TB or cancer": "false"}),
    },
)


def test_it_has_the_targets_the_scenarios_and_the_sensitivity():
    found = lines(report(CLINIC))
    assert "present|5.5%|48.9%" in found
    assert "No findings|Smoker|Clash|Now" in found
    assert "present|5.5%|10.0%|impossible|48.9%" in found
    assert "Chance of the findings|100%|50.0%|0%|11.0%" in found
    assert any(line.startswith("Lung cancer = present and TB or cancer = false are impossible") for line in found)
    assert any(re.fullmatch(r"Smoker\|0\.\d{4}\|[\d.]+%\|14\.2%\|64\.6%", line) for line in found)


@pytest.mark.parametrize(
    ("part", "words"),
    {
        "drawing": PICTURE,
        "results": "probability of the findings",
        "scenarios": "Clash",
        "sensitivity": "Mutual info",
        "checks": "Unfilled rows",
        "nodes": "Definition:",
        "tables": "P(Lung cancer | Smoker)",
    }.items(),
)
def test_each_part_can_be_left_out_or_had_alone(part, words):
    assert words in report(CLINIC, [part])
    assert words not in report(CLINIC, set(PARTS) - {part})


def test_a_node_has_its_states_meanings_and_source():
    document = Document(collider())
    counted = States(("yes", "no"), descriptions=("Seen twice", ""), numbers=(2.5, 0))
    cut = Ranges(("yes", "no"), cuts=(5,), low=0, unit="m")
    document = document.with_changed(
        replace(document.node("A"), domain=counted, source_note="Survey of 2019"),
        replace(document.node("B"), domain=cut),
    )
    found = lines(report(document))
    assert {"Source: Survey of 2019", "yes|2.5|Seen twice|20.0%", "no|numbers from 5 m|30.0%"} <= set(found)
    assert "Definition: A table of 4 rows, given A and B." in found


def test_the_checks_name_what_is_wrong():
    network = oracles.binary_network(A=([], 0.2), B=([], 0.7), C=(["A", "B"], 0.9, 0.1, 0.3, 0.6))
    document = Document(network).with_changed(Node.unfilled(network.factor("A").variables))
    check = DataCheck("", "C", "sites.csv", ("Right in 9 of 10.",), ("yes", "no"), [[4, 1], [0, 5]])
    found = lines(report(document, ["checks"], [check]))
    assert {"Predicting C, in “sites.csv”", "Right in 9 of 10.", "yes|4|1", "A|1 of 1"} <= set(found)
    assert any(line.startswith("In 2 of 2 arcs") for line in found)
    assert "Every row of every table is filled." in lines(report(Document(collider())))


def test_huge_tables_are_cut_short_and_it_says_so():
    roots = {f"R{at}": (["a", "b"], [], [0.5, 0.5]) for at in range(12)}
    children = {f"C{at}": (["a", "b"], list(roots), np.full((2,) * 13, 0.5)) for at in range(30)}
    found = lines(report(Document(Network.from_tables(roots | children)), ["tables"]))
    assert found.count("These are the first 1,000 of 4,096 rows.") == 30
    assert any(line.startswith("30 tables have over 2,000 numbers") for line in found)


def test_a_table_too_wide_for_the_page_is_continued_below():
    states = [f"s{at}" for at in range(10)]
    network = Network.from_tables({"A": (["a"], [], [1]), "B": (states, ["A"], [np.arange(10) / 45])})
    found = lines(report(Document(network), ["tables"]))
    assert found[-3:] == ["P(B | A), continued", "A|s8|s9", "a|0.1778|0.20"]


def test_any_document_gives_well_formed_tables():
    for document in (Document(), *generated_documents(25)):
        page = report(replace(document, targets=document.network.names, scenarios={"Mine": document.standing}))
        for table in re.findall("<table.*?</table>", page, re.S):
            rows = [row for row in re.findall("<tr>.*?</tr>", table, re.S) if "colspan" not in row]
            assert len({len(re.findall("<t[hd]", row)) for row in rows}) == 1
        assert not re.search(r"\b(nan|inf)\b", page)


def test_the_report_keeps_text_as_text():
    nasty = f"<script>x</script>{PICTURE}"
    edits = (
        RenameState("A", "yes", nasty),
        DescribeNode("B", nasty),
        RenameNode("C", nasty),
        DescribeNetwork(nasty, nasty),
    )
    document = edited(collider(), *edits).document
    document = document.with_changed(
        replace(document.node("B"), source_note=nasty), targets=[nasty], scenarios={nasty: Scenario({"A": nasty})}
    )
    page = report(document, checks=[DataCheck("", nasty, nasty, (nasty,), (nasty,), [[1]])])
    assert ("<script>" in page, page.count(PICTURE)) == (False, 1)
    assert "35.4%" in page


def test_the_report_gives_the_numbers_behind_a_noisy_table():
    typed = SetNoisyCell("C", ("A", "yes"), "yes", "0.8125"), SetNoisyCell("C", None, "yes", "0.0625")
    page = report(edited(collider(), MakeNoisy("C"), *typed).document)
    assert "A = yes</td><td" in page.partition("Each cause acting alone")[2].partition("0.8125")[0]
    assert "0.0625" in page.partition("Leak (anything else)")[2][:60]
