"""Works Streamlit's own controls with the mouse and keyboard, as a person would."""

import csv

from playwright.sync_api import expect


class StreamlitPage:
    def __init__(self, page):
        self.page = page

    def settle(self):
        expect(self.page.locator("[data-test-script-state=notRunning]")).to_be_attached()
        expect(self.page.locator("[data-stale=true]")).to_have_count(0)

    def reload(self):
        """Once the browser has stored the settings."""
        self.settle()
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        expect(self.page.locator("html")).to_have_attribute("data-storage", "saved")
        self.page.reload()

    def press(self, name):
        self.page.get_by_role("button", name=name).click()

    def field(self, label):
        return self.page.get_by_role("textbox", name=label)

    def enter(self, label, text):
        self.field(label).fill(text)
        self.field(label).blur()

    def choose(self, label, option):
        self.settle()
        box = self.page.get_by_role("combobox", name=label).first
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option).first.click()

    def paste_table(self, cells):
        self.settle()
        self.page.get_by_role("radio", name="Paste").last.click()
        self.field("Pasted cells").last.click()
        self.page.keyboard.insert_text(cells)
        self.page.keyboard.press("Control+Enter")

    def upload_table(self, name, content):
        self.settle()
        self.page.get_by_role("radio", name="Upload").last.click()
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_test_id("stFileUploader").last.locator("button").first.click()
        chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})

    def downloaded(self, label):
        """The rows of the CSV file behind a download button."""
        self.settle()
        self.press(label)
        with self.page.expect_download() as download:
            self.press("CSV file")
        self.page.keyboard.press("Escape")
        return list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
