"""The banner, the review dock and the progress strip."""
