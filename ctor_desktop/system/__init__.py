"""Processes, files and paths."""
