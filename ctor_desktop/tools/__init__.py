"""What the agent can do. Each tool declares its effects, and the gate judges them."""
