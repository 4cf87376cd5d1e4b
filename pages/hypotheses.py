"""Bayesian concept learning, and three ways to classify with its posterior."""

from ui.frames import lesson
from ui.lessons.hypotheses import parts

lesson.in_parts(
    "hypotheses.part",
    "Hypotheses",
    "A hidden rule says yes or no to each case. Give every possible rule a posterior.",
    {
        "Concept learning": parts.concept_learning,
        "MAP, Bayes-optimal and Gibbs": parts.three_classifiers,
        "Simulated errors": parts.simulated_errors,
    },
)
