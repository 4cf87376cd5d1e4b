from playwright.sync_api import expect

from tests.browser.lesson_page import Lesson


def test_bayes_rule_shows_the_lectures_answers_and_keeps_the_users_numbers(page):
    lesson = Lesson(page, "bayes-rule")
    lesson.says("20.9%", "MAP says not ill", "says ill")
    for value in ("0.00784", "0.02976", "0.20851"):
        expect(lesson.stage.get_by_role("cell", name=value)).to_be_in_viewport()
    for part, answer in [
        ("Toothache", "1/6"),
        ("Hair length", "MAP says man"),
        ("Any hypotheses", "MAP says fair"),
        ("From a table", "play = no goes from 35.7% to 60.0%"),
        ("10,000 people", "376"),
        ("Repeated tests", "0.89590"),
    ]:
        lesson.part(part)
        lesson.says(answer)
        lesson.is_a_slide()
    lesson.enter("Share of people who are ill", "0,5")
    lesson.says("0.99906")
    lesson.press("Take one back")
    lesson.says("After 1 test", "97.0%")
    lesson.reload()
    lesson.says("After 1 test", "97.0%")
    lesson.press("Back to the example")
    lesson.says("0.89590")
    expect(lesson.field("Share of people who are ill")).to_have_value("0.008")
    page.get_by_role("slider", name="Share of people who are ill").press("ArrowRight")
    expect(lesson.field("Share of people who are ill")).to_have_value("0.009")


def test_beta_shows_the_lectures_answers(page):
    lesson = Lesson(page, "beta")
    lesson.says("(MAP) is 1 ", "is 0.8", "0.39764", "0.99369")
    lesson.is_a_slide()
    lesson.press("Flat: no peak")
    lesson.says("0 of 0", "no single MAP")
    lesson.part("Flip by flip")
    lesson.press("tails")
    lesson.says("3 of 4", "0.75")
    lesson.part("Experts")
    lesson.says("⟨27, 110⟩", "27/110", "28/112")
    lesson.is_a_slide()


def test_an_answer_does_not_wipe_what_is_being_typed_in_the_next_field(page):
    lesson = Lesson(page, "beta")
    lesson.field("Successes").fill("2")
    page.keyboard.press("Tab")
    page.keyboard.type("1")
    lesson.says("2 of 3")
    lesson.settle()
    page.keyboard.type("0\n")
    lesson.says("2 of 10")


def test_hypotheses_narrow_and_the_classifiers_disagree(page):
    lesson = Lesson(page, "hypotheses")
    lesson.says("9 of 36", "Each of them is a MAP")
    lesson.is_a_slide()
    page.get_by_role("slider", name="Examples seen").press("ArrowLeft")
    lesson.says("After 3 examples", "12 of 36")
    lesson.part("MAP, Bayes-optimal and Gibbs")
    lesson.says("MAP says yes", "classifier says no")
    lesson.is_a_slide()
    lesson.part("Simulated errors")
    lesson.says("at most twice")
    lesson.is_a_slide()


def test_quick_edits_of_the_points_all_land_and_outlast_leaving_and_reloading(page):
    lesson = Lesson(page, "least-squares")
    lesson.is_a_slide()
    lesson.click_cell(0)
    page.keyboard.press("ArrowRight")
    for y in ("1", "1,5", "2", "5/2", "3", "3.5", "4", "4.5", "5", "5.5"):
        lesson.type_in_cell(y)
    lesson.says("error is 0,", "y = 1 + 5 x")
    page.get_by_role("link", name="Samples").click()
    expect(lesson.result).to_have_count(0)
    page.wait_for_url("**/samples")
    page.go_back()
    lesson.says("y = 1 + 5 x")
    lesson.reload()
    lesson.says("y = 1 + 5 x")
    lesson.part("Error and likelihood")
    lesson.says("same slope: 5.")
    lesson.is_a_slide()


def test_two_tests_of_a_rare_disease_go_to_the_editor(page):
    lesson = Lesson(page, "bayes-rule")
    lesson.part("Two tests")
    for label, typed in [
        ("Share of people", "1 in 10,000"),
        ("1: positive if ill", "99 %"),
        ("1: positive if not", "0,01"),
    ]:
        lesson.enter(label, typed)
    lesson.says("to 0.98%, and a positive test 2 to 47.1%")
    lesson.is_a_slide()
    lesson.press("Open as a network")
    expect(page.locator("[data-node=Condition] [data-state=ill]")).to_contain_text("47.1%")


def test_a_number_field_keeps_a_refused_text_and_steps(page):
    lesson = Lesson(page, "naive-bayes")
    lesson.part("Accuracy")
    lesson.enter("Folds", "2,5")
    expect(page.get_by_role("alert")).to_contain_text("“2,5” is not a whole number")
    expect(lesson.field("Folds")).to_have_value("2,5")
    lesson.enter("Folds", "4")
    expect(lesson.stage).to_contain_text("Tested in 4 folds")
    page.get_by_role("button", name="+", exact=True).first.click()
    expect(lesson.stage).to_contain_text("Tested in 5 folds")
    lesson.reload()
    expect(lesson.field("Folds")).to_have_value("5")
