"""Our own Streamlit components, whose code lies in static/."""

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from ui.widgets.styles import sheet

# One import serves all updates, so that they arrive in order. Streamlit also says farewell to an update that the next
# has overtaken, while the component stays on the page.
_LOADER = """
let loading;
export default function (component) {
  loading ??= import(`${location.origin}%s/app/static/%s`);
  const mounted = loading.then((module) => module.update(component));
  return () => mounted.then((unmount) => {
    if (!component.parentElement.isConnected) unmount();
  });
}
"""


def component(name: str, module: str, style: str | None = None) -> ComponentRenderer:
    """`module` exports `update`, which gets each new `data` and returns what to call when the component leaves."""
    base_path = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    css = sheet(style) if style else None
    return st.components.v2.component(name, js=_LOADER % (base_path, module), css=css, isolate_styles=False)
