"""What the core and its front ends say to each other: commands in, events and signals out."""
