"""Annealed importance sampling (Neal, 2001), for findings whose ancestors are too dense for a junction tree."""
