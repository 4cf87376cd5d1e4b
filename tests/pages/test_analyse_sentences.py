"""The Analyse page's sentences are read back, and their claims checked by enumeration."""

import re
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from scipy import stats

from engine import Document, JunctionTree, Network
from engine.analysis.likeliest import is_tied
from engine.analysis.reach import bearing_tables
from engine.core.arrays import normalised
from engine.core.intervention import intervene
from engine.model.scenarios import Scenario
from tests import oracles
from tests.engine.analysis.questions import chest_clinic, generated_documents
from tests.pages.driver import labelled, words
from tests.pages.figures import number, tables, tree
from tests.pages.test_analyse import ask

GENERATED = [
    (document, free)
    for document in generated_documents(16)
    if len(
        free := [
            n
            for n in document.network.names
            if not isinstance({**document.findings, **document.interventions}.get(n), str)
        ]
    )
    > 1
]
on_generated = pytest.mark.parametrize(("document", "free"), GENERATED)


def posterior(network, findings, *names):
    table = oracles.marginal(network, oracles.joint(network, findings), *names)
    return table / table.sum() if table.any() else None


def said(page, pattern):
    return re.search(pattern, words(page).replace("**", ""))


def share(text):
    """What a shown percentage stands for."""
    return pytest.approx(float(text.strip("<>%")) / 100, abs=0.00051)


def information(table):
    """In bits, between the first axis and the second, given any others."""
    apart = table.sum(0, keepdims=True) * table.sum(1, keepdims=True)
    ratios = (table * table.sum((0, 1)))[table > 0] / apart[table > 0]
    return float(table[table > 0] @ np.log2(ratios))


@on_generated
def test_what_to_observe(document, free):
    target, *others = free
    page = ask("next", document, target=target)
    bits = {name: information(posterior(document.acted_on, document.findings, name, target)) for name in others}
    if best := said(page, r"Observe (n\d)\. It is expected to tell <?([\d.]+) bits"):
        assert [bits[best[1]], float(best[2])] == pytest.approx([max(bits.values())] * 2, abs=1e-4)
        rest = said(page, r"The (?:one other node|other ([2-9]) nodes) that you could observe would tell nothing")
        assert int((rest[1] or 1) if rest else 0) == sum(value < 1e-12 for value in bits.values())
    else:
        assert said(page, "no other node can tell anything")
        assert max(bits.values()) < 1e-9


@on_generated
def test_explanations_and_combinations(document, free):
    network, findings, (first, second, *_) = document.acted_on, document.findings, free
    page, whole = ask("likeliest", document), posterior(network, findings, *free)
    assert whole.max() == share(said(page, r"probability is (\S+%)")[1])
    assert bool(said(page, "It is a tie")) == (np.isclose(whole, whole.max(), rtol=1e-10, atol=0).sum() > 1)
    pair = posterior(network, findings, first, second)
    page = ask("likeliest", document, likeliest_view="Chosen nodes", likeliest_nodes=[first, second])
    best = said(page, rf"combination is {first} = s(\d) and {second} = s(\d), at (\S+%)")
    assert pair[int(best[1]), int(best[2])] == pytest.approx(pair.max())
    assert pair.max() == share(best[3])
    page = ask("joint", document, joint_of=[f"{first} = s0", f"{second} = s1"])
    assert pair[0, 1] == share(said(page, r"s1 is (\S+%)")[1])


@on_generated
def test_seeing_and_doing(document, free):
    effect = free[0]
    cause = max(
        (name for name in document.network.names if name != effect),
        key=lambda name: len(document.network.parents(name)),
    )
    page, rest = (
        ask("doing", document, doing_cause=cause, doing_effect=effect),
        document.standing.renamed({cause: None}),
    )
    network = intervene(document.network, rest.interventions)
    before, seeing = (posterior(network, {**rest.findings, **more}, effect) for more in ({}, {cause: "s0"}))
    doing = posterior(intervene(network, {cause: "s0"}), rest.findings, effect)
    if agreed := said(page, r"agree: .* = s(\d) is (\S+%)"):
        assert seeing == pytest.approx(doing)
        assert doing[int(agreed[1])] == share(agreed[2])
    elif differ := said(page, r"= s(\d) at (\S+%)\. Making it happen puts that at (\S+%)(, just as before)?"):
        assert [seeing[int(differ[1])], doing[int(differ[1])]] == [share(differ[2]), share(differ[3])]
        assert bool(differ[4]) == (before is not None and np.allclose(before, doing, rtol=1e-9, atol=0))
    else:
        assert seeing is None or doing is None
    assert bool(said(page, "All three are given")) == bool(rest.nodes)


