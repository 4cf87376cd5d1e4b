"""The help as HTML."""

from collections.abc import Mapping
from html import escape

from ui.help.controls import CONTROLS, Control
from ui.help.glossary import GLOSSARY

_KEY_CAPS = {
    "ArrowLeft": "←",
    "ArrowRight": "→",
    "ArrowUp": "↑",
    "ArrowDown": "↓",
    "PageUp": "Page Up",
    "PageDown": "Page Down",
    "ContextMenu": "Menu",
    "Escape": "Esc",
    "-": "−",
}


def controls_html() -> str:
    return _columns(
        {title: f"<table><col><col><col>{''.join(map(_row, rows))}</table>" for title, rows in CONTROLS.items()}
    )


def glossary_html() -> str:
    return _columns({title: _definitions(words) for title, words in GLOSSARY.items()}, "is-glossary")


def _row(control: Control) -> str:
    keys = " ".join(f"<kbd>{escape(_KEY_CAPS.get(key, key))}</kbd>" for key in control.keys)
    gesture = escape(control.gesture)
    cells = f"<td>{gesture}</td><td class=keys>{keys}</td>" if keys else f"<td colspan=2>{gesture}</td>"
    return f"<tr><th scope=row>{escape(control.effect)}</th>{cells}</tr>"


def _definitions(words: Mapping[str, str]) -> str:
    return (
        f"<dl>{''.join(f'<dt>{escape(word)}</dt><dd>{escape(meaning)}</dd>' for word, meaning in words.items())}</dl>"
    )


def _columns(sections: Mapping[str, str], kind: str = "") -> str:
    body = "".join(f"<section><h2>{escape(title)}</h2>{content}</section>" for title, content in sections.items())
    return f"<div class='help-columns {kind}'>{body}</div>"
