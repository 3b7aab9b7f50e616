"""Every colour and size, named once."""

from dataclasses import dataclass

COLUMN_WIDTH = 760
RADIUS = 8
GAP = 8
TEXT_FAMILIES = [  # not translated
    "Inter",
    "SF Pro Text",
    "Segoe UI Variable",
    "Segoe UI",
    "Noto Sans",
    "Cantarell",
    "DejaVu Sans",
]
CODE_FAMILIES = [  # not translated
    "JetBrains Mono",
    "SF Mono",
    "Menlo",
    "Cascadia Mono",
    "Consolas",
    "DejaVu Sans Mono",
]
HAN_FAMILIES = {  # not translated; many characters have a different shape in each
    "zh_TW": ["PingFang TC", "Microsoft JhengHei UI", "Noto Sans CJK TC"],
    "zh_CN": ["PingFang SC", "Microsoft YaHei UI", "Noto Sans CJK SC"],
}
_UNZOOMED = (14, 12, 13)
TEXT_SIZE, SMALL_SIZE, CODE_SIZE = _UNZOOMED  # zoom changes them, so read them at the time of use


@dataclass(frozen=True)
class Theme:
    """The colours of the light or the dark look. Other code names a colour by its field."""

    name: str
    window: str  # bars and docks
    page: str  # behind the conversation
    card: str
    hover: str
    border: str
    text: str
    muted: str
    accent: str
    accent_hover: str
    on_accent: str
    accent_tint: str
    success: str
    success_tint: str
    warning: str
    warning_tint: str
    danger: str
    danger_tint: str


LIGHT = Theme(
    name="light",
    window="#f6f6f8",
    page="#ffffff",
    card="#f5f5f7",
    hover="#eaeaef",
    border="#e0e0e6",
    text="#1c1d22",
    muted="#62646f",
    accent="#4f52d0",
    accent_hover="#575ae5",
    on_accent="#ffffff",
    accent_tint="#eeeffd",
    success="#17753c",
    success_tint="#e6f6ec",
    warning="#8a5a00",
    warning_tint="#fdf4de",
    danger="#bf2c35",
    danger_tint="#fdecec",
)
DARK = Theme(
    name="dark",
    window="#131418",
    page="#191a1f",
    card="#22232a",
    hover="#2b2d36",
    border="#31333d",
    text="#e6e7eb",
    muted="#9c9fac",
    accent="#989cff",
    accent_hover="#b2b5ff",
    on_accent="#14152b",
    accent_tint="#262845",
    success="#62cf8b",
    success_tint="#182f23",
    warning="#e5b75a",
    warning_tint="#342b17",
    danger="#ff8a8f",
    danger_tint="#3a1f23",
)


def set_zoom(pixels: int) -> None:
    """Make the text sizes this many pixels larger than usual."""
    global TEXT_SIZE, SMALL_SIZE, CODE_SIZE
    TEXT_SIZE, SMALL_SIZE, CODE_SIZE = (size + pixels for size in _UNZOOMED)


def current() -> Theme:
    """The theme that the application's palette was made from. Widgets hear of a new one by `PaletteChange`."""
    from PySide6.QtGui import QGuiApplication

    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT
