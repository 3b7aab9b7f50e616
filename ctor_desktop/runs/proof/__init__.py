"""Tests a run's evidence: replays checks on the old code, runs them again, and lists what the person should look at."""
