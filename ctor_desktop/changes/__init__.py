"""What the person does with a session's changes: reads them, reverts them, commits them and publishes them."""
