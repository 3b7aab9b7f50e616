"""Talks to model providers. Nothing outside this package knows their protocols."""
