"""The text toolkit that the chat and the plan's dock share."""
