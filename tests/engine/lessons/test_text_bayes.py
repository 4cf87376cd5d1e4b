import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import engine
from engine import Dataset, UserError
from engine.learning.validation.folds import stratified_folds
from engine.lessons.class_scores import posteriors
from engine.lessons.text_bayes import cross_validate, fit, labelled_texts, suggest_columns
from engine.lessons.words import bags_of_words, words
from session.samples import table_path


def texts_in(path):
    data = engine.read_table(path)
    text_name, label_name = suggest_columns(data)
    column = data.column(text_name)
    return labelled_texts(data, text_name, label_name), np.array(column.values)[column.codes]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don’t WIN 'big' £5, it's $9!", "don't win big £ 5 it's $ 9"),
        ("Straße ＦＲＥＥ cafe\u0301 fr\u00adee", "strasse free café free"),
        ("Завтра ДОЖДЬ; غدا مطر", "завтра дождь غدا مطر"),
        ("कल बारिश होगी।", "कल बारिश होगी"),
        ("明天下雨。ok", "明 天 下 雨 ok"),
        ("すごい雨だ ไทย", "すご ごい 雨 だ ไท ทย"),
        ("hi❤️🎉", "hi ❤ 🎉"),
        ("… ' ''", ""),
    ],
)
def test_words_in_any_script(text, expected):
    assert words(text) == expected.split()


@given(st.text(st.characters(max_codepoint=127)))
def test_the_quick_way_for_ascii_changes_nothing(text):
    assert words(f"{text} é") == [*words(text), "é"]


@given(st.lists(st.text(), min_size=1, max_size=5))
def test_bags_hold_the_same_words(texts):
    bags = bags_of_words(texts)
    rows = np.split(bags.occurrences.indices, bags.occurrences.indptr[1:-1])
    assert [[bags.vocabulary[code] for code in row] for row in rows] == list(map(words, texts))


@pytest.mark.parametrize(("file", "imagined"), [("messages.csv", 1), ("six-scripts.csv", 0.3)])
def test_every_fold_agrees_with_scikit_learn_which_never_sees_the_tested_words(file, imagined):
    texts, raw = texts_in(table_path(file))
    for fold in stratified_folds(texts.labels, texts.weights, 3):
        used, tested = fold.training > 0, raw[fold.tested_rows]
        peer = make_pipeline(CountVectorizer(analyzer=words), MultinomialNB(alpha=imagined))
        expected = peer.fit(raw[used], texts.labels[used]).predict_proba(tested).T
        model = fit(texts, imagined, fold.training)
        assert posteriors(model.scores(fold.tested_rows)) == pytest.approx(expected)
        assert posteriors(model.scores_of(tested)) == pytest.approx(expected)
        assert model.judge(tested[0]).beliefs == pytest.approx(expected[:, 0])


def test_pulls_and_telling_words_by_hand():
    data = Dataset.from_cells({"text": ["win win cash", "see you", "", "unused"], "label": ["spam", "ham", "ham", ""]})
    model = fit(labelled_texts(data, "text", "label"))
    verdict = model.judge("WIN, win! unused")
    assert (model.vocabulary_size, verdict.unknown) == (4, ("unused",))
    assert np.exp(verdict.scores) == pytest.approx([2 / 3 / 6**2, (3 / 7) ** 2 / 3])
    assert np.exp(verdict.pulls[0].pull(1, 0)) == pytest.approx((18 / 7) ** 2)
    assert [(found.word, found.ratio) for found in model.telling_words(1, 5)] == [
        ("win", pytest.approx(18 / 7)),
        ("cash", pytest.approx(12 / 7)),
    ]


def test_a_count_is_as_good_as_repeated_rows():
    repeated = Dataset.from_cells({"text": ["a b", "a b", "c"], "label": ["x", "x", "y"]})
    weighted = Dataset.from_cells({"text": ["a b", "c"], "label": ["x", "y"]}, [2, 1])
    first, second = (fit(labelled_texts(data, "text", "label")).judge("a c") for data in (repeated, weighted))
    assert first.scores == pytest.approx(second.scores)


def test_texts_without_words_are_refused():
    with pytest.raises(UserError, match="has no words"):
        labelled_texts(Dataset.from_cells({"text": ["!!", ""], "label": ["x", "y"]}), "text", "label")


def test_real_text_messages(corpus):
    confusion = cross_validate(texts_in(corpus / "tables/sms.tsv")[0]).confusion
    assert confusion.case_count == 5574
    assert confusion.accuracy > 0.985
