"""A lesson's link is current, says what it holds, and replaces no one's work."""

import random

from playwright.sync_api import expect

from tests.browser.editor import Editor
from tests.browser.lesson_page import Lesson

# A click that leaves a field and presses the button, with no time in between for the server to answer.
QUICK_CLICK = """(button) => {
  for (const kind of ["pointerdown", "mousedown"]) button.dispatchEvent(new PointerEvent(kind, { bubbles: true }));
  document.activeElement.blur();
  button.click();
}"""


def shared(lesson, *sentences):
    lesson.page.get_by_role("button", name="Share").evaluate(QUICK_CLICK)
    for sentence in sentences:
        expect(lesson.page.get_by_role("dialog")).to_contain_text(sentence)
    link = lesson.page.get_by_label("Link", exact=True).input_value()
    lesson.press("Close")
    return link


def test_share_right_after_typing_in_a_field(new_context):
    sender, recipient = (Lesson(new_context().new_page(), "mdl") for _ in range(2))
    for flips in ("21", "22", "23"):
        sender.field("Flips").fill(flips)
        recipient.page.goto(shared(sender))
        recipient.says(f"After {flips} flips")
    expect(recipient.page.get_by_text("my changes")).to_have_count(0)  # links that were only looked at leave nothing


def test_share_right_after_typing_in_a_grid(new_context):
    sender, recipient = (Lesson(new_context().new_page(), "mdl") for _ in range(2))
    sender.click_cell(1)
    sender.page.keyboard.type("Bent coin")
    recipient.page.goto(shared(sender))
    recipient.says("Bent coin")


def test_changes_to_one_link_outlast_the_next_and_a_reload(new_context):
    sender, recipient = (Lesson(new_context().new_page(), "mdl") for _ in range(2))
    recipient.enter("Flips", "30")
    recipient.says("After 30 flips")
    for flips, change in (("40", "41"), ("50", "51")):
        sender.enter("Flips", flips)
        recipient.page.goto(shared(sender))
        recipient.says(f"After {flips} flips")
        recipient.enter("Flips", change)
        recipient.says(f"After {change} flips")
    recipient.reload()
    for way, flips in (("my changes to link 1", 41), ("Back to my own", 30), ("my changes to link 2", 51)):
        expect(recipient.page.get_by_role("button", name=way)).to_have_count(1)  # the last run's may linger
        recipient.press(way)
        recipient.says(f"After {flips} flips")
    recipient.press("Forget")
    recipient.press("for good")
    expect(recipient.page.get_by_text("changes to link")).to_have_count(0)


def test_a_small_upload_travels_and_a_large_one_is_asked_for(new_context):
    sender, recipient = (Lesson(new_context().new_page(), "decision-tree") for _ in range(2))
    dice = random.Random(0)
    large = "id,a,c\n" + "".join(f"{dice.randbytes(80).hex()},{n % 3},k{n % 3}\n" for n in range(27_000))
    recipient.upload_table("own.csv", large.encode())
    recipient.says("3 leaves")
    sender.upload_table("small.csv", b"a,c\n" + b"x,p\ny,q\n" * 9)
    sender.says("2 leaves")
    recipient.page.goto(shared(sender, "It holds the whole file “small.csv”"))
    recipient.says("2 leaves")
    recipient.enter("Bits a split, typed", "2")
    recipient.says("2 leaves", "2 for its splits")
    recipient.press("Back to my own")
    recipient.says("3 leaves")  # although it was too large for the browser to keep

    sender.page.goto(shared(recipient, "It does not hold your table, “own.csv”"))
    expect(sender.page.get_by_text("was too large for the link")).to_be_visible()
    sender.says("Choose a table")
    sender.upload_table("own.csv", large.encode())
    sender.says("3 leaves")


def test_a_networks_link_has_the_number_just_typed(editor, new_context):
    editor.select("Smoker", "Table")
    editor.cell("yes").fill("0.3")
    recipient = new_context().new_page()
    recipient.goto(shared(Lesson(editor.page), "It holds the whole network"))
    Editor(recipient).expect_belief("Smoker", "yes", "30.0%")
