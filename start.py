"""Start Beliefboard from a checkout, installing what it needs into .venv.

python3 start.py [FILE] [--port N] [--no-browser] [--classroom]
python3 start.py test [--quick] [pytest's arguments]
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

from server.command_line import ROOT, read_arguments

ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(requirements: str) -> None:
    """Install that list, unless it is installed and no list has changed since."""
    lists = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    stamp = ENVIRONMENT / f"{Path(requirements).stem}-{hashlib.sha256(lists).hexdigest()[:16]}.installed"
    if stamp.exists() and PYTHON.exists():
        return
    print("Installing what Beliefboard needs. This happens once, and takes a minute or two.", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", str(ROOT / requirements)]):
        sys.exit("The installation failed; the reason is above. Check your internet connection, and run this again.")
    stamp.touch()


def run(*arguments: str) -> None:
    command = [str(PYTHON), *arguments]
    if os.name == "nt":  # which cannot replace a process
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is what tells users of older ones
        sys.exit("Beliefboard needs Python 3.11 or later. Get it from python.org, and run this again.")
    if sys.argv[1:2] == ["test"]:
        install("requirements-dev.txt")
        os.chdir(ROOT)
        run("-m", "pytest", "--numprocesses=2", "--dist=loadfile", *sys.argv[2:])
    else:
        read_arguments()
        install("requirements.txt")
        run(str(ROOT / "server/command_line.py"), *sys.argv[1:])


if __name__ == "__main__":
    main()
