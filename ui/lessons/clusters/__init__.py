"""The lesson on clusters and EM."""
