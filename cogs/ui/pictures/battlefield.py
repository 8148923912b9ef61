"""The field: two columns of fighters with their health, and a line between those who face each other."""

from statistics import fmean

from PIL import Image, ImageDraw

from bot.games.answers import Battlefield, Figure
from bot.text.markup import facts, shorten
from cogs.ui.pictures import (
    DIM,
    GROUND,
    INK,
    RULE,
    SIDE_COLOURS,
    WIDTH,
    Picture,
    drawable,
    finish,
    fitted,
    font,
    side_label,
)

_MARGIN = 16
_COLUMN = 228
_SETBACK = 28  # how much further from the middle the rear stands
_TOP = 88
_ROW = 60
_NOTES = 20  # added to a row for a figure's notes
_HEALTH = 38  # from a row's top to the middle of its bar
_BAR = 12
_FINE = 2  # lines are drawn this many times as large, and reduced
_MOST_FOES_TOLD = 3


def draw_battlefield(field: Battlefield) -> Picture:
    height = max(sum(map(_height, figures)) for figures in field.figures)
    image = Image.new("RGB", (WIDTH, _TOP + height + 8), GROUND)
    tops = _tops(field, height)
    _draw_facings(image, field, tops)
    draw = ImageDraw.Draw(image)
    draw.text((WIDTH // 2, 20), field.caption, DIM, font(22), "mm")
    for side, figures in enumerate(field.figures):
        name = side_label(field.sides[side], side, 28, WIDTH // 2 - 2 * _MARGIN)
        draw.text(
            (WIDTH - _MARGIN if side else _MARGIN, 56), name, SIDE_COLOURS[side], font(28), "rm" if side else "lm"
        )
        for place, figure in enumerate(figures):
            _draw_figure(draw, figure, side, tops[side][place], stand_in=f"Fighter {place + 1}")
    return finish(image, _alt(field))


def _tops(field: Battlefield, height: int) -> list[dict[int, int]]:
    """Where each figure goes. The longer side is sorted by its foes' places, so that few lines cross."""
    longer = 0 if len(field.figures[0]) > len(field.figures[1]) else 1

    def rank(place: int) -> tuple[bool, float]:
        foes = _foes(field, longer, place)
        return not foes, fmean(foes or [0])

    tops = []
    for side, figures in enumerate(field.figures):
        order = sorted(range(len(figures)), key=rank) if side == longer else range(len(figures))
        gap = (height - sum(map(_height, figures))) // len(figures)
        top = _TOP + gap // 2
        column = {}
        for place in order:
            column[place] = top
            top += _height(figures[place]) + gap
        tops.append(column)
    return tops


def _height(figure: Figure) -> int:
    return _ROW + _NOTES if _notes(figure) else _ROW


def _foes(field: Battlefield, side: int, place: int) -> list[int]:
    return [pair[1 - side] for pair in field.facings if pair[side] == place]


def _edges(figure: Figure, side: int) -> tuple[int, int]:
    """A figure's left and right."""
    width = _COLUMN - _SETBACK if figure.rear else _COLUMN
    return (WIDTH - _MARGIN - width, WIDTH - _MARGIN) if side else (_MARGIN, _MARGIN + width)


def _draw_facings(image: Image.Image, field: Battlefield, tops: list[dict[int, int]]) -> None:
    origin = _MARGIN + _COLUMN - _SETBACK
    strip = Image.new("RGB", ((WIDTH - 2 * origin) * _FINE, image.height * _FINE), GROUND)
    draw = ImageDraw.Draw(strip)
    for first, second in field.facings:
        start = (_edges(field.figures[0][first], 0)[1] + 10, tops[0][first] + _HEALTH)
        end = (_edges(field.figures[1][second], 1)[0] - 10, tops[1][second] + _HEALTH)
        points = [((x - origin) * _FINE, y * _FINE) for x, y in (start, end)]
        draw.line(points, DIM, 3 * _FINE)
        for point in points:
            draw.circle(point, 5 * _FINE, INK)
    image.paste(strip.reduce(_FINE), (origin, 0))


def _draw_figure(draw: ImageDraw.ImageDraw, figure: Figure, side: int, top: int, *, stand_in: str) -> None:
    """Its name, its health as a bar or a word, and its notes."""
    left, right = _edges(figure, side)
    outer = right if side else left
    anchor = "rm" if side else "lm"
    middle = top + _HEALTH
    name = fitted(drawable(figure.name) or stand_in, 26, right - left)
    draw.text((outer, top + 13), name, DIM if figure.down else INK, font(26), anchor)
    draw.text((outer, top + _ROW), _fitted_notes(_notes(figure), right - left), INK, font(20), anchor)
    if figure.down or isinstance(figure.health, str):
        word = _health_words(figure)
        draw.text((outer, middle), word, DIM if figure.down else SIDE_COLOURS[side], font(20), anchor)
        if not figure.down:  # a thread from the word to where a foe's line meets it
            taken = font(20).getlength(word) + 8
            start, end = (left, right - taken) if side else (left + taken, right)
            draw.line([(start, middle), (end, middle)], RULE, 2)
    else:
        filled = max(3, round((right - left) * figure.health))
        draw.line([(left, middle), (right, middle)], RULE, _BAR)
        draw.line([(left, middle), (left + filled, middle)], SIDE_COLOURS[side], _BAR)


def _fitted_notes(notes: list[str], width: int) -> str:
    """As many whole notes as fit, and the number of the others."""
    shown = [drawable(note) or "?" for note in notes]
    for kept in range(len(shown), 0, -1):
        line = facts(*shown[:kept], f"{len(shown) - kept} more" if kept < len(shown) else "")
        if kept == 1 or font(20).getlength(line) <= width:
            return fitted(line, 20, width)
    return ""


def _notes(figure: Figure) -> list[str]:
    return [*figure.labels, "rear"] if figure.rear else list(figure.labels)


def _health_words(figure: Figure) -> str:
    if isinstance(figure.health, str):
        return figure.health
    if figure.down:
        return "down"
    return "unhurt" if figure.health == 1 else f"{min(0.99, max(0.01, figure.health)):.0%}"


def _alt(field: Battlefield) -> str:
    sentences = [f"{field.caption}."]
    for side, figures in enumerate(field.figures):
        told = []
        for place, figure in enumerate(figures):
            parts = [shorten(figure.name, 24), _health_words(figure), *_notes(figure)]
            if side == 0 and (foes := [shorten(field.figures[1][foe].name, 24) for foe in _foes(field, 0, place)]):
                more = " and more" if len(foes) > _MOST_FOES_TOLD else ""
                parts.append(f"faces {' and '.join(foes[:_MOST_FOES_TOLD])}{more}")
            told.append(", ".join(parts))
        sentences.append(f"{shorten(field.sides[side])}: {'; '.join(told)}.")
    return " ".join(sentences)
