"""The ways in which a node's probabilities can be given."""
