"""The picture that codes, decision trees and the junction tree share."""

import random
from itertools import combinations, pairwise, product
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.lesson_page import Lesson
from tests.browser.test_presenting import SMALLEST_TEXT

DRAW = """async ([items, mayTurn]) => {
  const { update } = await import("/app/static/tree/tree.js");
  const parentElement = document.body.appendChild(document.createElement("div"));
  parentElement.style = "position: fixed; top: 0; left: 0; width: 800px";
  const room = { height: 400, leastFont: mayTurn ? 15 : 1, mayTurn };
  const leave = await update({ data: { items, chosen: null, room }, parentElement });
  const boxes = [...parentElement.querySelectorAll("[role=button]")].map((box) => box.getBoundingClientRect().toJSON());
  leave();
  return boxes;
}"""


def drawn(page, parents, chance, may_turn=False):
    """Each item's rectangle, in a frame of 800 by 400 pixels."""
    items = [
        {"lines": ["word" * chance.randint(1, 3)], "parent": parent, "edge": "", "colour": "red"} for parent in parents
    ]
    return page.evaluate(DRAW, [items, may_turn])


def middle(box):
    return box["x"] + box["width"] / 2


def are_apart(a, b):
    return a["right"] < b["left"] or b["right"] < a["left"] or a["bottom"] < b["top"] or b["bottom"] < a["top"]


@pytest.fixture
def codes(page):
    lesson = Lesson(page, "coding")
    expect(page.locator(".bb-tree [role=button]")).to_have_count(7)
    return lesson


def test_a_forest_lies_in_order_inside_its_frame_without_overlaps(codes):
    for chance in map(random.Random, range(10)):
        parents = [chance.choice([None, *range(place)]) for place in range(40)]
        boxes = drawn(codes.page, parents, chance)
        assert len(boxes) == 40
        assert all(0 <= box["left"] < box["right"] <= 800 and 0 <= box["top"] < box["bottom"] <= 400 for box in boxes)
        assert all(are_apart(a, b) for a, b in combinations(boxes, 2))
        for parent in set(parents):
            siblings = [box for box, own in zip(boxes, parents, strict=True) if own == parent]
            assert all(a["right"] < b["left"] for a, b in pairwise(siblings))
            assert parent is None or all(boxes[parent]["bottom"] < box["top"] for box in siblings)


def test_of_two_branches_the_first_goes_left_and_the_second_right(codes):
    """A large code's tree has no other sign of which is the 0."""
    for chance in map(random.Random, range(20)):
        parents, leaves = [None], [0]
        for _ in range(40):
            parent = leaves.pop(chance.randrange(len(leaves)))
            leaves += [len(parents), len(parents) + 1]
            parents += [parent, parent]
        xs = list(map(middle, drawn(codes.page, parents, chance)))
        assert all(xs[first] < xs[parents[first]] < xs[first + 1] for first in range(1, len(xs), 2))


def test_the_keyboard_reaches_and_chooses_a_branch(codes):
    page = codes.page
    page.locator(".bb-tree [tabindex='0']").focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowDown", "ArrowRight", "ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".plain-table .marked b")).to_have_text(["110", "111"])
    expect(page.get_by_role("button", name="1: 1/4", pressed=True)).to_be_focused()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Space")
    expect(page.locator(".plain-table .marked b")).to_have_text(["10"])
    expect(page.get_by_role("button", name="Zoom in")).to_be_hidden()


