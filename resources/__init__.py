"""Prompts, icons, themes and translations, installed as ctor_desktop.resources."""
