"""The document: the source from which a network is compiled."""
