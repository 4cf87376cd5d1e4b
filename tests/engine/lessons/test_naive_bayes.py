import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm
from sklearn.naive_bayes import CategoricalNB, GaussianNB

import engine
from engine import Dataset, UserError
from engine.learning.validation.folds import stratified_folds
from engine.lessons.class_scores import posteriors
from engine.lessons.examples import examples_in, suggest_roles
from engine.lessons.naive_bayes import Estimation, fit
from engine.lessons.naive_bayes_network import as_network
from engine.lessons.naive_bayes_uses import classify, cross_validate, on_own_rows, with_copies, work_case
from session.samples import table_path

NONE, ADD_ONE = Estimation(), Estimation("add-one")
DAY = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": "true"}


def table(text, weights=None):
    heads, *rows = (line.split(",") for line in text.split())
    return Dataset.from_cells(dict(zip(heads, zip(*rows, strict=True), strict=True)), weights)


def examples_of(data):
    data = engine.read_table(table_path(data)) if isinstance(data, str) else data
    roles = suggest_roles(data)
    return examples_in(data, roles.target, roles.features, roles.measured)


def ask(data, estimation, **values):
    examples = examples_of(data)
    case = work_case(fit(examples, estimation), examples, values)
    return case, dict(zip(case.classes, case.beliefs, strict=True))


def test_the_lectures_day():
    case, _ = ask("tennis.csv", NONE, **DAY)
    assert case.classes == ("yes", "no")
    assert np.exp(case.scores) == pytest.approx([0.0052910, 0.0205714], abs=5e-8)
    assert [term.fraction(0)[::2] for term in case.terms] == [(9, 14), (2, 9), (3, 9), (3, 9), (3, 9)]


@pytest.mark.parametrize(
    ("outlook", "estimation", "no"),
    [("sunny", NONE, 0.79542), ("sunny", ADD_ONE, 0.72007), ("overcast", ADD_ONE, 0.2784), ("", NONE, 0.5902)],
)
def test_the_lectures_beliefs(outlook, estimation, no):
    assert ask("tennis.csv", estimation, **{**DAY, "outlook": outlook})[1]["no"] == pytest.approx(no, abs=5e-5)


def test_a_zero_count_is_named():
    case, beliefs = ask("tennis.csv", NONE, **{**DAY, "outlook": "overcast"})
    assert beliefs == {"yes": 1, "no": 0}
    assert [(label, term.value) for label, term in case.vetoes] == [(1, "overcast")]


def test_an_unknown_value_is_flagged_and_left_out():
    case, beliefs = ask("tennis.csv", NONE, **{**DAY, "outlook": "foggy", "humidity": " HIGH"})
    assert beliefs["no"] == pytest.approx(0.5902, abs=5e-5)
    assert ["foggy" in note for note in case.notes] == [True]


def test_all_scores_zero_has_no_winner_and_add_one_ties():
    fruit = table("colour,shape,fruit red,round,apple yellow,long,banana")
    case, _ = ask(fruit, NONE, colour="red", shape="long")
    assert (case.winners, len(case.vetoes)) == ([], 2)
    assert ask(fruit, ADD_ONE, colour="red", shape="long")[0].winners == [0, 1]


def test_a_value_unseen_in_a_class_keeps_its_place():
    model = fit(examples_of(table("level,class low,a low,a high,a mid,b")), ADD_ONE)
    learnt = model.features["level"].table
    assert dict(zip(learnt.node.states, learnt.values[0] * 6, strict=True)) == pytest.approx(
        {"low": 3, "mid": 1, "high": 2}
    )


@pytest.mark.parametrize(("is_overall", "p"), [(False, 1 / 3), (True, 4 / 14)])
def test_the_m_estimate(is_overall, p):
    model = fit(examples_of("tennis.csv"), Estimation("m-estimate", 4, is_overall))
    learnt = model.features["outlook"].table
    assert learnt.values[1, learnt.node.index("overcast")] == pytest.approx(4 * p / (5 + 4))
    assert model.prior == pytest.approx([9 / 14, 5 / 14])


@given(st.integers(0, 10**6))
def test_mixed_weighted_tables_agree_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    labels = np.arange(30) % 3
    codes, numbers = random.permutation(labels), random.normal(1e6 + labels, 1 + labels)
    weights = random.uniform(0.5, 3, 30)
    cells = {"code": list(map(str, codes)), "size": list(map(str, numbers)), "class": list(map(str, labels))}
    examples = examples_in(Dataset.from_cells(cells, weights), "class", ["code", "size"], ["size"])
    first = CategoricalNB().fit(codes[:, None], labels, weights)
    second = GaussianNB(var_smoothing=0).fit(numbers[:, None], labels, weights)
    expected = first.predict_joint_log_proba(codes[:, None]) + second.predict_joint_log_proba(numbers[:, None])
    assert pytest.approx(expected - first.class_log_prior_) == fit(examples, ADD_ONE).scores(examples.cells, 30).T


@pytest.mark.parametrize("file", ["iris.csv", "wine.csv"])
def test_cross_validation_agrees_with_scikit_learn_on_the_same_folds(file):
    examples = examples_of(file)
    matrix, labels, right = np.column_stack(list(examples.cells.values())), examples.labels, 0
    for fold in stratified_folds(labels, examples.weights):
        peer = GaussianNB(var_smoothing=0).fit(matrix[fold.training > 0], labels[fold.training > 0])
        right += (peer.predict(matrix[fold.tested_rows]) == labels[fold.tested_rows]).sum()
    assert cross_validate(examples, NONE).confusion.correct_count == right


