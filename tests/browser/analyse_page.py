"""Works the Analyse page's panel."""

from playwright.sync_api import expect

from tests.browser.streamlit_page import StreamlitPage


class Panel(StreamlitPage):
    def __init__(self, editor):
        super().__init__(editor.page)
        self.editor = editor
        self.all = self.page.locator(".st-key-analyse-panel")
        self.answer = self.page.locator(".st-key-analyse-answer")

    def open(self, question=None):
        self.editor.go_to("Analyse")
        expect(self.answer).to_be_visible()
        if question:
            self.ask(question)
        return self

    def ask(self, question):
        """By any words that find it."""
        self.settle()
        self.page.get_by_role("combobox", name="Ask a question").fill(question)
        self.page.get_by_role("option", selected=True).click()

    def says(self, words):
        expect(self.answer).to_contain_text([words])  # as a list, since the last answer may linger briefly
