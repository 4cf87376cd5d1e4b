"""Naive Bayes on any table."""

from functools import partial

from ui.frames import lesson
from ui.lessons.naive_bayes import accuracy, copied_feature, learnt_tables, new_table, one_case
from ui.lessons.naive_bayes.controls import on_model

lesson.in_parts(
    "naive-bayes.part",
    "Naive Bayes",
    "Treat the features as independent within a class, and multiply their evidence.",
    {
        "One case": lesson.Part(partial(on_model, one_case.one_case)),
        "What it learnt": lesson.Part(partial(on_model, learnt_tables.tables)),
        "Accuracy": lesson.Part(partial(on_model, accuracy.accuracy)),
        "Overconfidence": lesson.Part(partial(on_model, copied_feature.overconfidence)),
        "Classify a table": lesson.Part(partial(on_model, new_table.new_table)),
    },
)
