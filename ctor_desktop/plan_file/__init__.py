"""Plan files, text in and text out."""
