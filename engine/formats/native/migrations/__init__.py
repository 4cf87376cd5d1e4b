"""Numbered migrations lead from each released version of the saved file to the next.

Each takes the file as plain JSON values, and raises `msgspec.ValidationError` if it is damaged.
"""

from typing import Any

from engine.formats.native.migrations import from_version_1
from engine.model.losses import Loss

_MIGRATIONS = {1: from_version_1.migrate}


def migrated(file: dict[str, Any]) -> tuple[dict[str, Any], tuple[Loss, ...]]:
    """The file in the latest version, and what could not be carried there."""
    losses: list[Loss] = []
    while migrate := _MIGRATIONS.get(version := file["version"]):
        file = {**migrate(file, losses), "version": version + 1}
    return file, tuple(losses)
