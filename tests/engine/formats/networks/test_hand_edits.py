"""Slips that people make in a text editor. Each gives the clean file's network, or words that name the slip."""

import re

import numpy as np
import pytest

import engine
from engine import UserError
from engine.editing.table_edits import SettleDrafts
from engine.formats.native import saved_file
from engine.formats.networks.files import EXPORTS, dump_network
from engine.model.losses import worded
from tests.engine.editing.helpers import edited
from tests.engine.formats.networks import pond

ALGAE = "Algae growth"
unless_hugin = pytest.mark.parametrize("suffix", [suffix for suffix in pond.SUFFIXES if suffix != ".net"])


def netica(a, b="states = (y, n); parents = (A); probs = ((.1, .9), (.8, .2));"):
    return pond.load(f"bnet T {{ node A {{ {a} }};\nnode B {{ {b} }}; }};", ".dne")


def with_a_stray_comma(text):
    """Before, after and inside each list."""
    marks = r",|(?<![\w\]=] )[()]|(?<== )\(|(?<=[\]=] )\{|(?<=[\w\"] )\}|(?<=y )\(|(?<=\w )\)|(?<=\d)[; ]|\|"
    marks += r"|<(?:parents|probabilities|TABLE)>|</(?:parents|probabilities|TABLE)>|(?<=Season) (?=Pump)"
    for mark in re.finditer(marks, text):
        at = mark.start() if mark[0][:2] in (")", "}", ";", "</") else mark.end()
        yield f"{text[:at]},{text[at:]}"


@pytest.mark.parametrize(("suffix", "spring"), [*((one, "spring") for one in pond.SUFFIXES), (".bif", "late spring")])
def test_a_stray_comma_in_any_list_changes_nothing(suffix, spring):
    text = re.sub(r"<!DOCTYPE.*?]>", "", pond.text(suffix), flags=re.DOTALL)
    text = re.sub(r"\[ (\d) \]", r"[\1]", text).replace("50% of", "half of")
    text = text.replace("spring", spring)
    clean, variants = pond.load(text, suffix), list(with_a_stray_comma(text))
    assert len(variants) > 20
    for variant in variants:
        document = pond.load(variant, suffix)
        assert (document.network, document.notes) == (clean.network, ()), variant


@pytest.mark.parametrize("gaps", ["({},{},)", "(,{},{})", "({},,{})", "(,{},,{},,)"])
@pytest.mark.parametrize(
    "fields",
    [
        "states = {names}; probs = (.3, .7);",
        "states = {names};",
        "states = {names}; functable = (b);",
        "statetitles = {titles}; probs = (.3, .7);",
        "states = (a, b); statetitles = {titles}; statecomments = {titles}; probs = {numbers};",
        "states = {names}; statetitles = {titles}; levels = {numbers}; probs = {numbers}; evidence = b;",
    ],
)
def test_netica_lists_with_gaps_are_settled_by_the_rest_of_the_file(gaps, fields):
    def opened(form):
        lists = {"names": "ab", "titles": ('"Low"', '"High"'), "numbers": (0.3, 0.7)}
        return netica(fields.format(**{key: form.format(*items) for key, items in lists.items()}))

    assert (opened(gaps), opened(gaps).notes) == (opened("({},{})"), opened("({},{})").notes)


def test_a_node_and_its_parent_may_both_have_a_stray_comma():
    document = netica("states = (a, b,); probs = (.3, .7);", "states = (y, n,); parents = (A,); probs = (1,0,0,1);")
    assert (document.network.table("B").tolist(), document.notes) == ([[1, 0], [0, 1]], ())


@pytest.mark.parametrize("probs", ["(.2, .3, .5)", "(.2, .3)"])
def test_a_state_without_a_name_stays_if_the_tables_count_it(probs):
    document = netica(f"states = (a, , c,); probs = {probs};", "states = (y, n); parents = (A); functable = (y,y,n);")
    assert document.network.states("A") == ("a", "State 2", "c")
    assert document.notes == ("The file gives a state of “A” no name, so it is called “State 2”.",)


@pytest.mark.parametrize(
    ("suffix", "old", "new"), [(".net", '"off"', '""'), (".xdsl", 'id="off"', ""), (".xml", ">off<", "><")]
)
def test_no_state_is_named_in_silence(suffix, old, new):
    assert "“Pump” no name, so it is called “State 2”" in pond.opened(suffix, (old, new)).notes[0]


