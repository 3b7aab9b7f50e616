"""A plan's life: drafting, review, checks, commits, undo and the report."""
