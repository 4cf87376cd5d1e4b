"""Beliefboard's engine: everything that can be computed or decided without a browser. See docs/engine.md."""

from engine.core.errors import ImpossibleEvidence, TooLarge, UserError
from engine.core.factor import Factor
from engine.core.intervention import intervene
from engine.core.network import Network
from engine.core.variable import Variable
from engine.data.dataset import Dataset
from engine.formats.networks.files import read_network, write_network
from engine.formats.tables.files import read_table
from engine.inference.junction_tree import JunctionTree
from engine.learning.parameters.fitting import learn_parameters
from engine.learning.structure.discovery import learn_structure
from engine.model.document import Document

__all__ = [
    "Dataset",
    "Document",
    "Factor",
    "ImpossibleEvidence",
    "JunctionTree",
    "Network",
    "TooLarge",
    "UserError",
    "Variable",
    "intervene",
    "learn_parameters",
    "learn_structure",
    "read_network",
    "read_table",
    "write_network",
]
