"""What the app keeps between starts: the journal, settings, keys and trust, and the locks that processes share."""
