"""Minimum description length, which is MAP in bits."""

from ui.frames import lesson
from ui.lessons.mdl import parts

lesson.in_parts(
    "mdl.part",
    "Shortest description",
    "Send a model, then the data in that model's code. The shortest message (MDL) names the most probable model (MAP).",
    {
        "Coins": lesson.Part(parts.coins, "mdl.coins."),
        "Polynomials": lesson.Part(parts.polynomials, "mdl.curves."),
        "Networks": lesson.Part(parts.networks, "mdl.networks."),
    },
)
