"""How a document is drawn. It never affects a belief, and is saved as it stands."""

from collections.abc import Callable, Iterable, Mapping, Set
from functools import cached_property
from operator import attrgetter
from types import MappingProxyType

from msgspec import Struct, structs

from engine.core import limits
from engine.core.arrays import digest_of
from engine.core.errors import TooLarge
from engine.model.diagram_parts import Bend, ColourSet, Coordinate, Group, Note, Position
from engine.model.nesting import Nesting, check_distinct

View = tuple[Coordinate, Coordinate, Coordinate, Coordinate]  # left, top, right, bottom


class Diagram(Struct, frozen=True, dict=True, omit_defaults=True, forbid_unknown_fields=True):
    positions: Mapping[str, Position] = {}  # a node without one waits for the canvas to lay it out
    colours: tuple[ColourSet, ...] = ()  # a node takes the colour of its first set that has one
    groups: tuple[Group, ...] = ()
    notes: tuple[Note, ...] = ()
    bends: tuple[Bend, ...] = ()
    names_only: tuple[str, ...] = ()  # the nodes that are drawn without their bars
    shows_strength: bool = False  # of each arc's influence, as its thickness

    def __post_init__(self) -> None:
        positions = {name: (float(x), float(y)) for name, (x, y) in self.positions.items()}
        structs.force_setattr(self, "positions", MappingProxyType(positions))
        structs.force_setattr(self, "names_only", tuple(sorted(set(self.names_only))))
        # In a fixed order, so that equal drawings are saved alike
        structs.force_setattr(self, "groups", tuple(sorted(self.groups, key=attrgetter("name"))))
        structs.force_setattr(self, "bends", tuple(sorted(self.bends, key=attrgetter("child", "parent"))))
        for kind, parts in (("colour sets", self.colours), ("groups", self.groups), ("notes", self.notes)):
            if len(parts) > limits.DRAWN_PARTS:
                raise TooLarge(f"A network can have at most {limits.DRAWN_PARTS:,} {kind}. Delete some.")
        check_distinct(
            (one.name for one in self.colours), "There is already a colour set called {}. Choose another name."
        )
        check_distinct((note.key for note in self.notes), "Two notes have the key {}. Give one another.")
        vars(self)["nesting"] = Nesting(self.groups, self.notes)

    @property
    def nesting(self) -> Nesting:
        nesting: Nesting = vars(self)["nesting"]
        return nesting

    @cached_property
    def digest(self) -> bytes:
        return digest_of([sorted(self.positions.items()), structs.astuple(self)[1:]])

    @cached_property
    def colour_of(self) -> Mapping[str, ColourSet]:
        """For the nodes that have one."""
        return {name: one for one in self.colours[::-1] if one.colour for name in one.nodes}

    def moved(self, positions: Mapping[str, Position], notes: Mapping[str, Position] | None = None) -> "Diagram":
        """`notes` is by their keys."""
        moved = tuple(structs.replace(one, position=(notes or {}).get(one.key, one.position)) for one in self.notes)
        return structs.replace(self, positions={**self.positions, **positions}, notes=moved)

    def renamed(self, names: Mapping[str, str]) -> "Diagram":
        return self._through(lambda name: names.get(name, name), self.bends)

    def within(self, view: View) -> tuple[str, ...]:
        left, top, right, bottom = view
        return tuple(name for name, (x, y) in self.positions.items() if left < x < right and top < y < bottom)

    def of_only(self, names: Set[str], has_arc: Callable[[str, str], bool]) -> "Diagram":
        """Without what is drawn for other nodes and arcs, or the groups that then hold nothing."""
        bends = tuple(
            bend if has_arc(bend.parent, bend.child) else bend.reversed()
            for bend in self.bends
            if has_arc(bend.parent, bend.child) or has_arc(bend.child, bend.parent)
        )
        kept = self
        if bends != self.bends or not self._nodes <= names:
            kept = self._through(lambda name: name if name in names else None, bends)
        if not kept._empty_groups:
            return kept
        return structs.replace(kept, groups=tuple(one for one in kept.groups if one.name not in kept._empty_groups))

    @cached_property
    def _nodes(self) -> set[str]:
        coloured = (name for one in self.colours for name in one.nodes)
        return {*self.positions, *self.names_only, *self.nesting.group_of, *coloured}

    @cached_property
    def _empty_groups(self) -> set[str]:
        holding = {*self.nesting.group_of.values(), *(note.within for note in self.notes)}
        return self.nesting.groups.keys() - {name for group in holding for name in self.nesting.chain(group)}

    def _through(self, rename: Callable[[str], str | None], bends: Iterable[Bend]) -> "Diagram":
        """`rename` gives None for a node that is gone."""

        def kept(names: Iterable[str]) -> tuple[str, ...]:
            return tuple(filter(None, map(rename, names)))

        return structs.replace(
            self,
            positions={new: at for name, at in self.positions.items() if (new := rename(name))},
            colours=tuple(structs.replace(one, nodes=kept(one.nodes)) for one in self.colours),
            groups=tuple(structs.replace(group, nodes=kept(group.nodes)) for group in self.groups),
            bends=tuple(
                Bend(parent, child, bend.turns)
                for bend in bends
                if (parent := rename(bend.parent)) and (child := rename(bend.child))
            ),
            names_only=kept(self.names_only),
        )