@on_generated
def test_independence_and_the_blanket(document, free):
    network, (first, second, *_) = document.acted_on, free
    page = ask("independence", document, target=first, independence_other=second)
    others = {name: finding for name, finding in document.findings.items() if name not in (first, second)}
    if said(page, r"are independent"):
        assert information(posterior(network, others, first, second)) < 1e-12
    else:
        assert said(page, "are connected")
        has_zeros = not all(table.values.all() for table in document.network.factors)
        assert has_zeros or information(posterior(network, others, first, second)) > 1e-12
    page = ask("blanket", document, target=first)
    members = re.findall(r"n\d", said(page, r"blanket of n\d is ([^.]*)|has no arcs()")[1] or "")
    for outsider in set(network.names) - {first, *members}:
        assert information(posterior(network, document.findings, first, outsider, *members)) < 1e-12


def with_entry(network, name, cell, value):
    """The rest of the row is rescaled in proportion, or shares equally beside a 1."""
    table = network.table(name).copy()
    row = table[cell[:-1]]
    row[cell[-1]] = 0
    row[:] = row if row.any() else np.arange(len(row)) != cell[-1]
    row *= (1 - value) / row.sum()
    row[cell[-1]] = value
    return network.with_factors([network.factor(name).with_values(table)])


@on_generated
def test_the_number_that_matters_most(document, free):
    network, target, page = document.acted_on, free[0], ask("matter", document, target=free[0])

    def belief(name, cell, value):
        return posterior(with_entry(network, name, cell, value), document.findings, target)

    ends = {
        (name, cell): sorted(belief(name, cell, value)[0] for value in (p / (2 - p), 2 * p / (1 + p)))
        for name in set(network.names) - set(document.interventions)
        for cell, p in np.ndenumerate(network.table(name))
    }
    widths = {entry: high - low for entry, (low, high) in ends.items()}
    assert all(
        width < 1e-12 or name in bearing_tables(network, target, document.findings)
        for (name, _), width in widths.items()
    )
    if not (top := said(page, r"P\((.*)\) matters most: it moves n\d = s0 between (\S+%) and (\S+%)")):
        assert max(widths.values()) < 1e-9
        return
    (name, own), *parents = re.findall(r"(n\d) = s(\d)", top[1])
    entry = name, (*(int(state) for _, state in parents), int(own))
    assert widths[entry] == pytest.approx(max(widths.values()))
    assert ends[entry] == [share(top[2]), share(top[3])]
    if stays := said(page, r"Whatever it is, s(\d) stays"):
        assert {belief(*entry, value).argmax() for value in (1e-6, 0.5, 1 - 1e-6)} == {int(stays[1])}
    for side, value, state in re.findall(
        r"(Above|Below) \*\*([\d.]+)\*\*, the most likely state flips to \*\*s(\d)", words(page)
    ):
        assert belief(*entry, float(value) + (1e-4 if side == "Above" else -1e-4)).argmax() == int(state)


@on_generated
def test_the_junction_tree(document, free):
    network, page = document.acted_on, ask("tree", document)
    items = tree(page)
    cliques = [set(re.findall(r"n\d", " ".join(item["lines"]))) for item in items]
    size = said(page, r"(\d) cliques?: groups of up to (\d) node")
    assert [int(size[1]), int(size[2])] == [len(cliques), max(map(len, cliques))]
    links = nx.empty_graph(len(items))
    links.add_edges_from((at, item["parent"]) for at, item in enumerate(items) if item["parent"] is not None)
    assert nx.is_forest(links)
    for name in network.names:
        assert any({name, *network.parents(name)} <= clique for clique in cliques)
        assert nx.is_connected(links.subgraph(at for at, clique in enumerate(cliques) if name in clique))
    [((*names, _), *rows)] = tables(page)
    chosen, joint = cliques.index(set(names)), posterior(network, document.findings, *names)
    assert [number(row[-1]) for row in rows] == pytest.approx(joint.ravel(), rel=1e-4)
    shared, above = said(page, "It shares (.*) with the clique above"), items[chosen]["parent"]
    assert set(re.findall(r"n\d", shared[1] if shared else "")) == (
        set() if above is None else cliques[chosen] & cliques[above]
    )