def test_iris_on_its_own_rows(corpus):
    examples = examples_of(engine.read_table(corpus / "tables/iris.arff"))
    assert on_own_rows(fit(examples, NONE), examples).accuracy == pytest.approx(0.96)


def test_blanks_are_left_out_cell_by_cell():
    examples = examples_of(table("size,colour,class 1.5,red,a 2.5,,a ?,blue,a 7.5,red,b 9.5,red,b 100,red,"))
    model = fit(examples, Estimation(n_minus_one=True))
    assert model.class_cases.tolist() == [3, 2]
    assert model.features["size"].means.tolist() == [2, 8.5]
    assert model.features["size"].variances.tolist() == [0.5, 2]
    assert model.features["colour"].counts.sum(axis=1).tolist() == [2, 2]


@pytest.mark.parametrize("rows", ["1.5,a 1.5,a 2.5,b 4.5,b", "0.1,a 0.1,b", "1.5,a 2.5,a ,b", "1.5,a"])
def test_a_class_without_spread_gives_finite_scores(rows):
    case, beliefs = ask(table(f"size,class {rows}"), NONE, size="2")
    assert np.isfinite(case.scores).all()
    assert sum(beliefs.values()) == pytest.approx(1)


def test_many_features_do_not_underflow_and_only_the_certain_is_one():
    beliefs = posteriors(np.array([[-5000.0, 0, 0, -np.inf], [-5000.0, -9000, -np.inf, -np.inf]]))
    assert beliefs[:, [0, 2, 3]].tolist() == [[0.5, 1, 0], [0.5, 0, 0]]
    assert 0 < beliefs[1, 1] < beliefs[0, 1] < 1


def test_copies_are_as_if_the_column_were_there_twice():
    data = engine.read_table(table_path("iris.csv"))
    width = data.column("sepal width")
    doubled = examples_of(Dataset((type(width)("again", width.values, width.codes), *data.columns), data.weights))
    sure, right = with_copies(examples_of(data), NONE, "sepal width", 2)
    assert right[1] == pytest.approx(cross_validate(doubled, NONE).confusion.accuracy)
    assert sure[1] == pytest.approx(with_copies(doubled, NONE, "again", 1)[0][0])
    copied = ask("tennis.csv", NONE, **DAY)[0].scores_with_copies("outlook", 3)
    assert np.exp(copied[:, 2]) == pytest.approx([(2 / 9) ** 2 / 189, 0.6**2 * 18 / 875])


def test_the_network_gives_the_same_beliefs():
    examples = examples_of("tennis.csv")
    model = fit(examples, ADD_ONE)
    made, findings = as_network(model, work_case(model, examples, DAY))
    assert findings == DAY
    assert engine.JunctionTree(made.network).query(findings)["play"][1] == pytest.approx(0.72007, abs=5e-6)


@pytest.mark.parametrize(("typed", "cuts"), [("", [2, 3, 4, 5, 6]), ("4,7", [2, 3, 4, 4.6995, 4.7005, 5, 6])])
def test_bell_curves_become_areas_with_a_note(typed, cuts):
    examples = examples_of("iris.csv")
    model = fit(examples, NONE)
    made, _ = as_network(model, work_case(model, examples, {"petal length": typed}))
    bell, table = model.features["petal length"], made.network.table("petal length")
    assert list(made.network.variable("petal length").cuts) == cuts
    areas = np.diff(norm.cdf([-np.inf, *cuts, np.inf], bell.means[:, None], bell.spreads[:, None]))
    assert table == pytest.approx(areas)
    assert table.min() > 0
    assert "cut into ranges" in made.notes[0]


def test_a_case_takes_numbers_as_any_field_does():
    examples = examples_of("iris.csv")
    model = fit(examples, NONE)
    assert work_case(model, examples, {"petal length": "9/2"}).terms[1].value == "4.5"
    with pytest.raises(UserError, match="for “petal length” could mean 4500 or 4"):
        work_case(model, examples, {"petal length": "4,500"})


def test_a_second_table_is_matched_by_name_and_doubts_are_remarked():
    examples = examples_of(table("colour,shape,fruit red,round,apple yellow,long,banana"))
    found = classify(fit(examples, NONE), examples, table("Shape,COLOUR,Remark round,red,x long,red,y long,blue,z ,,w"))
    assert found.columns["Predicted fruit"] == ["apple", "", "banana", ""]
    assert found.columns["P(apple)"] == pytest.approx([1, np.nan, 0, 0.5], nan_ok=True)
    assert list(found.columns["Remark"]) == ["x", "y", "z", "w"]
    assert found.columns["Remark 2"] == [
        "",
        "Every class scores 0.",
        "Left out colour = blue.",
        "A tie between apple and banana.",
    ]
    with pytest.raises(UserError, match="same names"):
        classify(fit(examples, NONE), examples, table("other,more 1,2"))


def test_roles_suit_a_real_table(corpus):
    roles = suggest_roles(engine.read_table(corpus / "tables/titanic_train.csv"))
    assert roles.measured == ("Age", "Fare")
    assert not {"Name", "PassengerId", "Ticket"} & set(roles.features)
