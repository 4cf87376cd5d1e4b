"""Every gesture and key, and the words that the product uses."""

import streamlit as st

from server import invitation
from session import launch
from ui.help.markup import controls_html, glossary_html
from ui.widgets import text
from ui.widgets.styles import add_style

add_style("help")
st.title("Help", anchor=False)
st.markdown(
    "New here? On the **Network** page, click a state and watch the bars move; then select a node to see why. "
    "This browser keeps your work, and Undo takes back any change."
)
if launch.CLASS_URL:
    st.markdown(
        f"Others can join at {text.plain(launch.CLASS_URL)} ([QR code]({invitation.PATH})). "
        "As this server is shared, very large networks and tables need Beliefboard on your own computer."
    )
controls, glossary = st.tabs(["Gestures and keys", "Glossary"])
with controls:
    st.caption(
        "Keys act on what is selected, or on what Tab has reached. From the panel, Esc goes back to the canvas. "
        "On a Mac, use ⌘ for Ctrl."
    )
    st.html(controls_html())
glossary.html(glossary_html())