def drawn_beliefs(document, target, cases, count=20_000):
    """(draws, states): the target's belief by enumeration, with every row drawn from its Dirichlet distribution."""
    network, random, operands = document.acted_on, np.random.default_rng(0), []
    for name in network.names:
        table, axes = network.table(name), [network.names.index(one) for one in (*network.parents(name), name)]
        gammas = random.gamma(cases * table, size=(count, *table.shape))
        finding = document.findings.get(name, 1.0)
        weights = np.array(network.states(name)) == finding if isinstance(finding, str) else np.array(finding)
        operands += [gammas / gammas.sum(axis=-1, keepdims=True) * weights, [..., *axes]]
    joint = np.einsum(*operands, [..., network.names.index(target)], optimize=True)
    return joint / joint.sum(axis=1, keepdims=True)


@on_generated
def test_credible_intervals(document, free):
    target = free[0]
    page = ask("sure", document, target=target, sure_typed=40)
    belief, low, high = said(page, r"s0 stands at (\S+%)\..* lies between (\S+%) and (\S+%), with 95%").groups()
    assert posterior(document.acted_on, document.findings, target)[0] == share(belief)
    least, most = np.quantile(drawn_beliefs(document, target, 40)[:, 0], [[0.012, 0.96], [0.04, 0.988]])
    ends = np.array([float(end.strip("<>%")) / 100 for end in (low, high)])
    assert ((least - 0.00051 <= ends) & (ends <= most + 0.00051)).all()


@pytest.mark.parametrize("cases", [3, 100, 10**5, 10**9])
@pytest.mark.parametrize("chance", [0.5, 0.123456, 0.0002, 0.9996])
def test_the_interval_of_one_number(chance, cases):
    page = ask("sure", Document(oracles.binary_network(A=([], chance))), sure_view="One row", sure_typed=cases)
    value, low, high = map(number, said(page, r"number (\S+) .* lies between (\S+) and (\S+), with 95%").groups())
    ends = stats.beta.interval(0.95, chance * cases, (1 - chance) * cases)
    assert [value, low, high] == pytest.approx([chance, *ends], abs=np.ptp(ends) / 10)


@on_generated
def test_sets_of_findings(document, free):
    network, target = document.network, free[0]
    sets = {"Seen": Scenario({free[1]: "s0"}), "Done": Scenario({}, {free[1]: "s1"}), "Mine": document.standing}
    page = ask("sets", replace(document, scenarios=sets), sets_nodes=[target])
    [((_, *titles), *rows)] = tables(page)
    firsts = {}
    for column, (title, one) in enumerate({"No findings": Scenario(), **sets}.items(), 1):
        acted_on, (*shown, evidence) = intervene(network, one.interventions), (row[column] for row in rows)
        assert titles[column - 1] == title
        if (belief := posterior(acted_on, one.findings, target)) is None:
            assert {*shown, evidence} == {"–"}
            continue
        firsts[title] = belief[0]
        assert belief.tolist() == list(map(share, shown))
        if all(isinstance(finding, str) for finding in one.findings.values()):
            assert oracles.joint(acted_on, one.findings).sum() == share(evidence)
    ends = [min(firsts.values()), max(firsts.values())]
    if ranges := said(page, r"= s0 ranges from (\S+) \((.+)\) to (\S+) \((.+)\)"):
        assert ends == [share(ranges[1]), share(ranges[3])]
        assert ends == pytest.approx([firsts[ranges[2]], firsts[ranges[4]]])
    else:
        assert ends == [share(said(page, r"stays at (\S+) throughout")[1])] * 2


def test_sets_are_told_apart_by_a_state_on_which_they_differ():
    rows = [[0.2, 0.7, 0.1], [0.2, 0.1, 0.7]]
    network = Network.from_tables({"X": (["a", "b"], [], [0.5, 0.5]), "Y": (["low", "mid", "high"], ["X"], rows)})
    page = ask("sets", Document(network, findings={"X": "a"}), sets_nodes=["Y"])
    assert said(page, r"Y = mid ranges from 40.0% \(No findings\) to 70.0% \(Now\)")


