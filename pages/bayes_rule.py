"""Bayes' rule: from prior and likelihood to posterior."""

from ui.frames import lesson
from ui.lessons.bayes_rule import examples, from_table, lab_test

lesson.in_parts(
    "bayes.part",
    "Bayes' rule",
    "Multiply what you believed (the **prior**) by how well it predicts what you saw (the **likelihood**). "
    "Rescaled, that is the **posterior**.",
    {
        "Lab test": lab_test.as_areas,
        "10,000 people": lab_test.as_people,
        "Repeated tests": lab_test.repeated,
        "Two tests": lab_test.two_tests,
        "Toothache": examples.toothache,
        "Hair length": examples.hair_length,
        "Any hypotheses": examples.any_hypotheses,
        "From a table": from_table.from_a_table,
    },
)
