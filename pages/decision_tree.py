"""Bayesian learning of decision trees."""

from ui.frames import lesson
from ui.lessons.decision_tree import parts

lesson.in_parts(
    "tree.part",
    "Decision trees",
    "A larger tree always fits at least as well, so the prior charges bits for each split.",
    {
        "The best tree": lesson.Part(parts.best_tree),
        "Ranking": lesson.Part(parts.ranking),
        "The price of a split": lesson.Part(parts.price_of_a_split),
        "MAP against average": lesson.Part(parts.prediction),
    },
)
