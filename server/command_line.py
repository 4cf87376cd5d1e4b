"""The `beliefboard` command.

start.py reads the arguments before anything is installed, and the engine reads its limits when it is first imported,
so all imports beyond the standard library wait until they are needed.
"""

# ruff: noqa: PLC0415
import argparse
import atexit
import hashlib
import ipaddress
import os
import shutil
import signal
import socket
import sys
import tempfile
import threading
import time
import webbrowser
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[1]
DEFAULT_PORT = 8501
LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
INTERRUPTED = 130  # the exit status after Ctrl+C
_DESCRIPTORS = 8_192


@dataclass(frozen=True)
class Site:
    address: str  # to listen on
    port: int
    base_path: str = ""
    class_urls: tuple[str, ...] = ()  # where students may find it, likeliest first; empty outside a classroom

    @property
    def own_host(self) -> str:
        return "localhost" if self.address in (LOOPBACK, EVERY_INTERFACE) else self.address

    @property
    def own_url(self) -> str:
        return f"http://{self.own_host}:{self.port}{self.base_path}"


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="beliefboard", description="Draw, learn and query Bayesian networks.")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a network to open")
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, metavar="N", help="default: %(default)s")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    shared = parser.add_argument_group("for a class")
    shared.add_argument("--classroom", action="store_true", help="let others on the local network use it too")
    shared.add_argument("--hand-out", action="store_true", help="give everyone their own copy of FILE")
    shared.add_argument("--address", type=_address, metavar="IP", help="listen only here; default: on every network")
    shared.add_argument("--url", type=_url, help="the address that students use, if it is a name or a proxy's")
    return parser


def _address(text: str) -> str:
    try:
        return str(ipaddress.IPv4Address(text))
    except ValueError:
        raise argparse.ArgumentTypeError(f"“{text}” is not like 192.168.1.20. For a name, use --url.") from None


def _url(text: str) -> str:
    """As browsers spell it, which is what the Origin of a request is compared with."""
    with suppress(ValueError):
        parts = urlsplit(text)
        if parts.scheme in ("http", "https") and parts.hostname and not (parts.query or parts.fragment):
            is_usual = parts.port in (None, 80 if parts.scheme == "http" else 443)
            host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
            return f"{parts.scheme}://{host}{'' if is_usual else f':{parts.port}'}{parts.path.rstrip('/')}"
    raise argparse.ArgumentTypeError(
        f"“{text}” is not like http://lab-7.example.edu:8501 or https://example.edu/bayes."
    )


def read_arguments(words: list[str] | None = None) -> argparse.Namespace:
    parser = argument_parser()
    arguments = parser.parse_args(words)
    if not arguments.classroom and (arguments.hand_out or arguments.address or arguments.url):
        parser.error("--hand-out, --address and --url are for a class. Add --classroom.")
    if arguments.hand_out and not arguments.file:
        parser.error("--hand-out needs a FILE to hand out.")
    if arguments.classroom and arguments.file and not arguments.hand_out:
        parser.error(
            f"Everyone who joins would get a copy of “{arguments.file.name}”. If you mean that, add --hand-out. "
            "Otherwise leave it out, and open it in your own browser with File > Open."
        )
    return arguments


def choose_site(arguments: argparse.Namespace) -> Site:
    if not arguments.classroom:
        return Site(LOOPBACK, arguments.port)
    address = arguments.address or EVERY_INTERFACE
    if arguments.url:
        return Site(address, arguments.port, urlsplit(arguments.url).path, (arguments.url,))

    from server import addresses

    hosts = addresses.likeliest_first(addresses.interfaces()) if address == EVERY_INTERFACE else [address]
    if not hosts:
        sys.exit("This computer is on no network, so nobody could join. Connect it, or leave out --classroom.")
    return Site(address, arguments.port, class_urls=tuple(f"http://{host}:{arguments.port}" for host in hosts))


def main() -> None:
    # A running server takes Ctrl+C itself, closes down, and then passes it on to this.
    signal.signal(signal.SIGINT, lambda *_: sys.exit(INTERRUPTED))
    arguments = read_arguments()
    sys.path.insert(0, str(ROOT))  # once installed, the app lies there and not among the packages
    _place_compiled_code()
    site = choose_site(arguments)
    _check_port(site)
    os.environ["BELIEFBOARD_CLASSROOM"] = site.class_urls[0] if site.class_urls else ""
    os.environ["BELIEFBOARD_OPEN"] = os.environ["BELIEFBOARD_LAUNCH"] = ""
    if arguments.file:
        _check_file(arguments.file)
        os.environ["BELIEFBOARD_OPEN"] = str(arguments.file.resolve())
    if arguments.classroom:
        _allow_more_connections()
    if arguments.hand_out:
        folder = tempfile.TemporaryDirectory(prefix="beliefboard-")  # removed on exit
        _hand_out(arguments.file, Path(folder.name))

    from streamlit.web import cli

    threading.Thread(target=_announce, args=(site, not arguments.no_browser), daemon=True).start()
    os.chdir(ROOT)  # so that the settings of some other Streamlit app in the user's folder do not apply
    cli.main(["run", str(ROOT / "app.py"), *_settings(site)])


