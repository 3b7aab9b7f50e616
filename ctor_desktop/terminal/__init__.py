"""The text front end."""
