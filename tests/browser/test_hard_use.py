"""A long run of random gestures and typing ends with exactly the document that they describe."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest
from playwright.sync_api import expect

import engine
from engine.editing.edit import apply
from engine.editing.finding_edits import ToggleRuledOut, ToggleState
from engine.editing.graph_edits import AddArc, AddNode, Delete, DescribeNode, MoveNodes, RenameNode
from engine.editing.history import History
from engine.editing.state_edits import RenameState
from engine.editing.table_edits import SetCell
from engine.formats.native import saved_file
from engine.model.diagram import Diagram
from engine.model.node import Node
from tests.browser.editor import Editor
from tests.browser.server import Server
from tests.browser.slow_line import SlowLine

# Nodes sit on a grid, so that none hides another. Two in the corners never move, and keep the view steady.
SLOTS = list(product((0, 270, 540), (0, 125, 250)))
ANCHORS = {"top": SLOTS[0], "bottom": SLOTS[-1]}
START = engine.Document([Node.unfilled([engine.Variable(n, ("yes", "no"))]) for n in ANCHORS], diagram=Diagram(ANCHORS))
SHORTCUTS = "nptslafr/+"  # typed text is made of these, so that a letter which misses its field does harm
WEIGHTS = {
    "observe": 20,
    "add": 7,
    "rename": 3,
    "connect": 10,
    "move": 8,
    "delete": 5,
    "fill_in": 3,
    "undo": 5,
}


class User:
    """Makes each gesture without waiting for the last to be answered, and notes what it should do."""

    def __init__(self, editor, line, random):
        self.editor, self.line, self.random, self.history = editor, line, random, History(START)
        self.is_typing = False  # a field holds text that the next click will enter
        self.mouse, self.keys, self.name_count = editor.page.mouse, editor.page.keyboard, 0

    @property
    def nodes(self):
        return self.history.present.nodes

    def look(self):
        """After a new session, which may frame the network afresh."""
        expect(self.editor.nodes).to_have_count(len(self.nodes))
        box = self.editor.settle().box("top")
        assert self.editor.box("bottom")["x"] - box["x"] == pytest.approx(SLOTS[-1][0]), "the view must not be zoomed"
        self.origin = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def expect(self, edit):
        self.is_typing = False
        with suppress(engine.UserError):
            self.history = self.history.after(apply(self.history.present, edit).document)

    def check(self):
        assert saved_file.write(self.editor.document()) == saved_file.write(self.history.present)
        self.is_typing = False

    def point(self, position, dx=-60, dy=-28):
        """By default, on the name of a node there."""
        return self.origin[0] + position[0] + dx, self.origin[1] + position[1] + dy

    def place(self, node):
        return self.history.present.diagram.positions[node.name]

    def any_node(self):
        return self.nodes[self.random.choice(list(self.nodes))]

    def loose_node(self):
        return self.random.choice([node for node in self.nodes.values() if node.name not in ANCHORS] or [None])

    def free_slot(self):
        taken = self.history.present.diagram.positions.values()
        return self.random.choice(
            [slot for slot in SLOTS if all(abs(slot[0] - x) + abs(slot[1] - y) > 9 for x, y in taken)] or [None]
        )

    def observe(self):
        node, place, rules_out = self.any_node(), self.random.randrange(2), self.random.random() < 0.2
        if rules_out:
            self.keys.down("Shift")
        self.mouse.click(*self.point(self.place(node), 0, 2 + 23 * place))
        if rules_out:
            self.keys.up("Shift")
        self.expect((ToggleRuledOut if rules_out else ToggleState)(node.name, node.variable.states[place]))

    def add(self):
        if slot := self.free_slot():
            self.mouse.dblclick(*self.point(slot, 0, 0))
            name = self.editor.page.get_by_label("Node name").input_value()
            self.expect(AddNode(name, slot))
            self.type_name(name)

    def rename(self):
        if node := self.loose_node():
            self.mouse.dblclick(*self.point(self.place(node)))
            self.type_name(node.name)

    def type_name(self, old):
        name = self.new_name()
        self.keys.insert_text(name)
        self.expect(RenameNode(old, name))
        if self.random.random() < 0.2:
            self.type_in_panel(name)  # straight from the name box
        else:
            self.keys.press("Enter")

    def new_name(self):
        self.name_count += 1
        return f"{self.random.choice(SHORTCUTS)}{self.name_count}"

    def connect(self):
        parent, child = self.any_node(), self.any_node()
        if parent is not child:
            self.editor.drag(self.point(self.place(parent), 108, 0), self.point(self.place(child)), steps=1)
            self.expect(AddArc(parent.name, child.name))

    def move(self):
        if (node := self.loose_node()) and (slot := self.free_slot()):
            self.editor.drag(self.point(self.place(node)), self.point(slot), steps=1)
            self.expect(MoveNodes({node.name: slot}))

    def delete(self):
        if node := self.loose_node():
            self.mouse.click(*self.point(self.place(node)))
            self.keys.press("Delete")
            self.expect(Delete((node.name,)))

    def fill_in(self):
        node = self.any_node()
        self.mouse.click(*self.point(self.place(node)))
        if node.name not in ANCHORS and self.random.random() < 0.5:
            name = self.new_name()
            self.type_in("Name", name, RenameNode(node.name, name), click_count=3)
            self.type_in_panel(name)
        else:
            self.type_in_panel(node.name)

    def type_in_panel(self, name):
        """In one or two of the node's fields. Half the time, no reply comes until the typing is over."""
        is_held = self.random.random() < 0.5
        if is_held:
            self.line.hold()
        typists = {"Table": self.type_number, "States": self.type_state, "Notes": self.type_notes}
        for tab in self.random.sample(list(typists), self.random.choice((1, 2))):
            self.editor.inspector.get_by_role("tab", name=tab).click()
            typists[tab](self.nodes[name])
        if is_held:
            self.line.release()

    def type_number(self, node):
        table = self.history.present.network.factor(node.name)
        given = dict(zip(node.parents, table.row_states(self.random.randrange(min(8, len(table.rows)))), strict=True))
        state, text = self.random.choice(node.variable.states), f"{self.random.randrange(1, 100)}/100"
        where = ", ".join(f"{parent} = {value}" for parent, value in given.items())
        self.type_in(f"{state} given {where}" if given else state, text, SetCell(node.name, given, state, text))

    def type_state(self, node):
        place, name = self.random.randrange(2), self.new_name()
        self.type_in(f"State {place + 1}", name, RenameState(node.name, node.variable.states[place], name))

    def type_notes(self, node):
        text = "".join(self.random.choices(SHORTCUTS, k=3))
        self.type_in("Node description", text, DescribeNode(node.name, node.description + text), node.description)

    def type_in(self, label, text, edit, kept="", click_count=1):
        """With a slip that Backspace takes back. The text is left for the next click to enter."""
        field = self.editor.cell(label)
        field.click(click_count=click_count)
        self.keys.type(f"{text}n")
        self.keys.press("Backspace")
        assert field.evaluate("field => [field === document.activeElement, field.value]") == [True, kept + text]
        self.expect(edit)
        self.is_typing = True

    def undo(self):
        is_undo = self.random.random() < 0.7
        if self.is_typing:
            self.editor.press("Undo")  # Ctrl+Z would undo only the last letters
        else:
            self.keys.press("Control+Z" if is_undo else "Control+Y")
        self.history = self.history.undone() if is_undo or self.is_typing else self.history.redone()
        self.is_typing = False
        self.editor.settle()  # the user must see where things went before pointing at them


