"""Networks in formats that Beliefboard cannot read: what each is, and how to get it here."""

import re
from typing import NamedTuple


class _Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    remedy: str
    sign: str = ""  # a pattern by which its text shows itself, whatever the file is called


def _save_as(program: str, suffix: str) -> str:
    return f"In {program}, choose File ▸ Save As, pick the type {suffix}, and open that file here."


def _export_or_paste(program: str) -> str:
    return (
        f"To convert it, save it as .net, .dne, .xdsl or .bif if your version of {program} offers one of those. "
        "Otherwise draw its nodes and arcs here, and paste in each table."
    )


_FORMATS = (
    _Format("Netica’s binary format", (".neta",), _save_as("Netica", ".dne")),
    _Format("Hugin’s binary format", (".hkb",), _save_as("Hugin", ".net")),
    _Format("GeNIe’s old .dsl format", (".dsl",), _save_as("GeNIe", ".xdsl"), "NAMESTATES"),
    _Format("AgenaRisk’s format (agena.ai)", (".cmpx", ".cmp"), _export_or_paste("AgenaRisk"), r'"networks"\s*+:'),
    _Format("OpenMarkov’s format, ProbModelXML", (".pgmx",), _export_or_paste("OpenMarkov"), "<ProbModelXML"),
    _Format("Elvira’s format", (".elv",), _export_or_paste("Elvira"), "kind-of-node"),
    _Format("BayesiaLab’s format", (".xbl",), _export_or_paste("BayesiaLab")),
    _Format("Bayes Server’s format", (".bayes",), _export_or_paste("Bayes Server")),
    _Format("UnBBayes’s own format", (".ubf",), _save_as("UnBBayes", ".net")),
    _Format("Tetrad’s format", (".tet",), _export_or_paste("Tetrad"), "<bayesNet>"),
    _Format(
        "the format of bayesjs",
        (),
        "To convert it, draw its nodes and arcs here, and paste in the numbers under each node’s “cpt”.",
        r'"cpt"\s*+:',
    ),
    _Format(
        "MSBNx’s format",
        (".xbn",),
        'To convert it, run this in Python with pgmpy: XBNReader("in.xbn").get_model().save("out.bif")',
        "<ANALYSISNOTEBOOK",
    ),
    _Format(
        "a format of pyAgrum or the UAI competitions",
        (".uai", ".o3prm", ".jgum", ".bgum"),
        'To convert it, run this in Python with its name: pyagrum.saveBN(pyagrum.loadBN("in.uai"), "out.bif")',
        r"\ABAYES\s",
    ),
    _Format(
        "R’s own format",
        (".rda", ".rdata", ".rds"),
        'If it holds a network of bnlearn, load it in R and run: bnlearn::write.net("out.net", network)',
    ),
)


def foreign_format(suffix: str, text: str = "") -> str:
    """What to tell the user, or nothing if it is none of these."""
    by_suffix = (known for known in _FORMATS if suffix in known.suffixes)
    by_sign = (known for known in _FORMATS if known.sign and re.search(known.sign, text))
    found = next(by_suffix, None) or next(by_sign, None)
    return f"It is in {found.name}, which Beliefboard cannot read. {found.remedy}" if found else ""
