"""Find the formulas of an .xlsx that have no results, as when a program other than a spreadsheet wrote it."""

import io
import re
import zipfile

from defusedxml.ElementTree import fromstring

from engine.formats.tables.archives import pieces

_FORMULA = re.compile(  # gives its column, row, other attributes and result
    rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,9})"([^<>]*+)>\s*+<(?:\w+:)?f\b[^<>]*?(?:/>|>[^<]*+</[\w:]+>)\s*+'
    rb"(?:<(?:\w+:)?v\b[^<>]*+>([^<]*+))?</"
)
_LONGEST_CELL = 50_000  # bytes of XML


def uncalculated(content: bytes, sheet_name: str) -> dict[int, str]:
    """By row, from 1: the address of the first such cell."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= set(archive.namelist()):
            return {}
        book = fromstring(archive.read("xl/workbook.xml"))
        targets = {
            link.get("Id"): link.get("Target", "") for link in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        }
        sheet = next((sheet.attrib for sheet in book.iterfind(".//{*}sheet") if sheet.get("name") == sheet_name), {})
        target = next((targets.get(value, "") for key, value in sheet.items() if key.endswith("}id")), "")
        if (path := target[1:] if target.startswith("/") else f"xl/{target}") not in archive.namelist():
            return {}
        empty: dict[int, str] = {}
        zeros: dict[int, str] = {}
        # Some writers put 0 for every result, and ask for the workbook to be calculated when it is opened.
        are_placeholders = any(it.get("fullCalcOnLoad") in ("1", "true") for it in book.iterfind("{*}calcPr"))
        tail = b""
        with archive.open(path) as member:
            for piece in pieces(member):
                text, tail = tail + piece, piece[-_LONGEST_CELL:]
                for column, row, attributes, result in _FORMULA.findall(text) if b"f>" in text else ():
                    if not result.strip() and b't="str"' not in attributes:  # a formula may give empty text
                        empty.setdefault(int(row), (column + row).decode())
                    elif result == b"0" and are_placeholders:
                        zeros.setdefault(int(row), (column + row).decode())
                    else:
                        are_placeholders = False
    return zeros | empty if are_placeholders else empty
