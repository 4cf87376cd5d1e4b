from playwright.sync_api import expect

from tests.browser.lesson_page import Lesson


def test_the_lectures_code_and_gains(page):
    lesson = Lesson(page, "coding")
    lesson.says("1.75 bits")
    expect(page.locator(".plain-table b")).to_have_text(["0", "10", "110", "111"])
    lesson.part("Information gain")
    lesson.says("0.94029")
    for gain in ("0.24675", "0.15184", "0.04813", "0.02922"):
        expect(lesson.plot).to_contain_text(gain)
    lesson.part("Messages")
    lesson.says("aacabbda becomes 00110010101110")
    expect(lesson.plot.locator(".bartext")).to_have_count(8)
    lesson.enter("Message", "dab")
    lesson.says("111010")
    lesson.reload()
    lesson.says("dab becomes 111010")


def test_the_lectures_trees_and_a_click_on_a_leaf(page):
    lesson = Lesson(page, "decision-tree")
    lesson.says("4 leaves")
    expect(page.get_by_text("c1 in 10 of 13 cases")).to_be_visible()
    tree = page.locator(".bb-tree")
    expect(tree).to_have_css("height", "410px")
    expect(tree.get_by_role("button", pressed=True)).to_contain_text("10 of 13")
    tree.get_by_text("8 of 9").dblclick()
    expect(page.get_by_text("c1 in 8 of 9 cases")).to_be_visible()
    expect(tree.get_by_role("button", pressed=True)).to_contain_text("8 of 9")
    tree.dblclick(position={"x": 4, "y": 4})
    lesson.settle()
    expect(page.get_by_text("c1 in 8 of 9 cases")).to_be_visible()
    assert len(page.context.pages) == 1
    lesson.part("Ranking")
    for bits in ("62.6455", "64.3260", "64.3142", "60.8954", "56.5109", "48.8028"):
        expect(lesson.stage.locator(".plain-table")).to_contain_text(bits)
    lesson.part("The best tree")
    expect(tree.get_by_role("button", pressed=True)).to_contain_text("8 of 9")
    lesson.part("Ranking")
    lesson.enter("Bits a split, typed", "2,1")
    lesson.says("the one with 1 leaf")


def test_the_shortest_description_changes_with_the_data_and_the_models(page):
    lesson = Lesson(page, "mdl")
    lesson.says("75% coin, with")
    page.get_by_role("slider").press("End")
    lesson.says("70% coin, with")
    lesson.click_cell(0)
    page.keyboard.press("ArrowRight")
    lesson.type_in_cell("70%")
    lesson.says("Fair coin, with", "80.0%")  # the same chance as the 70% coin, and four times its prior
    lesson.part("Polynomials")
    lesson.says("Degree 2, with")
    page.get_by_role("slider", name="Points used").press("End")
    lesson.says("Degree 3, with")
    lesson.part("Use a table")
    lesson.upload_table("line.csv", "\n".join(["x;y", *(f"{x};{3 * x},{x * 7 % 10}" for x in range(40))]).encode())
    lesson.says("After 40 points", "Degree 1, with")
    lesson.part("Networks")
    lesson.says("After 60 cases")
    lesson.upload_table("pairs.csv", b"Rain,Wet,Count\nyes,yes,45\nyes,no,5\nno,yes,5\nno,no,45")
    lesson.says("After 100 cases")
    expect(lesson.stage).to_contain_text("The winner's arcs: Wet → Rain")