def test_seeing_and_doing_are_told_apart_by_a_state_on_which_they_differ():
    rows = [[[0.2, 0.7, 0.1], [0.2, 0.1, 0.7]]] * 2
    network = Network.from_tables(
        {
            "Z": (["a", "b"], [], [0.5, 0.5]),
            "X": (["a", "b"], ["Z"], [[0.9, 0.1], [0.1, 0.9]]),
            "Y": (["low", "mid", "high"], ["X", "Z"], rows),
        }
    )
    page = ask("doing", Document(network), doing_cause="X", doing_effect="Y")
    assert said(page, "puts Y = mid at 64.0%. Making it happen puts that at 40.0%")


@pytest.mark.parametrize(
    ("link", "claim"),
    [(0.52, "puts Z = yes at 0.083%. Making it happen puts that at 0.080%"), (0.5 + 1e-7, "all but agree")],
)
def test_seeing_and_doing_are_never_contrasted_by_figures_that_read_the_same(link, claim):
    network = oracles.binary_network(Z=([], 0.0008), X=(["Z"], link, 0.5))
    assert said(ask("doing", Document(network), doing_cause="X", doing_effect="Z"), claim)


def test_a_tie_is_called_one():
    network = oracles.binary_network(A=([], 0.5))
    assert said(ask("likeliest", Document(network), likeliest_view="Chosen nodes"), "It is a tie")
    assert said(ask("likeliest", Document(network)), "It is a tie")


def test_a_tie_between_whole_explanations_is_found_wherever_it_lies():
    verdicts = set()
    for seed in range(200):
        network = oracles.random_network(seed, most_nodes=7, least_states=2, zeros=0.1)
        coarse = (table.with_values(normalised(np.ceil(12 * table.values))) for table in network.factors)
        network, findings = network.with_factors(coarse), oracles.random_findings(network, seed, 0.3)
        if (joint := oracles.joint(network, findings)).any():
            compiled = JunctionTree(network)
            verdicts.add(verdict := is_tied(compiled, compiled.most_probable(findings), findings))
            assert verdict == (np.isclose(joint, joint.max(), rtol=1e-11, atol=0).sum() > 1), seed
    assert verdicts == {True, False}


def test_a_blanket_says_which_arcs_do_has_cut():
    page = ask("blanket", Document(oracles.collider(), interventions={"C": "no"}), target="A")
    assert said(page, "The arcs into C do not count")


def test_tables_behind_a_blocked_finding_do_not_bear_on_a_belief():
    findings = {"Smoker": "yes", "Bronchitis": "present"}
    assert bearing_tables(chest_clinic(), "Lung cancer", findings) == ("Lung cancer",)


def test_a_used_name_is_only_taken_when_the_user_agrees():
    old, new = Scenario({"Smoker": "yes"}), Scenario({"Smoker": "no"})
    document = replace(Document(chest_clinic()).with_standing(new), scenarios={"Mine": old})
    outcomes = {"Cancel": {"Mine": old}, "Replace it": {"Mine": new}, "Save as “": {"Mine": old, "Mine 2": new}}
    for label, expected in outcomes.items():
        page = ask("sets", document)
        work = page.session_state["workspace"].work
        labelled(page.text_input, "A name").set_value(" Mine")
        labelled(page.button, "Save as a scenario").click().run()
        assert said(page, "There is already a scenario called “Mine”, with Smoker = yes. Replace it?")
        assert work.document.scenarios == {"Mine": old}
        labelled(page.button, label).click().run()
        assert work.document.scenarios == expected
        assert not page.warning


RARE = oracles.binary_network(Outage=([], 5e-8), Alert=(["Outage"], 0.9, 0.002))


def test_rare_beliefs_that_differ_are_told_apart():
    document = Document(RARE, findings={"Alert": "yes"}, scenarios={"Quiet": Scenario()})
    assert "ranges from **0.000005%**" in words(ask("sets", document, sets_nodes=["Outage"]))
    assert "between **0.0011%** and **0.0045%**" in words(ask("matter", document, target="Outage"))
