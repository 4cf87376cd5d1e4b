"""Serves static/chart.js the copy of plotly.js that comes with the Python package, so the two always match."""

import gzip
from functools import cache
from importlib.resources import files

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

# Charts ask for it by its version, so browsers may keep it.
_HEADERS = {"Cache-Control": "max-age=31536000, immutable", "Content-Encoding": "gzip"}


@cache
def _packed() -> bytes:
    """Streamlit would pack these 5 MB again for each student."""
    return gzip.compress((files("plotly") / "package_data" / "plotly.min.js").read_bytes(), compresslevel=1)


def _respond(_request: Request) -> Response:
    return Response(_packed(), headers=_HEADERS, media_type="text/javascript")


ROUTE = Route("/{base_path:path}app/plotly.js", _respond)
