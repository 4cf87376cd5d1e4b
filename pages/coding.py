"""Entropy, Huffman codes and information gain."""

from ui.frames import lesson
from ui.lessons.coding import information_gain, parts

lesson.in_parts(
    "coding.part",
    "Information and codes",
    "The less likely something is, the more bits it takes to name it.",
    {
        "Huffman code": parts.best_code,
        "Bits and entropy": parts.bits_per_symbol,
        "Messages": parts.messages,
        "Your own code": parts.own_code,
        "Information gain": information_gain.information_gain,
    },
)
