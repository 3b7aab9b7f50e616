"""The manual, installed as ctor_desktop.docs."""
