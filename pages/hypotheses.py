"""Bayesian concept learning, and three ways to classify with its posterior."""

from ui.frames import lesson
from ui.lessons.hypotheses import parts

lesson.in_parts(
    "hypotheses.part",
    "Hypotheses",
    "A hidden rule says yes or no to each case. Give every possible rule a posterior.",
    {
        "Concept learning": lesson.Part(parts.concept_learning),
        "MAP, Bayes-optimal and Gibbs": lesson.Part(parts.three_classifiers, "hypotheses.vote."),
        "Simulated errors": lesson.Part(parts.simulated_errors),
    },
)
