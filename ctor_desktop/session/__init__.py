"""One session: its journal, pending requests, gate, tools and turns."""
