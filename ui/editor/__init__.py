"""The editor's place on a Streamlit page."""
