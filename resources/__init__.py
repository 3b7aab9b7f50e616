"""Prompts, icons and themes, installed as ctor_desktop.resources."""
