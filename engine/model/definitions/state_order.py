"""Which of a node's states is the lowest and which the highest, however they are listed."""

from engine.core.scales import scale_places
from engine.core.variable import Variable, truth_of
from engine.model.definitions.off_states import named_off
from engine.model.domains import Sources

Order = tuple[int, ...]  # places of states, from the lowest to the highest


def named_order(variable: Variable) -> Order | None:
    """The order that its ranges or the names of its states give, if they give one: no before yes, low before high."""
    if variable.cuts is not None or variable.size == 1:
        return tuple(range(variable.size))
    if variable.size == 2 and set(truths := [truth_of(state) for state in variable.states]) == {False, True}:
        return truths.index(False), truths.index(True)
    return scale_places(variable.states)


def likely_order(variable: Variable) -> Order:
    """By the names; or else as listed, from the end that sounds lower."""
    if (named := named_order(variable)) is not None:
        return named
    listed = tuple(range(variable.size))
    if ends := named_order(Variable(variable.name, (variable.states[0], variable.states[-1]))):
        return listed[::-1] if ends[0] else listed
    return listed[::-1] if named_off(variable) == listed[-1] or truth_of(variable.states[0]) else listed


def followed_order(order: Order, before: Variable, after: Variable, sources: Sources) -> Order:
    """States keep their ranks, unless new names tell others. An order that was chosen against the names stays."""
    is_named_anew = set(after.states) != set(before.states)
    if is_named_anew and named_order(before) in (None, order) and (named := named_order(after)) is not None:
        return named
    kept = [sources.index(state) for state in order if state in sources]
    if not kept:
        return likely_order(after)
    listed = tuple(range(after.size))
    for whole in (listed, listed[::-1]):
        if [place for place in whole if sources[place] is not None] == kept:
            return whole
    return *kept, *(place for place in listed if sources[place] is None)
