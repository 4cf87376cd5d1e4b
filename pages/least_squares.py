"""Least squares as maximum likelihood, and a prior on the weights."""

from ui.frames import lesson
from ui.lessons.least_squares import parts

lesson.in_parts(
    "squares.part",
    "Least squares",
    "If each point is a curve plus Gaussian noise, the most likely curve has the least squared error.",
    {
        "The fit": lesson.Part(parts.the_fit),
        "Error and likelihood": lesson.Part(parts.error_and_likelihood),
        "A prior on the weights": lesson.Part(parts.with_prior),
    },
)
