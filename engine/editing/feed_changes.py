"""Keep a column's cells meaning the same states when the user renames, reorders or recuts them."""

from msgspec import structs

from engine.core.variable import Variable
from engine.model.column_choices import ColumnChoice
from engine.model.domains import Sources
from engine.model.provenance import Feed, Provenance


def following_states(provenance: Provenance, old: Variable, new: Variable, sources: Sources) -> Provenance:
    """A node that gains or loses a state, or gets other cuts, has the user's own states from then on."""
    is_reshaped = old.cuts != new.cuts or old.size != new.size or None in sources
    if is_reshaped:
        provenance = provenance.untaught(states=[old.name])
    feed = provenance.feeds.get(old.name)
    if feed and feed.column is not None and (old.states, old.cuts) != (new.states, new.cuts):
        choice = _followed(provenance.columns.get(feed.column, ColumnChoice()), old, new, sources)
        made_with = None if is_reshaped or not feed.made_with else _followed(feed.made_with, old, new, sources)
        provenance = provenance.with_choices({feed.column: choice}).with_feeds({old.name: Feed(feed.column, made_with)})
    return provenance if old.name == new.name else provenance.renamed({old.name: new.name})


def _followed(choice: ColumnChoice, old: Variable, new: Variable, sources: Sources) -> ColumnChoice:
    pairs = list(zip(sources, new.states, strict=True))
    now_called = {old.states[source]: state for source, state in pairs if source is not None}
    added = {state for source, state in pairs if source is None}
    values = {
        cell: state and now_called.get(state, state)
        for cell, state in choice.values.items()
        if cell not in added and (state not in old.states or state in now_called)
    }
    if old.cuts is not None:
        is_recut = choice.method == "own" and new.cuts != old.cuts
        return structs.replace(choice, values=values, cuts=new.cuts or () if is_recut else choice.cuts)
    values = {was: now for was, now in now_called.items() if was != now} | values
    is_ordered = choice.use != "ticks" and (choice.order or list(sources) != list(range(new.size)))
    return structs.replace(choice, values=values, order=new.states if is_ordered else choice.order)
