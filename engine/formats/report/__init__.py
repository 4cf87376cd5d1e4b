"""A self-contained HTML report that prints well."""

from engine.formats.report.page import PARTS, PICTURE, Part, report

__all__ = ["PARTS", "PICTURE", "Part", "report"]
