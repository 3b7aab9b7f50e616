"""The app's own engine: the loop around a model, compaction and sub-agents."""
