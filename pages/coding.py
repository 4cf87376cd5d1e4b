"""Entropy, Huffman codes and information gain."""

from ui.frames import lesson
from ui.lessons.coding import information_gain, parts

lesson.in_parts(
    "coding.part",
    "Information and codes",
    "The less likely something is, the more bits it takes to name it.",
    {
        "Huffman code": lesson.Part(parts.best_code),
        "Bits and entropy": lesson.Part(parts.bits_per_symbol),
        "Messages": lesson.Part(parts.messages),
        "Your own code": lesson.Part(parts.own_code),
        "Information gain": lesson.Part(information_gain.information_gain, *information_gain.SETTINGS),
    },
)