def _place_compiled_code() -> None:
    """Numba keeps it beside the source, and refuses to start if it finds nowhere to write."""
    from server.folders import is_writable, user_folder

    if "NUMBA_CACHE_DIR" in os.environ or is_writable(ROOT):
        return
    try:
        (folder := user_folder() / "numba").mkdir(parents=True, exist_ok=True)
    except (OSError, RuntimeError):  # a service's account may have no home
        atexit.register(shutil.rmtree, folder := Path(tempfile.mkdtemp(prefix="beliefboard-")), ignore_errors=True)
    os.environ["NUMBA_CACHE_DIR"] = str(folder)


def _settings(site: Site) -> list[str]:
    from engine.core import limits

    settings = {
        "server.address": site.address,
        "server.port": site.port,
        "server.maxUploadSize": limits.DATA_FILE_BYTES // 10**6,
        "server.maxMessageSize": limits.MESSAGE_BYTES // 10**6,
        "server.maxWidgetStateSize": limits.MESSAGE_BYTES // 10**6,
        "logger.hideWelcomeMessage": "true",
    }
    if site.class_urls:  # access_control.py checks the host
        settings |= {"server.allowedHosts": "*", "server.corsAllowedOrigins": site.class_urls[0]}
    if site.base_path:
        settings["server.baseUrlPath"] = site.base_path
    return [f"--{name}={value}" for name, value in settings.items()]


def _check_port(site: Site) -> None:
    """Moving to a free port would hide the user's work, which the browser keeps per address."""
    for port in (0, site.port):
        try:
            socket.create_server((site.address, port)).close()
        except (OSError, OverflowError):
            sys.exit(
                f"Port {port} is not free. If Beliefboard is already running, open {site.own_url}. "
                "Otherwise choose another port with --port."
                if port
                else f"{site.address} is not an address of this computer. Leave out --address to use them all."
            )


def _check_file(path: Path) -> None:
    import engine

    try:
        engine.read_network(path)
    except engine.UserError as error:
        sys.exit(str(error))


def _allow_more_connections() -> None:
    """Each tab takes four file descriptors, and macOS starts a process with only 256."""
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _DESCRIPTORS if ceiling == resource.RLIM_INFINITY else min(_DESCRIPTORS, ceiling)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))


def _hand_out(path: Path, folder: Path) -> None:
    """The class gets the file as it is now, and not whatever is saved over it later."""
    os.environ["BELIEFBOARD_OPEN"] = str(shutil.copy(path, folder))
    # The same in every process and after a restart, so that no student is pulled away from their work twice.
    os.environ["BELIEFBOARD_LAUNCH"] = hashlib.sha256(path.read_bytes()).hexdigest()[:16]


def _announce(site: Site, opens_browser: bool) -> None:
    while True:
        with suppress(OSError), socket.create_connection((site.own_host, site.port), timeout=1):
            break
        time.sleep(0.1)
    if opens_browser:
        page = f"{site.own_url}/join" if site.class_urls else site.own_url
        threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
    if site.class_urls:
        _invite(site)
    print(f"\n  Beliefboard is running at {site.own_url}. Press Ctrl+C to stop it.\n", flush=True)


def _invite(site: Site) -> None:
    import segno

    url, *others = site.class_urls
    is_local = ipaddress.ip_address(site.address).is_loopback
    reach = f"on {site.address}, for this computer or a proxy on it" if is_local else "to anyone on the local network"
    print(f"\n  Classroom: Beliefboard is listening {reach}.\n  Students open {url}\n")
    code = segno.make_qr(url)
    try:
        code.terminal(compact=True, border=2)
    except UnicodeEncodeError:  # a console without block characters
        code.terminal(border=2)
    print(f"\n  To project the address and this code, open {site.own_url}/join")
    if others:
        print(f"  If that is the wrong network, start again with --url and one of: {', '.join(others)}")


if __name__ == "__main__":
    main()
