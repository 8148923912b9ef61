from dataclasses import replace
from io import BytesIO

import pytest
from hypothesis import given, settings
from PIL import Image, ImageChops

from bot.files.bestiary import bestiary
from bot.games.answers import MOST_FIGURES, Figure, Rout
from bot.games.tnt.text.battlefield import field
from bot.games.tnt.views import player_view
from cogs.ui.pictures import font, side_label
from cogs.ui.pictures.battlefield import draw_battlefield
from cogs.ui.pictures.charts import draw_strength
from rules.notation.fights import read_fight
from tests.cogs.ui.test_drawing import NAMES, tnt_at_the_limits
from tests.examples import BRION
from tests.rules.strategies import tnt_battles

PAIR = f"{BRION}\n{BRION.replace('Brion', 'Olaf')}"


def fight(line, **lives):
    battle = read_fight(line, bestiary())
    fighters = (replace(one, life=lives.get(one.name.replace(" ", "_"), one.life)) for one in battle.fighters)
    return replace(battle, fighters=tuple(fighters))


@pytest.mark.parametrize("name", ["Légion", "King’s Guard", "Σπαρτιάτες", "Дружина", "Łucznicy"])
def test_a_side_is_named(name):
    assert side_label(name, 0, 26, 400) == name


def test_only_what_the_font_lacks_is_left_out():
    assert side_label("🐉 Drakes", 0, 26, 400) == "Drakes"
    assert [side_label(name, 1, 26, 400) for name in ("侍 Guard", "🐉")] == ["Second side"] * 2


def test_a_long_name_is_cut_to_fit_and_keeps_its_number():
    label = side_label("W" * 90 + " 12", 0, 26, 200)
    assert label.endswith("… 12") and 150 < font(26).getlength(label) <= 200


def test_the_field_shows_health_and_who_faces_whom():
    shown = field(fight(f"{PAIR} vs 5 goblins MR 20", Olaf=7, Goblin_3=5))
    assert shown.figures == (
        (Figure("Brion", 1.0), Figure("Olaf", 0.5)),
        (Figure("Goblin 1, 5", 1.0), Figure("Goblin 2, 4", 1.0), Figure("Goblin 3", 0.25)),
    )
    assert shown.facings == ((0, 0), (0, 2), (1, 1))
    assert "Olaf, 50%, faces Goblin 2, 4" in draw_battlefield(shown).alt


def test_hidden_monsters_are_drawn_alike_whatever_their_stats():
    weak = fight(f"{BRION} vs 4 goblins MR 10", Goblin_1=9, Goblin_2=1, Goblin_3=0)
    strong = fight(f"{BRION} vs 4 goblins MR 90", Goblin_1=5, Goblin_2=5, Goblin_3=0)
    shown = field(player_view(weak))
    assert shown.figures[1] == (
        Figure("Goblin 1, 2", "wounded"),
        Figure("Goblin 4", "unhurt"),
        Figure("Goblin 3", "down"),
    )
    assert draw_battlefield(shown) == draw_battlefield(field(player_view(strong)))
    assert draw_battlefield(field(weak)).png != draw_battlefield(field(strong)).png


def test_a_horde_is_drawn_in_a_few_figures():
    lives = {f"Rat_{number}": number % 20 for number in range(1, 101)}
    names = [figure.name for figure in field(fight(f"{PAIR} vs 498 rats MR 20", **lives)).figures[1]]
    assert names == ["Rat ×95", "Rat 101–498", "Rat ×5"]


def test_five_hundred_unlike_fighters_are_all_counted():
    shown = field(tnt_at_the_limits())
    assert [figures[-1].name for figures in shown.figures] == ["91 others", "391 others"]
    assert Image.open(BytesIO(draw_battlefield(shown).png)).height < 720


@settings(max_examples=settings().max_examples // 4)
@given(tnt_battles(names=NAMES))
def test_any_field_is_drawn(battle):
    for view in (battle, player_view(battle)):
        shown = field(view)
        assert max(map(len, shown.figures)) <= MOST_FIGURES
        assert 0 < len(draw_battlefield(shown).alt) <= 1000


def test_a_rout_is_marked_where_it_happened():
    plain, marked = (
        draw_strength(("Orcs", "Elves"), [(12, 12), (11, 8), (10, 5)], "HD", routs) for routs in ([], [Rout(2, 1)])
    )
    left, *_ = ImageChops.difference(*(Image.open(BytesIO(picture.png)) for picture in (plain, marked))).getbbox()
    assert left > 500 and "a rout of Elves in round 2" in marked.alt


async def test_the_end_report_charts_a_rout(table):
    await table.start(scenario="sides: [{troops: 5 orcs}, {troops: 5 elves, morale: 2}]")
    table.dice.load(6, 6, 6, 1, 1, 5, 5, 5, 2, 2, 6, 6)
    await table.slash(table.gm, "battle round")
    assert "a rout of Elves in round 1" in table.posts[-1].attachments[-1].description
