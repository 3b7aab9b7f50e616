"""Sessions and the loop that runs their turns."""
