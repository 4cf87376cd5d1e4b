"""Naive Bayes beside scikit-learn: `python -m benchmarks.naive_bayes [labelled texts]`.

Each side starts from the form that it keeps data in (arrays, or raw strings), and must give the same probabilities.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline

import engine
from engine.core.arrays import Floats
from engine.core.variable import Variable
from engine.lessons import naive_bayes, text_bayes
from engine.lessons.class_scores import posteriors
from engine.lessons.examples import Examples
from engine.lessons.words import words

SHAPES = [(150, 4, 3), (5_000, 50, 10), (200_000, 20, 2)]  # rows, features, classes


@dataclass(frozen=True)
class Side:
    fit: Callable[[], Any]
    predict: Callable[[Any], Floats]  # the model -> (rows, classes)

    def answer(self) -> Floats:
        return self.predict(self.fit())


def _variable(name: str, size: int) -> Variable:
    return Variable(name, tuple(map(str, range(size))))


def table_sides(rows: int, features: int, classes: int, is_gaussian: bool) -> tuple[Side, Side]:
    random = np.random.default_rng(0)
    labels = random.integers(classes, size=rows)
    numbers = random.normal(size=(classes, features))[labels] + 2 * random.normal(size=(rows, features))
    matrix: Any = numbers if is_gaussian else np.digitize(numbers, [-2, -0.5, 0.5, 2])
    cells = {f"f{at}": column.astype(np.float64 if is_gaussian else np.int16) for at, column in enumerate(matrix.T)}
    variables = {} if is_gaussian else {name: _variable(name, 5) for name in cells}
    examples = Examples(_variable("class", classes), labels, np.ones(rows), cells, variables)
    peer = GaussianNB(var_smoothing=0) if is_gaussian else CategoricalNB()
    return (
        Side(
            lambda: naive_bayes.fit(examples, naive_bayes.Estimation("add-one")),
            lambda model: posteriors(model.scores(cells, rows)).T,
        ),
        Side(lambda: peer.fit(matrix, labels), lambda model: model.predict_proba(matrix)),
    )


def made_up_texts(rows: int) -> engine.Dataset:
    random = np.random.default_rng(0)
    vocabulary = ["".join(random.choice(list("abcdefghijklmnop"), random.integers(2, 9))) for _ in range(20_000)]
    labels = random.integers(2, size=rows)
    texts = [
        " ".join(vocabulary[(rank + label) % 20_000] for rank in random.zipf(1.2, 20) % 20_000).capitalize() + "."
        for label in labels
    ]
    return engine.Dataset.from_cells({"label": list(map(str, labels)), "text": texts})


def text_sides(data: engine.Dataset) -> tuple[Side, Side]:
    """The peer is timed with its own, simpler cutting into words, and checked with ours."""
    text_name, label_name = text_bayes.suggest_columns(data)
    column = data.column(text_name)
    texts, labels = (
        [column.values[code] for code in column.codes],
        text_bayes.labelled_texts(data, text_name, label_name).labels,
    )
    ours = Side(
        lambda: text_bayes.fit(text_bayes.labelled_texts(data, text_name, label_name)),
        lambda model: posteriors(model.scores_of(texts)).T,
    )
    same = make_pipeline(CountVectorizer(analyzer=words), MultinomialNB()).fit(texts, labels)
    np.testing.assert_allclose(ours.answer(), same.predict_proba(texts), atol=1e-9)
    peer = make_pipeline(CountVectorizer(), MultinomialNB())
    return ours, Side(lambda: peer.fit(texts, labels), lambda model: model.predict_proba(texts))


def contests(text_file: str | None) -> Iterator[tuple[str, Side, Side]]:
    for kind in ("categorical", "Gaussian"):
        for rows, features, classes in SHAPES:
            ours, peer = table_sides(rows, features, classes, kind == "Gaussian")
            np.testing.assert_allclose(ours.answer(), peer.answer(), atol=1e-9)
            yield f"{kind}, {rows:,} × {features}, {classes} classes", ours, peer
    for data in (made_up_texts(200), made_up_texts(30_000), *([engine.read_table(text_file)] if text_file else [])):
        yield f"texts, {data.row_count:,}", *text_sides(data)


def _seconds(side: Side) -> tuple[float, float]:
    start = time.process_time()
    model = side.fit()
    middle = time.process_time()
    side.predict(model)
    return middle - start, time.process_time() - middle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="?", help="a table of labelled texts to time too")
    print("| Data | Fit | Peer | Times faster | Predict | Peer | Times faster |\n|---|---|---|---|---|---|---|")
    for name, ours, peer in contests(parser.parse_args().texts):
        mine, theirs = 1000 * np.min([[_seconds(ours), _seconds(peer)] for _ in range(7)], axis=0)
        print(f"| {name} |", *(f"{a:.2f} | {b:.2f} | {b / a:.1f} |" for a, b in zip(mine, theirs, strict=True)))


if __name__ == "__main__":
    main()
