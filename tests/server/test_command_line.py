"""What the command's options mean."""

import queue
import socket
import tomllib

import pytest

from engine.core import limits
from server import addresses, command_line

LAPTOP = [
    ("lo", "127.0.0.1"),
    ("docker0", "172.17.0.1"),
    ("vEthernet (WSL)", "172.22.0.1"),
    ("en5", "169.254.3.4"),
    ("wlan0", "192.168.1.20"),
]


def site(*words):
    return command_line.choose_site(command_line.read_arguments(list(words)))


def test_without_the_flag_it_stays_on_loopback():
    assert site() == command_line.Site("127.0.0.1", 8501)


def test_a_classroom_listens_everywhere_and_shows_the_real_adapter_first(monkeypatch):
    monkeypatch.setattr(addresses, "interfaces", lambda: LAPTOP)
    chosen = site("--classroom", "--port", "9000")
    assert (chosen.address, chosen.own_url) == ("0.0.0.0", "http://localhost:9000")
    assert chosen.class_urls == tuple(
        f"http://{host}:9000" for host in ["192.168.1.20", "169.254.3.4", "172.17.0.1", "172.22.0.1"]
    )


def test_a_computer_on_no_network_says_so(monkeypatch):
    monkeypatch.setattr(addresses, "interfaces", lambda: LAPTOP[:1])
    with pytest.raises(SystemExit, match="on no network"):
        site("--classroom")


def test_the_interfaces_include_loopback():
    assert "127.0.0.1" in [address for _, address in addresses.interfaces()]


@pytest.mark.parametrize(
    ("typed", "url", "base_path"),
    [
        ("HTTP://Bayes.Example.edu:80/", "http://bayes.example.edu", ""),
        ("https://example.edu:8443/cs/board/", "https://example.edu:8443/cs/board", "/cs/board"),
    ],
)
def test_a_url_is_spelt_as_browsers_spell_it(typed, url, base_path):
    assert site("--classroom", "--url", typed) == command_line.Site("0.0.0.0", 8501, base_path, (url,))


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        ("--address 0.0.0.0", "Add --classroom"),
        ("--url http://example.edu", "Add --classroom"),
        ("--classroom answers.bif", "Everyone who joins would get a copy of “answers.bif”"),
        ("--classroom --hand-out", "needs a FILE"),
        ("--classroom --address lab-7", "use --url"),
        ("--classroom --url example.edu", "is not like http://"),
        ("--classroom --url http://example.edu:port", "is not like http://"),
    ],
)
def test_a_slip_gets_its_remedy(words, remedy, capsys):
    with pytest.raises(SystemExit):
        site(*words.split())
    assert remedy in capsys.readouterr().err


def test_the_browser_opens_once_the_server_listens(monkeypatch, capsys):
    opened = queue.Queue()
    monkeypatch.setattr(command_line.webbrowser, "open", opened.put)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        command_line._announce(command_line.Site("127.0.0.1", port), opens_browser=True)
    assert opened.get(timeout=10) == f"http://localhost:{port}"
    assert f"running at http://localhost:{port}" in capsys.readouterr().out


def test_streamlit_lets_through_whatever_is_within_the_limits():
    server = tomllib.loads((command_line.ROOT / ".streamlit/config.toml").read_text(encoding="utf-8"))["server"]
    sizes = ["maxUploadSize", "maxMessageSize", "maxWidgetStateSize"]
    assert {f"--server.{name}={server[name]}" for name in sizes} <= set(command_line._settings(site()))
    assert server["maxWidgetStateSize"] * 10**6 > limits.NETWORK_FILE_BYTES * 4 / 3  # files travel as base64
