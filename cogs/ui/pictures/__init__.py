"""What every picture shares: its colours, its font and its file.

Each brings its own background, so it reads in light and dark themes, and none relies on colour.
"""

import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageFont, features

WIDTH = 600  # a phone shows this at about half size
GROUND = "#23262e"
INK = "#f4f4f6"
DIM = "#a4a9b6"
RULE = "#4a4f5c"
SIDE_COLOURS = ("#f2b134", "#6cb8f0")


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    alt: str


def finish(image: Image.Image, alt: str) -> Picture:
    png = BytesIO()
    image.save(png, "PNG", compress_level=1)
    return Picture(png.getvalue(), alt if len(alt) <= 1000 else alt[:999] + "…")


_FILE = Path(__file__).with_name("fonts") / "DejaVuSansCondensed.ttf"
_IN_NO_FONT = "\uffff"
_LAST_KEPT = 3  # letters kept from the end of a shortened name, since numbered monsters differ there


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FILE, size)


def side_label(name: str, side: int, size: int, width: int) -> str:
    return fitted(drawable(name) or ("First side", "Second side")[side], size, width)


def drawable(name: str) -> str:
    """The name without any symbols that the font lacks. It is empty if the font lacks one of its letters."""
    missing = {character for character in name if not _can_draw(character)}
    if any(character.isalnum() for character in missing):
        return ""
    return " ".join("".join(character for character in name if character not in missing).split())


@lru_cache(maxsize=1024)
def fitted(words: str, size: int, width: int) -> str:
    """The words, cut in the middle if they are wider than `width` pixels."""
    length = font(size).getlength
    whole = length(words)
    if whole <= width:
        return words
    for kept in range(int(len(words) * width / whole), 0, -1):
        shortened = f"{words[:kept].rstrip()}…{words[-_LAST_KEPT:]}"
        if length(shortened) <= width:
            return shortened
    return "…"


@lru_cache(maxsize=4096)
def _can_draw(character: str) -> bool:
    """A font draws one and the same box for all that it lacks. Without Raqm, Pillow writes only left to right."""
    if unicodedata.bidirectional(character) in ("R", "AL") and not features.check("raqm"):
        return False
    return _shape(character) != _shape(_IN_NO_FONT)


def _shape(character: str) -> bytes:
    return bytes(font(16).getmask(character))
