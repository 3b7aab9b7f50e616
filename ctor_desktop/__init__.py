"""CTOR Desktop: a coding agent whose plan is a contract that the app enforces."""