def test_two_thousand_gestures_with_slow_replies_reloads_a_second_tab_and_a_killed_server(new_context, tmp_path):
    engine.write_network(START, tmp_path / "start.json")
    random = Random(0)
    with Server(tmp_path / "log", tmp_path / "start.json") as server:
        # Room for a wide table beside the nodes, and for bent arcs around them.
        context = new_context(viewport={"width": 1500, "height": 775})
        page = context.new_page()
        line, editor = SlowLine(page), Editor(page)
        user = User(editor.visit(server.url), line, random)
        user.look()
        for count, gesture in enumerate(random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=2000), 1):
            if count % 50 == 0:
                line.delay(*([0] if count % 200 else [random.randrange(150) for _ in range(7)]))
            getattr(user, gesture)()
            if count % 450 == 0:
                user.observe()  # an edit, not an undo, is what the reload interrupts
                editor.reload()
                user.look()
            elif count == 700:
                second = Editor(context.new_page()).visit(server.url)
                second.file_menu("New network")
                second.add_node("Elsewhere", 300, 300)
                second.settle().page.close()
            elif count == 1200:
                user.observe()
                server.kill()
                expect(page.locator(".bb-offline")).to_be_visible()
                server.start()
                expect(page.locator(".bb-offline")).to_have_count(0, timeout=90_000)
                user.observe()
                user.look()
            elif count % 250 == 0:
                user.check()
        user.check()
    assert "Traceback" not in server.log.read_text()
