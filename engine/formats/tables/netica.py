"""Netica's case files, which are delimited text with comments anywhere."""

import io
import re
from typing import TextIO

from engine.core.errors import UserError

_COMMENT = re.compile(r'("[^"\n]*+")|(?<![ \t:])[ \t]*+//.*+|/\*(?s:.*?)(\*/|\Z)')


def is_case_file(head: bytes, file_name: str) -> bool:
    return file_name.lower().endswith(".cas") or b"~->[CASE-1]->~" in head


def without_comments(text: TextIO) -> TextIO:
    """Every line keeps its number."""

    def replacement(found: re.Match[str]) -> str:
        if found[2] == "":
            line = found.string.count("\n", 0, found.start()) + 1
            raise UserError(f"Line {line:,} opens a comment with /* that never ends. Close it with */.")
        return found[1] or "\n" * found[0].count("\n")

    whole = text.read()
    # The search is slow, and most long files have comments only at the top.
    end = whole.find("\n", max(0, *(whole.rfind(sign) for sign in ("//", "/*", "*/")))) + 1 or len(whole)
    return io.TextIOWrapper(io.BytesIO((_COMMENT.sub(replacement, whole[:end]) + whole[end:]).encode()), "utf-8")
