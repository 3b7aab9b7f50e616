"""The banner, the progress strip, and the dock with its review, run, changes and plans."""
