"""Importing this loads what `ctor` would load in its first turn."""

import gc

from ctor_desktop.app import runtime
from ctor_desktop.models import client
from ctor_desktop.settings import ModelSettings

client.warm_up(ModelSettings(provider="other", base_url="http://127.0.0.1/v1"))
runtime.built_in_tools()
gc.freeze()
