"""A d6 round's dice, paired off."""

from functools import cache, lru_cache
from typing import Literal

from PIL import Image, ImageDraw

from cogs.ui.pictures import DIM, GROUND, INK, RULE, SIDE_COLOURS, WIDTH, Picture, finish, font, side_label
from rules.d6.events import FrontDice
from rules.d6.plan import Duel
from rules.names import counted

Look = Literal["wins", "loses", "ties"]
MOST_PAIRS = 10  # past this the embed alone lists them

_CELL = 116
_DIE = 88
_LABEL = 44
_GAP = 40
_FINE = 3  # times as large as it is shown
_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}
_COLOURS = (GROUND, INK, DIM, RULE, *SIDE_COLOURS)


def draw_dice(dice: FrontDice) -> Picture:
    """A winner is solid, with an arrow to it. A loser is hollow. A tie and an unopposed die say so."""
    pairs = dice.duels[:MOST_PAIRS]
    band = 2 * _DIE + _GAP + 16
    bands = -(-len(pairs) // 5)
    image = Image.new("P", (WIDTH, 2 * _LABEL + band * bands), 0)
    image.putpalette(_palette().getpalette() or [])
    for place, pair in enumerate(pairs):
        image.paste(_pair(pair), (10 + place % 5 * _CELL, _LABEL + 8 + place // 5 * band))
    wins = [sum(pair.winner == side for pair in dice.duels) for side in (0, 1)]
    more = f"  (first {MOST_PAIRS} pairs)" if len(dice.duels) > MOST_PAIRS else ""
    for side, top in enumerate((4, image.height - _LABEL - 2)):
        name = side_label(dice.names[side], side, 28, 240 if more else 420)
        words = f"{name}: {counted(wins[side], 'win')}{more if side else ''}"
        image.paste(_label(words, side), (0, top))
    return finish(image, _alt(dice))


def _alt(dice: FrontDice) -> str:
    def words(pair: Duel) -> str:
        winner = "nobody" if pair.winner is None else dice.names[pair.winner][:30]
        first, second = pair.faces
        pairing = f"{first or second} unopposed" if None in pair.faces else f"{first} against {second}"
        return f"{pairing}, won by {winner}"

    return f"Round {dice.round} dice: {'; '.join(map(words, dice.duels[:MOST_PAIRS]))}."


@cache
def _palette() -> Image.Image:
    """The ground, and shades from it to each colour. A paletted PNG is several times quicker to write."""
    swatches = Image.new("RGB", (8, len(_COLOURS)))
    for row, colour in enumerate(_COLOURS):
        for step in range(8):
            shade = Image.blend(Image.new("RGB", (1, 1), GROUND), Image.new("RGB", (1, 1), colour), (step + 1) / 8)
            swatches.paste(shade, (step, row))
    palette = Image.new("P", (1, 1))
    palette.putpalette(swatches.tobytes())
    return palette


def _indexed(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


@lru_cache(maxsize=256)
def _label(words: str, side: int) -> Image.Image:
    image = Image.new("RGB", (WIDTH, _LABEL), GROUND)
    ImageDraw.Draw(image).text((24, _LABEL // 2), words, SIDE_COLOURS[side], font(28), "lm")
    return _indexed(image)


@cache
def _pair(pair: Duel) -> Image.Image:
    """One column, drawn large and reduced for smooth edges."""
    die, gap, width = _DIE * _FINE, _GAP * _FINE, _CELL * _FINE
    image = Image.new("RGB", (width, 2 * die + gap), GROUND)
    draw = ImageDraw.Draw(image)
    left = (width - die) // 2
    middle = die + gap // 2
    for side, face in enumerate(pair.faces):
        look: Look = "ties" if pair.winner is None else "wins" if pair.winner == side else "loses"
        _die(draw, left, side * (die + gap), face, look, SIDE_COLOURS[side])
    note = "unopposed" if None in pair.faces else "tie" if pair.faces[0] == pair.faces[1] else ""
    if note:
        aside = 36 if note == "tie" and pair.winner is not None else 0  # to leave room for the arrow
        draw.text((width // 2 + aside, middle), note, INK, font(57 if note == "unopposed" else 66), "mm")
    if pair.winner is not None and note != "unopposed":
        centre = width // 2 - (54 if note else 0)
        reach = 30 if pair.winner else -30
        draw.polygon([(centre - 36, middle - reach), (centre + 36, middle - reach), (centre, middle + reach)], INK)
    return _indexed(image.reduce(_FINE))


def _die(draw: ImageDraw.ImageDraw, left: int, top: int, face: int | None, look: Look, colour: str) -> None:
    size = _DIE * _FINE
    if face is None:
        draw.line([(left + size // 3, top + size // 2), (left + 2 * size // 3, top + size // 2)], RULE, 12)
        return
    edge, pips = {"wins": (colour, GROUND), "ties": (INK, INK), "loses": (RULE, DIM)}[look]
    draw.rounded_rectangle(
        (left, top, left + size - 1, top + size - 1), 42, colour if look == "wins" else None, edge, 12
    )
    for pip in _PIPS[face]:
        draw.circle((left + size * (1 + pip % 3) / 4, top + size * (1 + pip // 3) / 4), size / 11, pips)
