"""Find a browser, or install one. Without one the browser tests fail; they are never skipped."""

import shutil
import subprocess
import sys
from pathlib import Path

# The shell has no window to draw, which saves a second of processor time in each test.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def launch(playwright):
    path = next(filter(None, map(shutil.which, NAMES)), playwright.chromium.executable_path)
    if not Path(path).exists() and subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]):
        raise RuntimeError("No Chromium or Chrome is on PATH, and installing one failed. Install one, and run again.")
    return playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])
