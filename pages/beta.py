"""Learning a probability from n successes in m trials."""

from ui.frames import lesson
from ui.lessons.beta import parts

SHARED = ("beta.prior.", "beta.mass")

lesson.in_parts(
    "beta.part",
    "Learning a probability",
    "The probability p is itself unknown. The curve shows how plausible each value is.",
    {
        "n of m": lesson.Part(parts.n_of_m, "beta.data.", *SHARED),
        "Flip by flip": lesson.Part(parts.flip_by_flip, *SHARED, "beta.flips"),
        "MAP and expected": lesson.Part(parts.converging, "beta.truth", "beta.length", "beta.seed", *SHARED),
        "Several data sets": lesson.Part(parts.several, "beta.sets", *SHARED),
        "Experts": lesson.Part(parts.experts, "beta.experts.", *SHARED),
    },
)
