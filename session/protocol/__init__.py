"""Everything that passes between the browser and the server. Both ends are checked against these definitions.

After a change here, or to an edit's fields, run `python -m session.protocol.typescript`.
"""
