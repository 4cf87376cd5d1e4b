"""What version 1 left behind."""

import json
from pathlib import Path

VERSION_1 = Path(__file__).parent / "version_1"


def recorded(name):
    return json.loads((VERSION_1 / name).read_text(encoding="utf-8"))


NETWORK_LINK = (VERSION_1 / "lambs.link.txt").read_text().strip()
LESSON_LINKS = recorded("lesson-links.json")