def test_a_gap_that_nothing_settles_is_named():
    document = netica("states = (a, b,);", "states = (y, n); probs = (.5, .5);")
    assert document.network.states("A") == ("a", "b")
    assert "comma with no name beside it" in document.notes[0]


@pytest.mark.parametrize("probs", ["(, .3, .2)", "(.3, , .2)"])
def test_a_gap_among_numbers_is_not_taken_for_an_omitted_last_one(probs):
    document = netica(f"states = (a, b, c); probs = {probs};", "states = (y); probs = (1);")
    assert document.node("A").annotations.never_filled
    assert "comma with no number" in document.notes[0]


@pytest.mark.parametrize(
    ("suffix", "old", "new", "told"),
    [
        (".dne", "(on, off);", "(on, off, broken);", "“Pump” has no numbers for its last state"),
        (".dne", "(on, off);", '(on, off); statetitles = ("A", "B", "C");', "“Pump” has 3 titles for 2 states"),
        (".dne", "(on, off);", '(on, off); statetitles = ("B");', "“Pump” has 1 title for 2 states"),
        (".dne", "(on, off);", '(on, off); statetitles = ("A", "A");', "repeated titles of the states"),
        (".dne", "(on, off);", "(on, off); numstates = 3;", "“Pump” has “numstates = 3” but 2 states"),
        (".dne", "(on, off);", "(on, off); evidance = on;", "“evidance”.*“evidence”"),
        (".dne", "parents = (Season", "parent = (Season", "“parent”.*“parents”"),
        (".dne", "probs = (0.75, 0.25)", "functable = (of)", "“Pump” has the outcome “of”"),
        (".net", "label =", "lable =", "“lable”.*“label”"),
        (".net", "data = (0.75", "date = (0.75", "“date”.*“data”"),
        (".net", "| Season Pump", "| Pump Season", "brackets.*another order"),
        (".xdsl", "<parents>Season Pump</parents>", "<parent>Season Pump</parent>", "“parent”.*“parents”"),
        (".xdsl", '<node id="Algae">', '<node id="Alga">', "“Alga”, but declares no such node"),
        (".xml", "<GIVEN>Pump</GIVEN>", "<GIVN>Pump</GIVN>", "“givn”.*“given”"),
        (".xml", "<OUTCOME>off</OUTCOME>", "<OUTCOMES>off</OUTCOMES>", "“outcomes”.*“outcome”"),
        (".bif", "property position = (200", "property observed of; property position = (200", "finding.*“Pump”"),
    ],
)
def test_a_slip_is_named(suffix, old, new, told):
    assert re.search(told, " ".join(pond.opened(suffix, (old, new)).notes))


def test_netica_brackets_show_that_the_parents_were_swapped():
    text = dump_network(pond.opened(".dne"), "n.dne").content.decode().replace("(Season, Pump)", "(Pump, Season)")
    assert "another order" in pond.load(text, ".dne").notes[0]


@pytest.mark.parametrize(
    ("suffix", "old", "new", "told"),
    [
        (".dne", "(0.75, 0.25);", "(0.75, 0.25);\nprobs = (.5, .5);", "line 23: “probs” is given twice"),
        (".net", "(0.75 0.25);", "(0.75 0.25); data = (.5 .5);", "line 30: “data” is given twice"),
        (".bif", "0.75, 0.25;", "0.75, 0.25; table .5, .5;", "line 21: “table” is given twice"),
        (".bif", "{ on, off };", "{ on, off }; type discrete [2] { off, on };", "line 9: “type” is given twice"),
        (".xdsl", "0.25</probabilities>", "0.25</probabilities><probabilities/>", "line 13: “probabilities” is given"),
        (".xdsl", "Season Pump<", "Season</parents><parents>Pump<", "line 18: “parents” is given twice"),
        (".xml", "0.25</TABLE>", "0.25</TABLE><TABLE>.5 .5</TABLE>", "“table” is given twice"),
        (".dne", "(0.75, 0.25);", "(0.75, 0.25); node X { states = (a); };", "line 22: “node X” lies inside"),
        (".net", "(200 160);", '(200 160); node X { states = ("a"); }', "line 15: “node X” lies inside"),
        (".bif", "(200, 40);", "(200, 40); variable X { type discrete [1] {a}; }", "“variable X” lies inside"),
        (".dsc", "(200, 40);", "(200, 40); node X { type: discrete [1] = {a}; }", "“node X” lies inside"),
        (".xdsl", "</nodes>", '</nodes><cpt id="X"/>', "line 21: this <cpt> must lie directly inside <nodes>"),
        (".xdsl", "</cpt>", '<cpt id="X"/></cpt>', "line 9: this <cpt> must lie"),
        (".xml", "</NETWORK>", "</NETWORK><VARIABLE/>", "this <variable> must lie directly inside <network>"),
        (".bif", "probability ( Algae", "/* to do\nprobability ( Algae", "line 23: a comment .* never closed"),
        (".net", '"on" "off"', "“switched on” “off”", "line 14: .*curly"),
        (".dsc", '"on", "off"', "“on”, “off”", "line 7: .*curly"),
        (".xdsl", 'name="Pond"', 'name="R&D"', "line 23: .*&amp;.*&lt;"),
        (".xdsl", "Algae growth", "R&D; more", "line 27: .*&amp;"),
        (".xml", ">on<", "><5<", "line 15: .*&amp;.*&lt;"),
        (".xdsl", "</parents>", "</parent>", "line 18: a closing tag does not match"),
    ],
)
def test_a_slip_that_leaves_the_meaning_open_is_refused_with_its_line(suffix, old, new, told):
    with pytest.raises(UserError, match=told):
        pond.opened(suffix, (old, new))


