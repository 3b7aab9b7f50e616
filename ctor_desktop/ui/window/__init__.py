"""What surrounds the sessions: the bar, the sidebar, the palette and the desktop's notifications."""
