"""Workbooks written as raw XML, for what no library would write."""

import io
import zipfile

from engine.formats.tables.writing import workbook_bytes

SPACES = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))


def members_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def ods_cell(text, attributes=""):
    return f'<table:table-cell office:value-type="string" {attributes}><text:p>{text}</text:p></table:table-cell>'


def ods_of(rows):
    """From each row's cells and how often it repeats."""
    body = "".join(f'<table:table-row table:number-rows-repeated="{n}">{cells}</table:table-row>' for cells, n in rows)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {SPACES}><office:body><office:spreadsheet>"
            f'<table:table table:name="Cases">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def xlsx_repeating(text, rows):
    """A column named x, whose cells all point to one shared text."""
    members = members_of(workbook_bytes({"x": []}))
    body = "".join(f'<row r="{at}"><c r="A{at}" t="s"><v>{int(at > 1)}</v></c></row>' for at in range(1, rows + 2))
    members["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{body}</sheetData></worksheet>"
    members["xl/sharedStrings.xml"] = f"<sst><si><t>x</t></si><si><t>{text}</t></si></sst>"
    return zipped(members)
