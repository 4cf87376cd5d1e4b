"""Cutting and pasting nodes, and fitting noisy tables."""

from playwright.sync_api import expect

from tests.browser.editor import Editor


def test_a_cut_node_comes_back_whole_after_a_reload(editor):
    editor.state("Smoker", "yes").click()
    start = editor.document()
    editor.select("Smoker")
    editor.page.keyboard.press("Control+X")
    expect(editor.messages).to_contain_text("Cut “Smoker”.")
    expect(editor.nodes).to_have_count(7)
    editor.settle().reload()
    editor.select("X-ray")
    editor.page.keyboard.press("Control+V")
    expect(editor.nodes).to_have_count(8)
    assert editor.document() == start


def test_nodes_are_pasted_in_another_tab_by_key_and_by_menu_and_other_text_is_not(editor):
    editor.select("Smoker")
    editor.page.keyboard.press("Control+C")
    expect(editor.messages).to_contain_text("Copied 1 node.")
    other = Editor(editor.page.context.new_page()).visit()
    other.select("X-ray")
    other.page.keyboard.press("Control+V")
    expect(other.node("Smoker 2")).to_be_visible()
    other.paste("Dear all")
    expect(other.messages).to_contain_text("The clipboard holds no nodes.")
    other.canvas.click(button="right", position={"x": 20, "y": 5})
    other.choose("Paste")
    expect(other.node("Smoker 3")).to_be_attached()


def test_a_noisy_table_is_fitted_and_its_stand_ins_are_marked(editor):
    start = editor.document()
    editor.select("Short of breath")
    editor.press("Fill")
    editor.choose("Noisy-OR")
    expect(editor.inspector).to_contain_text("Fitted to your table. The largest difference is")
    editor.cell("Bronchitis does nothing when").select_option("present")
    expect(editor.inspector).to_contain_text("These causes do not seem to act on their own.")
    editor.press("Use the table as it was")
    assert editor.document() == start

    editor.select("Bronchitis", "States")
    editor.cell("New state").fill("chronic")
    editor.page.keyboard.press("Enter")
    editor.select("Short of breath", "Table")
    editor.press("Fill")
    editor.choose("Noisy-OR")
    stand_in = editor.cell("yes from Bronchitis = chronic")
    expect(stand_in).to_have_css("font-style", "italic")
    stand_in.fill("0.5")
    editor.page.keyboard.press("Enter")
    expect(stand_in).to_have_css("font-style", "normal")
