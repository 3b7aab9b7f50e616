"""Choosing a model and editing the settings."""
