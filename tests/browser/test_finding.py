"""Find looks through all that is written about the nodes."""

from dataclasses import replace

from playwright.sync_api import expect

import engine
from engine.model.node import Node


def node(name, *states, **fields):
    return replace(Node.unfilled([engine.Variable(name, states or ("yes", "no"))]), **fields)


def test_names_come_first_and_each_other_result_says_why(editor, tmp_path):
    nodes = [
        node("Fare", description=f"{'What the ticket cost. ' * 30}It is dearer to Asia than elsewhere."),
        node("Region", "Europe", "East Asia"),
        node("World travel", identifier="VisitAsia"),
        node("Born in Asia"),
        node("Asia"),
        node("Fièvre"),
    ]
    engine.write_network(engine.Document(nodes), tmp_path / "trip.beliefboard.json")
    editor.open_file(tmp_path / "trip.beliefboard.json")
    expect(editor.nodes).to_have_count(6)
    editor.press("Find")
    box, results = editor.page.get_by_label("Find a node"), editor.page.get_by_role("menuitem")
    box.fill("asia")
    expect(results.locator("span")).to_have_text(["Asia", "Born in Asia", "World travel", "Region", "Fare"])
    expect(results.locator("small")).to_contain_text(["identifier: VisitAsia", "state: East Asia", "dearer to Asia"])
    for text, found in [("fievre", "Fièvre"), ("travel world", "World travel"), ("VisitAsia", "World travel")]:
        box.fill(text)
        expect(results.locator("span")).to_have_text([found])
    box.press("Enter")
    expect(editor.cell("Name")).to_have_value("World travel")

    editor.page.keyboard.type("adearer")  # a slip must not draw an arc to a node that only mentions the word
    expect(results).to_have_count(0)
