"""Call pyreadstat in a process of its own, since one wrong byte in a file can crash it, and the server with it.

That process runs this file as a script, which imports nothing of the engine so that it starts quickly.
"""

import io
import pickle
import re
import subprocess
import sys
from typing import Any

# pyreadstat knows only the commonest ways of showing a date.
_DATE = re.compile(r"%-?t?d.*|([AEJS]?DATE|MOYR|QYR|WKYR)[\d.]*")
_MOMENT = re.compile(r"%-?t[cC].*|(DATETIME|YMDHMS)[\d.]*")
_MOST_SECONDS = 300
_PYTHON_FAILED = 1  # an exit status

Loaded = tuple[dict[str, Any], Any]  # pyreadstat's metadata, and a DataFrame unless it would be too large


def load_apart(content: bytes, is_spss: bool, encoding: str | None, most_cells: int) -> Loaded | None:
    """None if the file is damaged."""
    job = pickle.dumps((content, is_spss, encoding, most_cells))
    try:
        done = subprocess.run(
            [sys.executable, "-P", __file__], input=job, capture_output=True, timeout=_MOST_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        return None
    if done.returncode == _PYTHON_FAILED:
        raise RuntimeError(done.stderr.decode(errors="replace"))
    loaded: Loaded | None = None if done.returncode else pickle.loads(done.stdout)
    return loaded


def load(content: bytes, is_spss: bool, encoding: str | None, most_cells: int) -> Loaded | None:
    import pyreadstat  # noqa: PLC0415 - only the other process needs it

    read: Any = pyreadstat.read_sav if is_spss else pyreadstat.read_dta
    try:
        _, about = read(io.BytesIO(content), encoding=encoding, metadataonly=True, user_missing=True)
        most_rows = most_cells // len(about.column_names)
        if (about.number_rows or 0) > most_rows:
            return vars(about), None
        formats = set(filter(None, about.original_variable_types.values()))
        frame, _ = read(
            io.BytesIO(content),
            encoding=encoding,
            row_limit=0 if about.number_rows else most_rows,  # a file need not say how long it is
            extra_date_formats=list(filter(_DATE.fullmatch, formats)),
            extra_datetime_formats=list(filter(_MOMENT.fullmatch, formats)),
        )
    except Exception:  # damage surfaces as errors of many kinds
        return None
    return (vars(about), frame) if all(isinstance(name, str) for name in frame) else None


if __name__ == "__main__":
    pickle.dump(load(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
