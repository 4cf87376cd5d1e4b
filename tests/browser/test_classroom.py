"""One process that serves a class over plain http."""

import asyncio
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import segno
from playwright.sync_api import expect

from benchmarks.classroom import hold_class
from session import samples
from tests.browser.server import ROOT, Server, free_port
from tests.browser.students import CLASSROOM, NAME, students, upload_table


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("classroom"), free_port()
    handout = folder / "handout.beliefboard.json"
    shutil.copy(samples.FOLDER / "networks/sprinkler.beliefboard.json", handout)
    url = f"http://{NAME}:{port}"
    with Server(folder / "log", handout, "--hand-out", *CLASSROOM, "--url", url, port=port) as server:
        shutil.copy(samples.FOLDER / "networks/dog.beliefboard.json", handout)  # which the class must not get
        server.url = url
        yield server
    assert "Traceback" not in server.log.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def student(browser):
    with students(browser) as make:
        yield make


def test_the_address_is_shown_and_each_student_has_their_own_copy(room, student):
    first, phone = student(), student(viewport={"width": 390, "height": 780}, is_mobile=True, has_touch=True)
    first.page.goto(f"{room.url}/join")
    code = segno.make_qr(room.url, error="m").svg_data_uri(light="#fff", scale=10)
    expect(first.page.get_by_role("img")).to_have_attribute("src", code)
    expect(first.page.get_by_text(room.url)).to_be_in_viewport(ratio=1)
    first.go_to("Go to the network")
    first.settle().state("Wet grass", "yes").click()
    first.expect_belief("Rain", "yes", "70.8%")
    assert first.page.evaluate("isSecureContext") is False
    phone.visit(room.url).expect_belief("Rain", "yes", "50.0%")
    phone.state("Rain", "yes").tap()
    phone.expect_belief("Rain", "yes", "100%")
    first.settle().reload().expect_belief("Rain", "yes", "70.8%")
    assert re.search(rf"listening on 127.0.0.1.*Students open {room.url}\s+█", room.log.read_text("utf-8"), re.S)


def test_files_past_the_lower_limits_are_refused_plainly(room, student):
    editor = student().visit(room.url)
    editor.open_file({"name": "huge.bif", "mimeType": "text/plain", "buffer": b" " * 5_100_000})
    expect(editor.messages).to_contain_text("the limit is 5 MB")
    node = "variable n%d { type discrete [2] { a, b }; } probability (n%d) { table 0.5, 0.5; }"
    many = "network many {}" + "\n".join(node % (number, number) for number in range(501))
    editor.open_file({"name": "many.bif", "mimeType": "text/plain", "buffer": many.encode()})
    expect(editor.messages).to_contain_text("the limit is 500")
    upload_table(editor, b"Rain\n" + b"yes\n" * 2_700_000)
    expect(editor.page.locator("[data-testid=stFileUploader]")).to_contain_text("must be 10.0MB or smaller")


def test_an_unknown_name_gets_the_remedy(room, student):
    page = student().page
    assert page.goto(f"http://other.test:{room.port}").status == 403
    expect(page.get_by_text("--url")).to_be_visible()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell's ulimit")
def test_no_click_is_lost_even_where_few_files_may_be_open(tmp_path):
    command = ["sh", "-c", 'ulimit -S -n 48 && exec "$@"', "sh", sys.executable, ROOT / "server/command_line.py"]
    with Server(tmp_path / "log", *CLASSROOM, command=command) as server, ThreadPoolExecutor(1) as pool:
        lesson = hold_class(server.port, psutil.Process(server.process.pid), students=15, learners=0, seconds=3)
        tally = pool.submit(asyncio.run, lesson).result()  # Playwright has a loop on this thread
    assert (tally.lost, len(tally.waits)) == (0, tally.clicks)
    assert tally.clicks >= 15
