"""How often naive Bayes is right about cases that it did not learn from."""

from engine.core.numerals import percent
from engine.lessons.naive_bayes_uses import cross_validate, on_own_rows
from ui.lessons.naive_bayes.controls import Setup
from ui.lessons.shared.accuracy import fold_controls, show_validation
from ui.state.session_cache import remembered


def accuracy(setup: Setup) -> None:
    with setup.controls:
        folds, seed = fold_controls("naive-bayes")
    validation, seen = remembered(
        "naive-bayes.validation",
        (setup.job, folds, seed),
        lambda: (
            cross_validate(setup.examples, setup.estimation, folds, seed),
            on_own_rows(setup.model, setup.examples),
        ),
    )
    remark = f"On the very cases that it learnt from, it gets {percent(seen.accuracy)}."
    show_validation("naive-bayes.accuracy", validation, remark=remark)
