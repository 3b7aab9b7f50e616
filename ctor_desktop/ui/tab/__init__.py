"""One session's page, and the cards under its chat."""
