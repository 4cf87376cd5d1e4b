"""Works a lesson with the mouse and keyboard, as a person would."""

from playwright.sync_api import expect

from tests.browser.streamlit_page import StreamlitPage


class Lesson(StreamlitPage):
    def __init__(self, page, path=None):
        """Opens the lesson at `path`, or works the one on show."""
        super().__init__(page)
        self.result = page.locator(".st-key-lesson-result")
        self.stage = page.locator(".st-key-lesson-stage")
        self.plot = self.stage.locator(".js-plotly-plot")
        if path:
            page.goto(f"/{path}")
            expect(self.result).to_be_visible(timeout=60_000)

    def go_to(self, title):
        self.page.get_by_role("button", name="Lessons").click()
        self.page.get_by_role("menuitem", name=title, exact=True).click()
        expect(self.page.get_by_role("heading", name=title)).to_be_visible()
        self.settle()
        return self

    def shows(self, *values):
        """In a table, without scrolling."""
        for value in values:
            expect(self.stage.get_by_role("cell", name=value).first).to_be_in_viewport()

    def says(self, *pieces):
        for piece in pieces:
            expect(self.result).to_contain_text([piece])  # as a list, since the last part's may linger briefly

    def part(self, name):
        self.page.get_by_text(name, exact=True).first.click()

    def turn_to(self, part):
        """Click a part's button, and wait for a result other than the one on show."""
        if not part.is_checked():
            before = self.result.all_inner_texts()
            part.click()
            expect(self.result).not_to_have_text(before, use_inner_text=True)
            self.settle()

    def is_a_slide(self):
        """The result and the whole plot show without scrolling, and the formula typesets."""
        self.settle()
        expect(self.result).to_be_in_viewport(ratio=1)
        expect(self.plot).to_be_in_viewport(ratio=0.99)
        expect(self.stage.locator(".katex").first).to_be_attached()
        expect(self.stage.locator(".katex-error")).to_have_count(0)

    def cell(self, row, column=0):
        """Of the first grid."""
        return self.page.locator(f".bb-text-grid input[data-row='{row}'][data-column='{column}']").first

    def click_cell(self, row):
        """In the first column."""
        self.settle()
        self.cell(row).click()

    def type_in_cell(self, text):
        """Replaces the selected cell, and moves down."""
        self.page.keyboard.type(f"{text}\n")
