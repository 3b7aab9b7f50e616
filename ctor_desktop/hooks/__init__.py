"""The person's hooks, in the JSON form of Claude Code's: which ones match, what they read, and what they answer."""
