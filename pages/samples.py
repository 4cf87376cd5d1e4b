"""Networks to explore, each with its story and source."""

import streamlit as st

from session import samples
from ui.state import current_tab
from ui.widgets import table_picker, text
from ui.widgets.thumbnail import thumbnail

PER_ROW = 4


def card(sample: samples.Sample) -> None:
    document = samples.open_network(sample.file)
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        st.markdown(f"**{text.plain(sample.title)}**", width="content")
        if st.button("Open", key=f"open-{sample.file.partition('.')[0]}", type="primary", size="small"):
            current_tab.work().open(document)
            if sample.table:
                table_picker.choose_sample("learn", sample.table)
            current_tab.go_to_editor()
    st.html(thumbnail(document))
    st.markdown(text.plain(sample.story))
    text.note(f"Source: {sample.source}")


st.title("Samples")
st.caption("Each opens as your own copy. The network you have now stays under File ▸ Recent.")
for first in range(0, len(samples.INDEX.networks), PER_ROW):
    for column, listed in zip(st.columns(PER_ROW), samples.INDEX.networks[first:], strict=False):
        with column.container(border=True, height="stretch", gap="xsmall"):
            card(listed)
