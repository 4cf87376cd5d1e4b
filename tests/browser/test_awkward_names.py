"""Names full of markup show as typed on every page, and fetch nothing."""

import json
import re
from itertools import cycle

from playwright.sync_api import expect

import engine
from session.workspace import UNEXPECTED
from tests.browser.analyse_page import Panel
from tests.browser.editor import Editor
from tests.browser.lesson_page import Lesson
from ui.analyse.questions import QUESTIONS

# Each holds "zq", so a damaged one can be found, and is short enough never to be cut. Its links are to the app itself.
IMG, PICTURE, LINK, TEX, QUOTES, FORMULA, EMOJI, HEBREW, BOLD, ACCENT = NAMES = (
    "<img src=zq>",
    "![a](zq)",
    "[a](zq)",
    r"$\zq{x}_%$",
    "\"zq\" 'a'",
    "=1+zq",
    "🙂 :tada: zq",
    "שלום zq",
    "**zq** <i>",
    ":red[zq]&lt;",
)
NETWORK = engine.Network.from_tables(
    {
        IMG: ([PICTURE, TEX], [], [0.3, 0.7]),
        QUOTES: ([FORMULA, EMOJI], [IMG], [[0.9, 0.1], [0.2, 0.8]]),
        LINK: ([BOLD, HEBREW], [QUOTES, IMG], [[[0.9, 0.1], [0.2, 0.8]], [[0.6, 0.4], [0.1, 0.9]]]),
    }
)
TABLE = "\n".join(
    "\t".join(f'"{cell.replace(chr(34), chr(34) * 2)}"' for cell in row)
    for row in [
        [TEX, ACCENT, HEBREW, IMG, QUOTES, LINK],
        *(
            [f"{n * 7 % 24}.5", f"{n}.25", f"{word} day number {n} of many", cause, middle, (BOLD, HEBREW)[n % 2]]
            for n, word, cause, middle in zip(
                range(24), cycle(["fine", "wet"]), cycle([PICTURE, TEX]), cycle([FORMULA, EMOJI, EMOJI])
            )
        ),
    ]
)
PICKERS = (
    "learn",
    "analyse.cases",
    "bayes.counted.table",
    "hypotheses.table",
    "naive-bayes",
    "naive-bayes.new",
    "text",
    "coding.table",
    "mdl.networks.table",
    "mdl.curves.table",
    "tree.table",
    "squares.table",
    "clusters",
    "clusters.categories",
)
SETTINGS = {
    **{f"{picker}.source": "Paste" for picker in PICKERS},
    **{f"{picker}.pasted": TABLE for picker in PICKERS},
    "bayes.part": "Any hypotheses",
    "bayes.own.grid": [[name, "", f"{place + 1}/12", ""] for place, name in enumerate(NAMES[::-1])],
    "beta.part": "Several data sets",
    "beta.sets": [[name, "1", "3"] for name in NAMES],
    "beta.experts.grid": [[name, "1", "3"] for name in NAMES],
    "hypotheses.space": "My own list",
    "hypotheses.own": [[IMG, "", PICTURE], [TEX, "", f"{PICTURE}, {BOLD}"], [LINK, "", BOLD]],
    "hypotheses.own_examples": [[PICTURE, "yes"]],
    "hypotheses.vote.grid": [[IMG, "", PICTURE], [TEX, "", LINK], [BOLD, "", LINK]],
    "coding.symbols": [[IMG.replace(" ", "␣"), "4"], [PICTURE, "2"], [TEX, "1"]],
    "mdl.coins.models": [[PICTURE, "0.7", ""], [IMG, "0.5", ""], [TEX, "0.2", ""]],
    "squares.source": "Use a table",
}
LESSONS = (
    "Bayes' rule",
    "Hypotheses",
    "Learning a probability",
    "Naive Bayes",
    "Spam filter",
    "Information and codes",
    "Shortest description",
    "Decision trees",
    "Least squares",
    "Clusters and EM",
)
WITHOUT_NAMES = {
    "Lab test",
    "10,000 people",
    "Repeated tests",
    "Two tests",
    "Toothache",
    "Hair length",
    "n of m",
    "Flip by flip",
    "MAP and expected",
    "Simulated errors",
    "Polynomials",
}

STORE = """async (kept) => {
    const { writeTab } = await import("/app/static/sync/storage.js");
    await writeTab({ id: "1", kept, savedAt: 2 * Date.now() }, () => false);
}"""
READ = """() => {
    const main = document.querySelector("[data-testid=stMain]").cloneNode(true);
    const markup = [...main.querySelectorAll("img, a[href*=zq], .katex-error")].map((element) => element.outerHTML);
    for (const element of main.querySelectorAll("style, textarea, .katex")) element.remove();
    return [markup, main.textContent];
}"""


def faults_on(page):
    """Markup that came alive, and names that are damaged or absent."""
    page.wait_for_function("!document.querySelector('[data-testid=stSkeleton], .bb-chart:not(:has(svg))')")
    faults, shown = page.evaluate(READ)
    shown = shown.replace("\u2060", "").replace("\u00a0", " ").replace("␣", " ")
    rest = re.sub("|".join(map(re.escape, NAMES)), "", shown)
    if rest == shown:
        faults.append("no name shows")
    return [*faults, *re.findall(f".{{0,30}}(?:zq|{UNEXPECTED}).{{0,30}}", rest)]


def test_names_stay_text_on_every_page_and_part(new_context, tmp_path):
    context, requests, faults = new_context(), [], {}
    context.on("request", lambda request: requests.append(request.url))
    seeder = context.new_page()
    seeder.goto("/_stcore/health")
    seeder.evaluate(STORE, {key: json.dumps(value) for key, value in SETTINGS.items()})
    seeder.close()
    page = context.new_page()
    editor, lesson = Editor(page).visit(), Lesson(page)

    def check(place):
        lesson.settle()
        if found := faults_on(page):
            faults[place] = found

    engine.write_network(engine.Document(NETWORK, title=PICTURE), tmp_path / "names.json")
    editor.open_file(tmp_path / "names.json")
    editor.state(LINK, BOLD).click()
    editor.select(IMG)
    expect(editor.inspector).to_contain_text("Why")
    check("Network")
    editor.press("Show the working")
    expect(page.get_by_role("dialog").locator(".katex").first).to_be_visible()
    expect(page.get_by_role("dialog").locator("img, a, .katex-error")).to_have_count(0)
    page.keyboard.press("Escape")
    editor.go_to("Learn from data")
    expect(page.get_by_text("24 cases").first).to_be_visible()
    check("Learn from data")

    panel = Panel(editor).open()
    check("Analyse")
    for question in [question.plain for key, question in QUESTIONS.items() if key != "next"]:
        before = panel.answer.inner_text()
        panel.ask(question)
        expect(panel.answer.first).not_to_have_text(before, use_inner_text=True)
        check(question)

    for title in LESSONS:
        parts = lesson.go_to(title).stage.get_by_role("radiogroup", name="Part").get_by_role("radio")
        for part in parts.all():
            if (name := part.inner_text()) not in WITHOUT_NAMES:
                lesson.turn_to(part)
                check(f"{title}: {name}")
    assert faults == {}
    assert [url for url in requests if url.endswith("/zq")] == []
