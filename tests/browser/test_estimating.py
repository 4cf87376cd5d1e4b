"""Networks that are too dense for exact beliefs."""

from pathlib import Path

import numpy as np
from playwright.sync_api import expect

import engine

MANY_SYMPTOMS = Path(__file__).parents[1] / "engine" / "inference" / "many_symptoms.beliefboard.json.gz"


def riddle():
    """Each finding says whether six of 80 coins show an odd number of heads. No simulation finds its way in that."""
    random, names = np.random.default_rng(0), [f"Coin {number}" for number in range(80)]
    tables = {name: (["tails", "heads"], [], [0.5, 0.5]) for name in names}
    is_odd, coins, findings = np.indices((2,) * 6).sum(axis=0) % 2, random.integers(2, size=80), {}
    for number in range(120):
        places = random.choice(80, 6, replace=False)
        rows = np.stack([0.99 - 0.98 * is_odd, 0.01 + 0.98 * is_odd], axis=-1)
        tables[f"Sum {number}"] = (["even", "odd"], [names[place] for place in places], rows)
        findings[f"Sum {number}"] = ["even", "odd"][coins[places].sum() % 2]
    return engine.Document(engine.Network.from_tables(tables), findings=findings)


def test_certain_diseases_show_as_all_but_certain(editor):
    editor.open_file(MANY_SYMPTOMS)
    expect(editor.state("n18", "s0")).to_contain_text(">99.9%", timeout=60_000)
    editor.expect_belief("n20", "s0", "<0.1%")
    expect(editor.page.get_by_role("button", name="Stop")).to_have_count(0)


def test_what_has_not_settled_is_not_shown_and_can_be_stopped(editor, tmp_path):
    engine.write_network(riddle(), tmp_path / "riddle.json")
    editor.open_file(tmp_path / "riddle.json")
    notice, toolbar = editor.page.locator(".bb-problem"), editor.page.locator(".bb-toolbar")
    expect(notice).to_contain_text("Refining…", timeout=60_000)
    editor.settle().press("Stop")
    expect(toolbar).not_to_have_attribute("data-waiting", "")
    expect(editor.state("Coin 0", "heads")).not_to_contain_text("%")
    expect(editor.node("Sum 0")).to_contain_text("100%")
    editor.press("Go on")
    expect(toolbar).to_have_attribute("data-waiting", "")
    editor.press("Clear")
    editor.expect_belief("Coin 0", "heads", "≈50%")
    expect(notice).not_to_contain_text("Refining…")
