"""Clusters found by EM: mixtures of Gaussians, k-means, and naive Bayes with a hidden class."""

from functools import partial

from ui.frames import lesson
from ui.lessons.clusters import categories, parts

lesson.in_parts(
    "clusters.part",
    "Clusters and EM",
    "With no labels, EM guesses each case's cluster, refits the clusters, and repeats.",
    {
        "Step by step": partial(parts.on_points, parts.steps),
        "Restarts": partial(parts.on_points, parts.restarts),
        "How many clusters?": partial(parts.on_points, parts.how_many),
        "Categories": categories.categories_part,
        "How many kinds?": categories.how_many_kinds,
    },
)
