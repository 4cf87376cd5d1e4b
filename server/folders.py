"""Where Beliefboard may write when it is installed in a folder that the user cannot change."""

import os
import sys
from pathlib import Path


def is_writable(folder: Path) -> bool:
    """By trying, since `os.access` overlooks Windows' permissions."""
    probe = folder / f".probe-{os.getpid()}"
    try:
        probe.touch()
        probe.unlink()
    except OSError:
        return False
    return True


def user_folder() -> Path:
    """For what can be made again. It need not exist yet."""
    usual = {"win32": "AppData/Local", "darwin": "Library/Caches"}.get(sys.platform, ".cache")
    chosen = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    return Path(chosen or Path.home() / usual) / "beliefboard"
