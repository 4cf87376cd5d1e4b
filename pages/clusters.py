"""Clusters found by EM: mixtures of Gaussians, k-means, and naive Bayes with a hidden class."""

from functools import partial

from ui.frames import lesson
from ui.lessons.clusters import categories, parts

lesson.in_parts(
    "clusters.part",
    "Clusters and EM",
    "With no labels, EM guesses each case's cluster, refits the clusters, and repeats.",
    {
        "Step by step": lesson.Part(partial(parts.on_points, parts.steps)),
        "Restarts": lesson.Part(partial(parts.on_points, parts.restarts)),
        "How many clusters?": lesson.Part(partial(parts.on_points, parts.how_many)),
        "Categories": lesson.Part(categories.categories_part, "clusters.categories."),
        "How many kinds?": lesson.Part(categories.how_many_kinds, "clusters.categories."),
    },
)
