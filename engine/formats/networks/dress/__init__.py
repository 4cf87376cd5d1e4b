"""A network's dress: its positions, colour sets, groups, notes and bends, to and from other programs' terms."""
