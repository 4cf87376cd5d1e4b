"""Learning a probability from n successes in m trials."""

from ui.frames import lesson
from ui.lessons.beta import parts

lesson.in_parts(
    "beta.part",
    "Learning a probability",
    "The probability p is itself unknown. The curve shows how plausible each value is.",
    {
        "n of m": parts.n_of_m,
        "Flip by flip": parts.flip_by_flip,
        "MAP and expected": parts.converging,
        "Several data sets": parts.several,
        "Experts": parts.experts,
    },
)
