"""Works the Learn from data page."""

from playwright.sync_api import expect

from session import samples


def give_table(editor, source):
    editor.go_to("Learn from data")
    editor.page.get_by_role("radio", name=source).click()


def paste_table(editor, text):
    give_table(editor, "Paste")
    editor.page.get_by_label("Pasted cells").fill(text)
    editor.page.keyboard.press("Control+Enter")


def column(page, name):
    return page.locator(".bb-columns").get_by_role("group", name=name, exact=True)


def open_column(page, name):
    column(page, name).get_by_role("button", name=name, exact=True).click()
    expect(column(page, name).locator(".bb-column-detail")).to_be_visible()


def set_number(page, label, value):
    page.get_by_role("textbox", name=label).fill(str(value))
    page.keyboard.press("Enter")


def draw_the_hidden_node_and_paste_its_counts(empty):
    for name, x, y in [("A", 450, 170), ("H", 450, 330), ("B", 280, 490), ("C", 620, 490)]:
        empty.add_node(name, x, y)
    for arc in ["AH", "HB", "HC"]:
        empty.add_arc(*arc)
    paste_table(empty, samples.table_path("hidden-node-counts.csv").read_text().replace(",", "\t"))
    expect(empty.page.get_by_text("never shows “H”").first).to_be_visible()
