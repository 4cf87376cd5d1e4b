import engine
from engine.editing.edit import apply


def edited(start, *edits):
    """The last outcome of applying the edits to a network or a document."""
    document = start if isinstance(start, engine.Document) else engine.Document(start)
    for edit in edits:
        outcome = apply(document, edit)
        document = outcome.document
    return outcome


def first_column(outcome, name):
    return outcome.document.network.table(name)[..., 0].ravel().tolist()
