"""Bayesian learning of decision trees."""

from ui.frames import lesson
from ui.lessons.decision_tree import parts

lesson.in_parts(
    "tree.part",
    "Decision trees",
    "A larger tree always fits at least as well, so the prior charges bits for each split.",
    {
        "The best tree": parts.best_tree,
        "Ranking": parts.ranking,
        "The price of a split": parts.price_of_a_split,
        "MAP against average": parts.prediction,
    },
)
