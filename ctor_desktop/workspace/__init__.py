"""The project on disk: paths, files, processes and git."""
