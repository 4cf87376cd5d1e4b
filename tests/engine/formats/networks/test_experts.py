"""Experts' names leave in an export only when the user says so."""

import re
from base64 import urlsafe_b64decode
from dataclasses import replace

import numpy as np
import pytest

import engine
from engine.formats.networks.files import EXPORTS
from engine.model.losses import worded
from session.downloads import send_file
from session.outbox import Outbox
from session.protocol.commands import Download
from session.protocol.effects import SaveFile
from tests.engine.formats.networks import pond


def advised(**experts_by_node):
    document = pond.opened(".dne")
    for name, experts in experts_by_node.items():
        node = document.node(name)
        opinions = {expert: np.full(node.annotations.shape, len(expert), float) for expert in experts}
        document = document.with_changed(node.with_annotations(replace(node.annotations, opinions=opinions)))
    return document


def everything_in(content):
    return content + b"".join(urlsafe_b64decode(text + b"==") for text in re.findall(rb"eyJ[\w-]+", content))


def sent(document, request):
    send_file(request, document, outbox := Outbox())
    return outbox.take()


@pytest.mark.parametrize("suffix", EXPORTS)
def test_by_default_the_opinions_go_out_without_the_names(suffix, tmp_path):
    document, path = (
        advised(Season=["Head gardener", "Expert 1"], Pump=["Plumber", "Head gardener"]),
        tmp_path / f"n{suffix}",
    )
    assert "names were left out" in worded(engine.write_network(document, path))[0]
    assert not re.search(b"gardener|Plumber", everything_in(path.read_bytes()))
    nodes = engine.read_network(path).nodes.values()
    counts = [{expert: cases.max() for expert, cases in node.annotations.opinions.items()} for node in nodes]
    assert counts == [{"Expert 2": 13, "Expert 1": 8}, {"Expert 3": 7, "Expert 2": 13}, {}]

    assert "“Head gardener” and “Plumber”" in worded(engine.write_network(document, path, names_experts=True))[0]
    assert b"Plumber" in everything_in(path.read_bytes())
    assert engine.read_network(path) == document


def test_the_saved_file_keeps_them(tmp_path):
    engine.write_network(document := advised(Pump=["Plumber"]), path := tmp_path / "n.beliefboard.json")
    assert engine.read_network(path) == document
    [file] = sent(document, Download())
    assert b"Plumber" in file.content


def test_the_editor_asks_first():
    document = advised(Pump=["Plumber"])
    [question] = sent(document, Download(suffix=".bif"))
    assert "“Plumber”" in question.text
    holds = {
        label: b"Plumber" in everything_in(sent(document, answer)[0].content) for label, answer in question.choices
    }
    assert holds == {"Export without names": False, "Export with names": True}


@pytest.mark.parametrize("experts", [[], ["Expert 1"]])
def test_it_does_not_ask_when_nobody_is_named(experts):
    assert isinstance(sent(advised(Pump=experts), Download(suffix=".bif"))[0], SaveFile)
