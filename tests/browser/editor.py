"""Works the Network page with the mouse and keyboard, as a person would."""

import json

from playwright.sync_api import expect

from engine.formats.native import saved_file


def _attribute(name, value):
    return f"[data-{name}={json.dumps(value, ensure_ascii=False)}]"


class Editor:
    def __init__(self, page):
        self.page = page
        self.nodes = page.locator("[data-node]")
        self.arcs = page.locator("[data-arc]")
        self.selected = page.locator("[data-node][data-selected]")
        self.canvas = page.locator(".bb-canvas")
        self.inspector = page.locator(".bb-inspector")
        self.side = page.locator(".bb-side")
        self.drawer = page.locator(".bb-drawer")
        self.messages = page.locator(".bb-messages")
        self.findings = page.locator(".bb-findings")

    def visit(self, url="/"):
        self.page.goto(url)
        return self.settle()

    def reload(self):
        self.page.reload()
        return self.settle()

    def settle(self):
        """Wait until every gesture is answered and saved."""
        expect(self.page.locator("[data-saved=saved]")).to_be_attached(timeout=60_000)
        return self

    def go_to(self, title):
        self.page.get_by_role("link", name=title, exact=True).click()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def choose(self, name):
        named = {"name": name, "exact": True}
        self.page.get_by_role("menuitem", **named).or_(self.page.get_by_role("menuitemcheckbox", **named)).first.click()

    def menu(self, button, name):
        self.press(button)
        self.choose(name)

    def file_menu(self, name):
        self.menu("File", name)

    def open_file(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.file_menu("Open…")
        chooser.value.set_files(path)

    def document(self):
        """What File ▸ Save gives."""
        with self.page.expect_download() as download:
            self.file_menu("Save to a file")
        return saved_file.read(download.value.path().read_text(encoding="utf-8"))

    def node(self, name):
        return self.page.locator(_attribute("node", name))

    def state(self, name, state):
        return self.node(name).locator(_attribute("state", state))

    def expect_belief(self, name, state, text):
        expect(self.state(name, state).locator(".bb-percent")).to_have_text(text)

    def box(self, name):
        """Measuring takes two steps, and gives nothing when the node is drawn anew between them."""
        outline = self.node(name).locator(".bb-box")
        return outline.bounding_box() or outline.bounding_box()

    def title_point(self, name):
        box = self.box(name)
        return box["x"] + box["width"] * 0.3, box["y"] + box["width"] * 0.07

    def select(self, name, tab=None):
        self.page.mouse.click(*self.title_point(name))
        expect(self.inspector.get_by_label("Name", exact=True)).to_have_value(name)
        expect(self.inspector.locator("[aria-busy]")).to_have_count(0)
        if tab:
            self.inspector.get_by_role("tab", name=tab).click()

    def add_node(self, name, x, y):
        self.page.mouse.dblclick(x, y)
        self.page.keyboard.type(name)
        self.page.keyboard.press("Enter")

    def drag(self, start, end, steps=3):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=steps)
        self.page.mouse.up()

    def handle_point(self, name):
        box = self.box(name)
        return box["x"] + box["width"], box["y"] + box["height"] / 2

    def add_arc(self, parent, child):
        self.drag(self.handle_point(parent), self.title_point(child))

    def arc_point(self, parent, child):
        key = json.dumps([parent, child], separators=(",", ":"))
        box = self.page.locator(f"{_attribute('arc', key)} .bb-line").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def cell(self, label):
        return self.inspector.or_(self.drawer).get_by_label(label, exact=True)

    def open_table(self, name):
        """In the drawer, with the cursor in its first field."""
        self.press("Find")
        self.page.keyboard.type(f"{name}\n")
        if not self.drawer.is_visible():
            self.press("Open the table")
        expect(self.drawer.locator("h3")).to_have_text(name)
        return self.settle()

    def copied(self):
        self.page.context.grant_permissions(["clipboard-read"])
        return self.page.evaluate("navigator.clipboard.readText()")

    def type_column(self, name, *texts):
        """Type down the first column of a node's table."""
        self.select(name, "Table")
        self.inspector.locator(".bb-grid input").first.click()
        for text in texts:
            self.page.keyboard.type(text)
            self.page.keyboard.press("Enter")

    def paste(self, text):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+V")

    def overlaps(self):
        return self.page.evaluate("""() => {
            const boxes = [...document.querySelectorAll(".bb-box")].map((box) => box.getBoundingClientRect());
            const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
            return boxes.filter((a, place) => boxes.slice(0, place).some((b) => overlap(a, b))).length;
        }""")
