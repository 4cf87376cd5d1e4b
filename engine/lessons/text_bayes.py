"""Multinomial naive Bayes for texts (Mitchell, 1997, section 6.10)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from engine.core.arrays import Bools, Floats, Ints, normalised
from engine.core.errors import TooLarge, UserError
from engine.core.phrases import folded, quoted
from engine.core.priors import estimate
from engine.core.variable import Variable
from engine.data.categories import read_column
from engine.data.counting import count
from engine.data.dataset import Dataset
from engine.inference.propagation import log
from engine.lessons.class_scores import Validation, leaders, posteriors, validate
from engine.lessons.examples import CLASS_NAMES, MOST_SCORES, check_classes
from engine.lessons.words import bags_of_words, words
from engine.model.column_choices import ColumnChoice

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class LabelledTexts:
    target: Variable
    labels: Ints
    weights: Floats
    vocabulary: list[str]
    occurrences: "csr_array"  # as in `Bags`, per row

    @cached_property
    def places(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.vocabulary)}


def suggest_columns(data: Dataset) -> tuple[str, str]:
    """The column of texts, which has the most writing, and that of labels, which has few values."""
    if len(data.columns) < 2:
        raise UserError("The table needs two columns: one of texts, and one of their labels, such as spam or not spam.")
    texts = max(data.columns, key=lambda column: sum(map(len, column.values[:1000])))
    others = [column for column in data.columns if column is not texts]
    labels = min(others, key=lambda c: (folded(c.name) not in CLASS_NAMES, len(c.values) < 2, len(c.values)))
    return texts.name, labels.name


def labelled_texts(data: Dataset, text_name: str, label_name: str) -> LabelledTexts:
    if text_name == label_name:
        raise UserError(f"{quoted(text_name)} cannot be both the texts and their labels. Choose another for one.")
    reading, column = read_column(data, label_name, ColumnChoice("states")), data.column(text_name)
    assert reading.variable is not None  # `read_column` refuses a column that has no states
    assert reading.codes is not None
    check_classes(reading.variable, reading.codes, data.weights)
    bags = bags_of_words([*column.values, ""])  # a blank's code of −1 picks the last
    if not bags.vocabulary:
        raise UserError(f"The column {quoted(text_name)} has no words. Choose the column that holds the texts.")
    if len(bags.vocabulary) * reading.variable.size > MOST_SCORES:
        raise TooLarge(f"The different words times the labels exceed the limit of {MOST_SCORES:,}. Use fewer labels.")
    occurrences = bags.occurrences[column.codes.astype(np.intp)]
    return LabelledTexts(reading.variable, reading.codes, data.weights, bags.vocabulary, occurrences)


@dataclass(frozen=True)
class WordPull:
    word: str
    times: int
    counts: Floats  # per class, in the texts that were learnt from
    logs: Floats  # per class, log P(word | class)

    def pull(self, towards: int, against: int) -> float:
        """The log of the factor by which its occurrences multiply the odds."""
        return float(self.times * (self.logs[towards] - self.logs[against]))


@dataclass(frozen=True)
class Verdict:
    pulls: tuple[WordPull, ...]  # in the order of the message
    unknown: tuple[str, ...]  # words that were never learnt, and count for nothing
    scores: Floats  # logs, per class

    @property
    def beliefs(self) -> Floats:
        return posteriors(self.scores[:, None])[:, 0]

    @property
    def winners(self) -> list[int]:
        return [int(label) for label in np.flatnonzero(leaders(self.scores[:, None]))]

    @property
    def rivals(self) -> tuple[int, int]:
        """The two likeliest classes, in their own order."""
        top = np.argsort(-self.scores, kind="stable")[:2]
        return int(top.min()), int(top.max())

    def strongest(self, most: int) -> list[WordPull]:
        """That many words that do most to separate the rivals, in the order of the message."""
        rivals = self.rivals
        ranked = sorted(range(len(self.pulls)), key=lambda place: -abs(self.pulls[place].pull(*rivals)))
        return [self.pulls[place] for place in sorted(ranked[:most])]


@dataclass(frozen=True)
class TextModel:
    texts: LabelledTexts
    class_cases: Floats
    counts: Floats  # (classes, vocabulary)
    imagined: float  # occurrences added to every word in every class

    @cached_property
    def is_known(self) -> Bools:
        """The vocabulary proper: a word met only in texts that were not learnt from is no part of it."""
        return np.asarray(self.counts.any(axis=0))

    @property
    def vocabulary_size(self) -> int:
        return int(self.is_known.sum())

    @property
    def can_compare(self) -> bool:
        """Whether two or more classes have texts."""
        return bool(np.count_nonzero(self.class_cases) > 1)

    @property
    def class_words(self) -> Floats:
        return np.asarray(self.counts.sum(axis=1))

    @property
    def log_prior(self) -> Floats:
        return log(normalised(self.class_cases))

    @cached_property
    def logs(self) -> Floats:
        """log P(word | class), and 0 for words outside the vocabulary."""
        return log(np.where(self.is_known, estimate(self.counts, self.imagined * self.is_known), 1))

    def scores(self, rows: Ints) -> Floats:
        """Log-scores for those rows of the texts, (classes, rows)."""
        return np.asarray((self.texts.occurrences[rows] @ self.logs.T).T + self.log_prior[:, None])

    def scores_of(self, messages: Iterable[str]) -> Floats:
        """Likewise for new texts."""
        bags = bags_of_words(messages)
        places = np.array([self.texts.places.get(word, -1) for word in bags.vocabulary], dtype=np.intp)
        logs = np.where(places >= 0, self.logs[:, places], 0)
        return np.asarray((bags.occurrences @ logs.T).T + self.log_prior[:, None])

    def judge(self, message: str) -> Verdict:
        pulls, unknown = [], []
        for word, times in Counter(words(message)).items():
            place = self.texts.places.get(word)
            if place is not None and self.is_known[place]:
                pulls.append(WordPull(word, times, self.counts[:, place], self.logs[:, place]))
            else:
                unknown.append(word)
        return Verdict(tuple(pulls), tuple(unknown), self.log_prior + sum(pull.times * pull.logs for pull in pulls))

    def telling_words(self, label: int, most: int) -> list["TellingWord"]:
        """The words that are the most times likelier in that class than in all the others together."""
        pair = np.stack([self.counts[label], np.delete(self.counts, label, axis=0).sum(axis=0)])[:, self.is_known]
        inside, outside = estimate(pair, self.imagined)
        ratios, places = inside / outside, np.flatnonzero(self.is_known)
        best = [at for at in np.lexsort((-pair[0], -ratios))[:most] if ratios[at] > 1 and pair[0, at] > 0]
        return [TellingWord(self.texts.vocabulary[places[at]], ratios[at], pair[0, at], pair[1, at]) for at in best]


@dataclass(frozen=True)
class TellingWord:
    word: str
    ratio: float
    inside: float  # its occurrences in the class
    outside: float


def fit(texts: LabelledTexts, imagined: float = 1.0, weights: Floats | None = None) -> TextModel:
    """`weights` replaces the texts' own, as for a training fold."""
    if not 0 < imagined < np.inf:
        raise UserError(f"Each word cannot be imagined {imagined:g} times. Give a number above 0.")
    weights = texts.weights if weights is None else weights
    lengths, sizes = np.diff(texts.occurrences.indptr), (texts.target.size, len(texts.vocabulary))
    counts = count([np.repeat(texts.labels, lengths), texts.occurrences.indices], sizes, np.repeat(weights, lengths))
    return TextModel(texts, count([texts.labels], sizes[:1], weights), counts, imagined)


def cross_validate(texts: LabelledTexts, imagined: float = 1.0, fold_count: int = 10, seed: int = 0) -> Validation:
    def score(training: Floats, rows: Ints) -> Floats:
        return fit(texts, imagined, training).scores(rows)

    return validate(score, texts.target.states, texts.labels, texts.weights, fold_count, seed)
