"""What the app keeps: the journal, locks and keys."""
