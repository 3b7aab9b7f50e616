"""The name that the window gives each level of reasoning effort."""

from ctor_desktop.language import mark

EFFORTS = {"": mark("The model's default"), "low": mark("Low"), "medium": mark("Medium"), "high": mark("High")}
