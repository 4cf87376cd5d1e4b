"""The mathematics of each lesson."""
