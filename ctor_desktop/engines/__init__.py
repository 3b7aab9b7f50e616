"""What answers the person in a session. `session.engine.Engine` is the interface."""
