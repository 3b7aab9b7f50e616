"""The window's dealings with the operating system and the person's other programs."""
