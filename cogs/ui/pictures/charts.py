"""Charts: the survivors' distribution for odds, and strength by round for the end report."""

from collections.abc import Mapping, Sequence

from PIL import Image, ImageDraw

from bot.games.answers import Rout
from cogs.ui.pictures import DIM, GROUND, INK, RULE, SIDE_COLOURS, WIDTH, Picture, finish, font, side_label
from rules.names import counted

_PANEL = 210  # the height of one histogram
_CAPTION = 46
_BAR = 43  # the least width that has room for "25%"
_LETTER = 12  # pixels of a bar's label
_MOST_MARKS = 24


def draw_survivors(names: Sequence[str], survivors: Sequence[Mapping[int, float]]) -> Picture:
    """One labelled histogram for each group. The two sides alternate.

    A phone shrinks a picture that is taller than it is wide. So with several fronts each has one row, and only the
    first two are drawn.
    """
    columns = 1 if len(survivors) <= 2 else 2
    groups = list(zip(names, survivors, strict=True))[: 2 * columns]
    width = WIDTH // columns
    image = Image.new("RGB", (WIDTH, 2 * _PANEL + _CAPTION), GROUND)
    draw = ImageDraw.Draw(image)
    caption = "Number left" if len(groups) == len(survivors) else "Number left, on the first two fronts"
    draw.text((20, 28), caption, INK, font(26), "lm")
    alt = []
    for group, (name, chances) in enumerate(groups):
        row, column = divmod(group, columns)
        _draw_histogram(draw, name, group % 2, chances, (column * width + 20, _CAPTION + row * _PANEL), width - 40)
        likeliest = max(chances, key=chances.__getitem__)
        alt.append(f"{name[:40]}: most likely {likeliest} left ({chances[likeliest]:.0%})")
    return finish(image, f"Bar charts of the chance of each number of survivors. {'; '.join(alt)}.")


def _draw_histogram(
    draw: ImageDraw.ImageDraw, name: str, side: int, chances: Mapping[int, float], corner: tuple[int, int], width: int
) -> None:
    left, top = corner
    floor = top + _PANEL - 40
    bars = _bars(chances, width)
    tallest = max(bars.values())
    step = width / len(bars)
    draw.text((left, top + 22), side_label(name, side, 23, width), SIDE_COLOURS[side], font(23), "lm")
    draw.line([(left, floor), (left + width, floor)], RULE, 2)
    crowded = max(map(len, bars)) * _LETTER > step
    half = min(step * 0.4, 40)
    for place, (label, chance) in enumerate(bars.items()):
        centre = left + step * (place + 0.5)
        height = round(105 * chance / tallest)
        if chance >= 0.005:
            draw.rectangle((centre - half, floor - height, centre + half, floor), SIDE_COLOURS[side])
            draw.text((centre, floor - height - 4), f"{chance:.0%}", INK, font(20), "mb")
        if not crowded or place % 2 == 0:
            draw.text((centre, floor + 8), label, DIM, font(20), "mt")


def draw_strength(
    names: Sequence[str], series: Sequence[tuple[int, int]], unit: str, routs: Sequence[Rout] = ()
) -> Picture:
    """Each side's strength at the start and after each round: circles for one, squares for the other."""
    scale = 2  # drawn large and reduced, for smooth lines
    image = Image.new("RGB", (WIDTH * scale, 340 * scale), GROUND)
    draw = ImageDraw.Draw(image)
    peak = max(1, *map(max, series))
    last = len(series) - 1
    left, right, top, floor = (n * scale for n in (36 + 13 * len(f"{peak:,}"), WIDTH - 36, 96, 290))

    def at(number: int, strength: int) -> tuple[float, float]:
        return left + (right - left) * number / last, floor - (floor - top) * strength / peak

    for value in {0, peak // 2, peak}:
        _, y = at(0, value)
        draw.line([(left, y), (right, y)], RULE, scale)
        draw.text((left - 14 * scale, y), f"{value:,}", DIM, font(20 * scale), "rm")
    for number in range(0, last + 1, -(-last // 6)):
        x, _ = at(number, 0)
        draw.text((x, floor + 16 * scale), f"{number}" if number else "start", DIM, font(20 * scale), "mt")
    draw.text((20 * scale, 26 * scale), f"{unit} after each round", INK, font(24 * scale), "lm")
    for side in (1, 0):
        points = [at(number, pair[side]) for number, pair in enumerate(series)]
        draw.line(points, SIDE_COLOURS[side], (6 if side else 3) * scale, "curve")
        legend = ((30 + side * 290) * scale, 62 * scale)
        for x, y in (legend, *points[:: -(-len(points) // _MOST_MARKS)]):
            if side:
                draw.rectangle((x - 9 * scale, y - 9 * scale, x + 9 * scale, y + 9 * scale), SIDE_COLOURS[side])
            else:
                draw.circle((x, y), 8 * scale, SIDE_COLOURS[side], GROUND, scale)
        name = side_label(names[side], side, 22, 245)
        draw.text((legend[0] + 18 * scale, legend[1]), name, SIDE_COLOURS[side], font(22 * scale), "lm")
    for rout in routs:
        x, y = at(rout.point, series[rout.point][rout.side])
        _mark_rout(draw, x, y, SIDE_COLOURS[rout.side], scale)
    changes = [f"{names[side][:40]} from {series[0][side]} to {series[-1][side]}" for side in (0, 1)]
    changes += [f"a rout of {names[rout.side][:40]} in round {rout.point}" for rout in routs]
    return finish(image.reduce(scale), f"Line chart of {unit} over {counted(last, 'round')}: {'; '.join(changes)}.")


def _mark_rout(draw: ImageDraw.ImageDraw, x: float, y: float, colour: str, scale: int) -> None:
    """A ring round the point, with the word above it."""
    draw.circle((x, y), 16 * scale, outline=INK, width=3 * scale)
    place = (x, y - 20 * scale)
    draw.text(place, "rout", colour, font(24 * scale), "mb", stroke_width=3 * scale, stroke_fill=GROUND)


def _bars(chances: Mapping[int, float], width: int = WIDTH - 40) -> dict[str, float]:
    """None left has a bar of its own; the other numbers share as many bars as can be labelled."""
    most = max(chances)
    room = width // _BAR if most < width // _BAR else max(3, width // max(_BAR, _LETTER * len(f"{most}–{most}")))
    span = max(1, -(-most // (room - 1)))
    bars = {"0": chances.get(0, 0.0)}
    for low in range(1, most + 1, span):
        high = min(most, low + span - 1)
        label = f"{low}" if low == high else f"{low}–{high}"
        bars[label] = sum(chance for left, chance in chances.items() if low <= left < low + span)
    return bars