@unless_hugin
def test_a_row_that_misses_one_is_a_draft_and_counts_scaled(suffix):
    document = pond.opened(suffix, ("0.55", "0.6"))
    marks = document.node(ALGAE).annotations
    assert (marks.has("unfilled"), marks.draft_rows, marks.drafts[0, 1].tolist()) == (False, [1], [0.45, 0.6])
    assert engine.ask(document, {"Season": "spring", "Pump": "off"})[ALGAE] == pytest.approx([3 / 7, 4 / 7])
    assert document.notes == (
        f"In “{ALGAE}”, the row for Season = spring, Pump = off sums to 1.05, not 1. "
        "Beliefs use it scaled to 1: 0.429, 0.571. It is marked as a draft for you to correct.",
    )
    settled = edited(document, SettleDrafts(ALGAE, "normalise")).document
    np.testing.assert_allclose(settled.network.table(ALGAE), document.network.table(ALGAE))
    assert settled.node(ALGAE).annotations.is_blank


@unless_hugin
def test_percentages_are_read_as_such(suffix):
    document = pond.opened(suffix, ("0.45", "45"), ("0.55", "55"))
    np.testing.assert_allclose(document.network.table(ALGAE), pond.ALGAE)
    assert document.node(ALGAE).annotations.is_blank
    assert document.notes == (f"Some rows of “{ALGAE}” sum to 100, and were scaled to sum to 1.",)


@pytest.mark.parametrize(("row", "draft"), [((45, 60), [0.45, 0.6]), ((3, 1), [0.3, 0.1])])
def test_a_draft_of_numbers_above_one_can_be_saved(row, draft):
    document = pond.opened(".bif", ("0.45, 0.55", f"{row[0]}, {row[1]}"))
    assert document.node(ALGAE).annotations.drafts[0, 1] == pytest.approx(draft)
    assert document.network.table(ALGAE)[0, 1] == pytest.approx(np.divide(row, sum(row)))
    assert saved_file.read(saved_file.write(document).decode()) == document


def test_each_kind_of_wrong_row_says_which_numbers_count():
    document = pond.opened(".bif", ("0.55", "0.6"), ("0.6, 0.4", "0.6, 0.6"), ("0.9, 0.1", "0, 0"))
    assert document.node(ALGAE).annotations.unfilled.ravel().tolist() == [False, False, False, True, False, False]
    assert re.search("sums to 0, not 1.*equal chances.*0.429, 0.571.*1 other row", " ".join(document.notes))


@pytest.mark.parametrize("suffix", EXPORTS)
def test_an_export_says_which_numbers_it_wrote_for_a_draft(suffix):
    document = pond.opened(".dne", ("0.55", "0.6"))
    content, losses = dump_network(document, f"n{suffix}")
    assert worded(losses)[0] == (
        f"For the draft rows of “{ALGAE}”, the file has the numbers that beliefs use: "
        "0.429, 0.571 for Season = spring, Pump = off."
    )
    assert b"0.428571428" in content
    assert pond.load(content.decode(), suffix) == document
