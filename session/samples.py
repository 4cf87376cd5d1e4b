"""The samples that ship with the product, as listed in samples/index.toml."""

from dataclasses import replace
from pathlib import Path

import msgspec

import engine

FOLDER = Path(__file__).parent.parent / "samples"
FIRST_NETWORK = "chest-clinic.beliefboard.json"


class Sample(msgspec.Struct, frozen=True):
    file: str
    title: str
    story: str
    source: str
    table: str | None = None  # for a network: the sample table that it can learn from


class Index(msgspec.Struct, frozen=True):
    networks: tuple[Sample, ...]
    tables: tuple[Sample, ...]


INDEX = msgspec.toml.decode((FOLDER / "index.toml").read_bytes(), type=Index)


def open_network(file: str) -> engine.Document:
    """The sample, described by its story and source."""
    sample = next(sample for sample in INDEX.networks if sample.file == file)
    document = engine.read_network(FOLDER / "networks" / file)
    description = f"{sample.story}\n\nSource: {sample.source}"
    return replace(document, title=sample.title, description=description)


def table_path(file: str) -> Path:
    return FOLDER / "tables" / file
