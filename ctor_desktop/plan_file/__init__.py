"""Reads, checks and edits the text of plans. Nothing here opens a file or runs a command."""
