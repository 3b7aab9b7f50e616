"""The window. It sends commands and folds events, and holds no rules."""
