"""A plan's life, from draft to last commit, with the tools that drive it."""
