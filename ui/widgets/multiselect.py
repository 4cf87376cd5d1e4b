"""The list from which several things are chosen."""

from functools import partial

import streamlit as st

# Enter takes the first row, which would otherwise be "Select 6 matches" and not the top match.
multiselect = partial(st.multiselect, select_all=False)
