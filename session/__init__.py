"""One tab's work. Nothing here needs Streamlit, pandas or SciPy."""
