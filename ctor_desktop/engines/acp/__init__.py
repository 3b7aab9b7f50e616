"""An outside agent as a session's engine, over the Agent Client Protocol."""
