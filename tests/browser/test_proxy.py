"""Two processes behind nginx, configured as docs/reference/classroom.md says."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.server import ROOT, Server, free_port
from tests.browser.students import CLASSROOM, NAME, students, upload_table

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


@contextmanager
def nginx(folder, port, servers):
    manual = (ROOT / "docs/reference/classroom.md").read_text(encoding="utf-8")
    [site] = re.findall(r"```nginx\n(.*?)```", manual, re.S)
    for documented, here in [
        ("listen 80;", f"listen 127.0.0.1:{port};"),
        (":8501;", f":{servers[0].port};"),
        (":8502;", f":{servers[1].port};"),
        ("add_header", "add_header X-Process $upstream_addr; add_header"),
    ]:
        assert documented in site
        site = site.replace(documented, here)
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    settings = f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {scratch} {site} }}"
    (folder / "nginx.conf").write_text(settings)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.05)
            assert process.poll() is None
            yield
        finally:
            process.kill()


def one_on_each(student, url):
    """Students by the port of their process. Thirty all drawing the same one is a one-in-a-million chance."""
    found = {}
    for _ in range(30):
        editor = student()
        port = int(editor.page.goto(f"{url}/join").headers["x-process"].rpartition(":")[2])
        if found.setdefault(port, editor) is not editor:
            editor.page.context.close()
        if len(found) == 2:
            return found
    raise AssertionError("Every student went to the same process.")


def upload_and_download(editor, smokers):
    """Learn from a table of 2 MB, which is over nginx's usual limit, and download the working that uses it."""
    rows = f"yes,{'x' * 2000}\n" * smokers + f"no,{'y' * 2000}\n" * (998 - smokers)
    upload_table(editor, f"Smoker,Remark\n{rows}".encode())
    expect(editor.page.get_by_text("998 cases").first).to_be_visible()
    editor.page.get_by_text("“Chest clinic”", exact=True).click()
    editor.press("Learn the tables")
    editor.press("Apply to the network")
    editor.expect_belief("Smoker", "yes", f"{(smokers + 1) / 1000:.1%}")
    editor.state("Smoker", "yes").click()
    editor.page.locator(".bb-evidence").click()
    with editor.page.expect_download() as download:
        editor.press("Download as Markdown")
    assert str((smokers + 1) / 1000) in download.value.path().read_text(encoding="utf-8")
    editor.page.keyboard.press("Escape")
    assert editor.document().findings == {"Smoker": "yes"}


@pytest.mark.skipif(not NGINX and not os.environ.get("CI"), reason="nginx is not installed")
def test_each_student_sticks_to_one_process_and_survives_its_end(browser, tmp_path):
    assert NGINX, "Install nginx, as .ci/run does."
    port = free_port()
    url = f"http://{NAME}:{port}/board"
    with ExitStack() as stack:
        options = tmp_path / "log", *CLASSROOM, "--url", url
        servers = [stack.enter_context(Server(*options, base_path="/board")) for _ in range(2)]
        stack.enter_context(nginx(tmp_path, port, servers))
        editors = one_on_each(stack.enter_context(students(browser)), url)
        for server, smokers in zip(servers, (122, 788), strict=True):
            editor, answering = editors[server.port], set()
            editor.page.on("response", lambda response, seen=answering: seen.add(response.headers.get("x-process")))
            upload_and_download(editor.visit(url), smokers)
            assert answering - {None} == {f"127.0.0.1:{server.port}"}

        lesson = editors[servers[1].port].page.context.new_page()
        lesson.goto(f"{url}/beta")
        expect(lesson.locator(".js-plotly-plot")).to_contain_text("Posterior")

        servers[0].kill()
        moved = editors[servers[0].port]
        moved.state("Smoker", "yes").click()
        moved.expect_belief("Smoker", "yes", "12.3%")
        editors[servers[1].port].expect_belief("Smoker", "yes", "100%")
    assert "Traceback" not in (tmp_path / "log").read_text(encoding="utf-8")
