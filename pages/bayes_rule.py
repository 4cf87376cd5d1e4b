"""Bayes' rule: from prior and likelihood to posterior."""

from ui.frames import lesson
from ui.lessons.bayes_rule import examples, from_table, lab_test

lesson.in_parts(
    "bayes.part",
    "Bayes' rule",
    "Multiply what you believed (the **prior**) by how well it predicts what you saw (the **likelihood**). "
    "Rescaled, that is the **posterior**.",
    {
        "Lab test": lesson.Part(lab_test.as_areas, "bayes.lab."),
        "10,000 people": lesson.Part(lab_test.as_people, "bayes.lab."),
        "Repeated tests": lesson.Part(lab_test.repeated, "bayes.lab."),
        "Two tests": lesson.Part(lab_test.two_tests, "bayes.lab."),
        "Toothache": lesson.Part(examples.toothache, "bayes.tooth."),
        "Hair length": lesson.Part(examples.hair_length, "bayes.hair."),
        "Any hypotheses": lesson.Part(examples.any_hypotheses, "bayes.own."),
        "From a table": lesson.Part(from_table.from_a_table, "bayes.counted."),
    },
)