def test_a_tree_that_turns_keeps_its_order_and_has_no_overlaps(codes):
    for chance in map(random.Random, range(10)):
        parents = [None, *(chance.randrange(place) // 2 for place in range(1, 40))]
        boxes = drawn(codes.page, parents, chance, may_turn=True)
        assert all(are_apart(a, b) for a, b in combinations(boxes, 2))
        for parent in set(parents[1:]):
            siblings = [box for box, own in zip(boxes, parents, strict=True) if own == parent]
            assert all(a["bottom"] < b["top"] for a, b in pairwise(siblings))
            assert all(boxes[parent]["right"] < box["left"] for box in siblings)


def smallest_text(page):
    return round(page.evaluate(SMALLEST_TEXT, ".bb-tree text"), 1)


def paste_cases(lesson, first_size, second_size):
    """Each pair of answers decides the class, so the tree has a leaf for each."""
    pairs = product(range(first_size), range(second_size))
    rows = [f"region {a},age group {b},{'bought' if (a + b) % 2 else 'did not buy'}" for a, b in pairs]
    lesson.paste_table("\n".join(["Where they live,How old they are,Sale", *rows * 12]))
    lesson.says(f"{first_size * second_size} leaves")
    lesson.settle()


def test_a_tree_of_twenty_leaves_is_whole_and_readable(page):
    lesson, tree = Lesson(page, "decision-tree"), page.locator(".bb-tree")
    paste_cases(lesson, 5, 4)
    expect(tree.get_by_role("button").filter(has_text="12 of 12")).to_have_count(20)
    expect(tree).to_be_in_viewport(ratio=1)
    assert smallest_text(page) >= 15
    tree.locator("[tabindex='0']").focus()
    for key in ("ArrowDown", "ArrowLeft", "Enter"):  # to the next leaf, and to its parent
        page.keyboard.press(key)
    expect(tree.get_by_role("button", pressed=True)).to_contain_text("?")
    lesson.press("Present")
    page.wait_for_function(f"({SMALLEST_TEXT})('.bb-tree text') >= 19.95")


def test_a_code_for_a_text_is_whole_and_readable(codes):
    codes.part("From a text")
    codes.enter("Paste any text", "Pack my box with five dozen liquor jugs, said Mr Whitby (1884): not 7, 9 or 23!")
    tree = codes.page.locator(".bb-tree")
    expect(tree.get_by_text("!", exact=True)).to_be_visible()
    expect(codes.page.get_by_role("button", name="Zoom in")).to_be_hidden()
    assert smallest_text(codes.page) >= 15


def test_a_huge_tree_zooms_and_moves_and_stays_so_after_a_click(page):
    lesson, tree = Lesson(page, "decision-tree"), page.locator(".bb-tree")
    paste_cases(lesson, 9, 9)
    box = tree.locator(".bb-tree-box").first
    box.hover()
    before = box.bounding_box()
    assert smallest_text(page) >= 15
    page.mouse.down()
    page.mouse.move(middle(before), before["y"] + before["height"] / 2 - 90, steps=5)
    page.mouse.up()
    lesson.settle()
    moved = box.bounding_box()
    assert moved["y"] == pytest.approx(before["y"] - 90, abs=2)
    expect(tree.get_by_role("button", pressed=True)).to_contain_text("12 of 12")  # a drag is no click
    box.click()
    expect(tree.get_by_role("button", pressed=True)).to_contain_text("?")
    assert box.bounding_box()["y"] == pytest.approx(moved["y"], abs=3)
    for _ in range(3):
        lesson.press("Zoom out")
    window = tree.locator(".bb-tree-window")
    assert window.locator("svg").bounding_box()["height"] <= window.bounding_box()["height"] + 1


def test_markup_in_a_tree_stays_text(page):
    lesson = Lesson(page, "decision-tree")
    lesson.paste_table("\n".join(["<img src=x>,class", *["<b>a</b>,<i>p</i>", "&amp;,q"] * 9]))
    tree = page.locator(".bb-tree")
    for words in ("<img src=x>?", "<b>a</b>", "<i>p</i>", "&amp;"):
        expect(tree.get_by_text(words, exact=True)).to_be_visible()
    expect(tree.locator("img, b, i")).to_have_count(0)


def test_a_tree_downloads_with_its_words_and_in_plain_colours(codes, page):
    files = []
    for kind in ("SVG drawing", "PNG picture"):
        page.get_by_role("button", name="Download this tree").click()
        with page.expect_download() as download:
            page.get_by_role("button", name=kind).click()
        files.append(download.value.path().read_bytes())
    words = [text.text for text in ElementTree.fromstring(files[0]).findall(".//{*}text")]
    assert words == page.locator(".bb-tree text").all_text_contents()
    assert b"color(" not in files[0]
    assert files[1].startswith(b"\x89PNG")
