"""Where the agent works: a private copy of the repository or the person's folder, with snapshots and landing."""
