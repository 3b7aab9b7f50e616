"""The git command, the person's repository, and its trees."""
