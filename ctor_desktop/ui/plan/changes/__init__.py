"""The dock's page of changes: their diffs, comments on them, and commits, pushes and pull requests."""
