"""A spam filter: multinomial naive Bayes on labelled texts."""

from functools import partial

from ui.frames import lesson
from ui.lessons.text import parts

lesson.in_parts(
    "text.part",
    "Spam filter",
    "Forget the order of the words. Each one pulls towards the kind of text that uses it more.",
    {
        "One message": lesson.Part(partial(parts.on_model, parts.message)),
        "Telling words": lesson.Part(partial(parts.on_model, parts.telling_words)),
        "Accuracy": lesson.Part(partial(parts.on_model, parts.accuracy)),
    },
)
