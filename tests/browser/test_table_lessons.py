from playwright.sync_api import expect

from tests.browser.lesson_page import Lesson


def test_naive_bayes_shows_the_lectures_answers_and_opens_as_a_network(page):
    lesson = Lesson(page, "naive-bayes")
    lesson.says("no, at 79.5%")
    lesson.shows("2/9", "0.0052910", "0.0205714", "0.79542")
    lesson.is_a_slide()
    lesson.choose("outlook", "foggy")
    expect(lesson.stage).to_contain_text("never has “outlook” = “foggy”")
    lesson.shows("0.59016")
    lesson.choose("outlook", "overcast")
    lesson.says("yes, at 100%", "overcast never goes with “no”")
    lesson.part("Add-one")
    lesson.shows("0.72158")
    lesson.reload()
    lesson.shows("0.72158")
    lesson.choose("outlook", "sunny")
    lesson.shows("0.72007")
    for part, answer in [("What it learnt", "0.125"), ("Accuracy", "gets 64.3%"), ("Overconfidence", "from 72.0%")]:
        lesson.part(part)
        lesson.says(answer)
        lesson.is_a_slide()
    lesson.press("Open as a network")
    expect(page.locator("[data-node]")).to_have_count(5)
    expect(page.locator("[data-node=play] [data-state=no]")).to_contain_text("72.0%")


def test_a_second_table_is_classified_and_downloaded(page):
    lesson = Lesson(page, "naive-bayes")
    lesson.part("Classify a table")
    expect(lesson.stage).to_contain_text("The table to classify")  # until then, the only picker is the model's
    lesson.upload_table("days.csv", b"Windy;Outlook;Humidity;Temperature\ntrue;sunny;high;cool\nfalse;overcast;;hot\n")
    lesson.says("yes for 1 case and no for 1 case")
    rows = lesson.downloaded("Download with the answers")
    assert [row["Predicted play"] for row in rows] == ["no", "yes"]
    assert rows[0]["P(no)"].startswith("0.79541")


def test_the_spam_filter_answers_as_one_types(page):
    lesson = Lesson(page, "text")
    lesson.says("is spam")
    lesson.is_a_slide()
    lesson.field("Type a message").fill("See you at lunch, zxq")
    lesson.says("is not spam")
    expect(lesson.plot).to_contain_text("lunch")
    expect(lesson.stage).to_contain_text("ignored: “zxq”")
    lesson.reload()
    lesson.says("is not spam")
    for part, answer in [("Telling words", "claim"), ("Accuracy", "“not spam” gets 61.4%")]:
        lesson.part(part)
        lesson.says(answer)
        lesson.is_a_slide()


def test_em_steps_plays_and_opens_as_a_network(page):
    lesson = Lesson(page, "clusters")
    lesson.says("settles at", "1,022.1680")
    lesson.is_a_slide()
    for button, answer in [("To the start", "The start"), ("E step", "E step 1"), ("M step", "M step 1")]:
        lesson.press(button)
        lesson.says(answer)
    lesson.reload()
    lesson.says("M step 1")
    lesson.press("Play")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    lesson.says("settles at")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    lesson.reload()  # playing runs in a fragment, and where it ends must be stored all the same
    lesson.says("settles at")
    for part, answer in [
        ("Restarts", "local maximum"),
        ("How many clusters?", "3 clusters"),
        ("How many kinds?", "BIC chooses 3 clusters"),
        ("Categories", "3 kinds"),
    ]:
        lesson.part(part)
        lesson.says(answer)
        lesson.is_a_slide()
    lesson.press("Open as a network")
    expect(page.locator("[data-node]")).to_have_count(8)
