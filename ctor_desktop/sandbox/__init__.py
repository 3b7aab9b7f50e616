"""Runs commands where they cannot reach more than they were granted."""
