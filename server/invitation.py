"""The class's address and its QR code, on a page to project. It is plain HTML, so it opens no session."""

from html import escape

import segno
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Receive, Scope, Send

PATH = "join"

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Join the class · Beliefboard</title>
<link rel="icon" href="app/static/images/icon.svg">
<style>
  @font-face {{
    font-family: Inter; font-weight: 100 900; src: url(app/static/vendor/inter/inter-latin-wght-normal.woff2);
  }}
  html {{ color-scheme: light dark; font: 500 max(15px, 3vmin) Inter, system-ui, sans-serif; }}
  body {{ margin: 0; color: light-dark(#111827, #e8ebf0); background: light-dark(#fff, #14171d); }}
  main {{ display: grid; gap: 0.7rem; place-content: center; justify-items: center; min-height: 100vh; }}
  h1, p {{ margin: 0 1rem; text-align: center; }}
  h1 {{ font-size: 1.5rem; }}
  img {{ width: min(60vh, 86vw); border-radius: 0.5rem; }}
  a {{ color: light-dark(#1d4ed8, #a8c4ff); }}
  .address {{ font-size: min(3.2rem, {size:.1f}vw); font-weight: 700; overflow-wrap: anywhere; }}
</style>
<main>
  <h1>Join us on Beliefboard</h1>
  <img alt="A QR code of the address below" src="{code}">
  <p class="address">{url}</p>
  <p>Scan the code or type the address. Your own browser keeps your work. <a href="./">Go to the network</a></p>
</main>
</html>"""


def invitation(url: str) -> str:
    code = segno.make_qr(url, error="m").svg_data_uri(light="#fff", scale=10)
    return _PAGE.format(url=escape(url), code=escape(code), size=140 / max(len(url), 20))


def with_invitation(app: ASGIApp, url: str) -> ASGIApp:
    page = invitation(url)

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        is_asked_for = scope["type"] == "http" and scope["path"].endswith(f"/{PATH}")
        await (HTMLResponse(page) if is_asked_for else app)(scope, receive, send)

    return wrapped
