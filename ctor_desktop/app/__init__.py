"""The core as a whole: the open sessions, the dispatch of commands, and the set-up of models."""
