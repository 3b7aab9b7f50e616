"""The conversation and the box to write in."""
