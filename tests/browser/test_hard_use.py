"""A long run of random gestures ends with exactly the document that they describe."""

from contextlib import suppress
from itertools import product
from random import Random

from playwright.sync_api import expect

import engine
from engine.editing.edit import apply
from engine.editing.finding_edits import ToggleRuledOut, ToggleState
from engine.editing.graph_edits import AddArc, AddNode, Delete, MoveNodes, RenameNode
from engine.editing.history import History
from engine.editing.table_edits import SetCell
from engine.model.diagram import Diagram
from engine.model.node import Node
from tests.browser.editor import Editor
from tests.browser.server import Server

# Nodes sit on a grid, so that none hides another. Two in the corners never move, and keep the view steady.
SLOTS = list(product((0, 270, 540), (0, 125, 250)))
ANCHORS = {"top": SLOTS[0], "bottom": SLOTS[-1]}
START = engine.Document([Node.unfilled([engine.Variable(n, ("yes", "no"))]) for n in ANCHORS], diagram=Diagram(ANCHORS))


class User:
    """Makes each gesture without waiting for the last to be answered, and notes what it should do."""

    def __init__(self, editor, random):
        self.editor, self.random, self.history = editor, random, History(START)
        self.mouse, self.keys, self.name_count = editor.page.mouse, editor.page.keyboard, 0

    @property
    def nodes(self):
        return self.history.present.nodes

    def look(self):
        """After a new session, which starts a new history."""
        expect(self.editor.nodes).to_have_count(len(self.nodes))
        box = self.editor.settle().box("top")
        self.origin = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        self.history = History(self.history.present)

    def expect(self, edit):
        with suppress(engine.UserError):
            self.history = self.history.after(apply(self.history.present, edit).document)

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
        self.name_count += 1
        self.keys.insert_text(f"n{self.name_count}")
        self.keys.press("Enter")
        self.expect(RenameNode(old, f"n{self.name_count}"))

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

    def type_number(self):
        node, text = self.any_node(), f"{self.random.randrange(1, 100)}%"
        self.editor.settle().type_column(node.name, text)
        self.expect(SetCell(node.name, dict.fromkeys(node.parents, "yes"), "yes", text))

    def undo(self):
        is_undo = self.random.random() < 0.7
        self.keys.press("Control+Z" if is_undo else "Control+Y")
        self.history = self.history.undone() if is_undo else self.history.redone()
        self.editor.settle()  # the user must see where things went before pointing at them


def test_two_thousand_gestures_with_reloads_a_second_tab_and_a_killed_server(new_context, tmp_path):
    engine.write_network(START, tmp_path / "start.json")
    random = Random(0)
    with Server(tmp_path / "log", tmp_path / "start.json") as server:
        context = new_context()
        editor = Editor(context.new_page()).visit(server.url)
        user = User(editor, random)
        user.look()
        weights = {
            "observe": 60,
            "add": 7,
            "rename": 3,
            "connect": 10,
            "move": 8,
            "delete": 5,
            "type_number": 2,
            "undo": 5,
        }
        for count, gesture in enumerate(random.choices(list(weights), list(weights.values()), k=2000), 1):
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
                server.start()
                expect(editor.page.get_by_role("dialog")).to_have_count(0, timeout=90_000)
                user.observe()
                user.look()
            elif count % 250 == 0:
                assert editor.document() == user.history.present, count
        assert editor.document() == user.history.present
    assert "Traceback" not in server.log.read_text()
