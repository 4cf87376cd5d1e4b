from playwright.sync_api import expect

from tests.browser.lesson_page import Lesson

PUPILS = "statut;admis\n" + "élève;oui\nadulte;non\nadulte;oui\n" * 3
QUESTION = "Is this spelt right? If not, pick another"


def test_a_picked_spelling_lasts_until_the_file_is_saved_as_unicode(page):
    lesson = Lesson(page, "naive-bayes")
    lesson.upload_table("pupils.csv", PUPILS.encode("cp1252"))
    lesson.choose(QUESTION, "йlиve")
    expect(lesson.stage).to_contain_text("йlиve")
    lesson.reload()
    expect(lesson.stage).to_contain_text("йlиve")
    lesson.upload_table("pupils.csv", PUPILS.encode())
    expect(page.get_by_text(QUESTION)).to_have_count(0)
    expect(page.locator("body")).not_to_contain_text("Г©")
