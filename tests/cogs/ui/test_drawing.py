"""Any legal battle draws within Discord's limits."""

from io import BytesIO
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.battle import actions, events
from bot.battle.model import BattleEntry, Record, ServerSettings, Setup
from bot.battle.narrator import view_of
from bot.battle.transition import Transition
from cogs.tnt import turn as panels
from cogs.tnt.fighter import OwnFighter
from cogs.tnt.turn import powers_panel
from cogs.ui.announcements import draw
from cogs.ui.cards import card
from cogs.ui.pictures.charts import draw_survivors
from rules import RandomDice, d6, limits, tnt
from rules.d6.setup import set_up
from rules.names import clean
from rules.tnt import fighters, setup
from rules.tnt.field import Field
from tests.discord_limits import check_post
from tests.rules.strategies import d6_battles, seeds, tnt_battles_of_any_kind

NAMES = st.sampled_from(["🐉" * 100, "*" * 100, "@" * 100]) | st.text(min_size=1, max_size=90).map(
    lambda name: clean(f"x{name}")[:90]
)
GM = 10**18


def check_battle(battle, seed, *, hidden, last="fight_to_end"):
    setup = Setup(GM, tuple(range(GM + 1, GM + 11)), hidden, deadline=3600)
    record, dice, history = Record(2**31 - 1, 1, 1, battle, setup, ServerSettings()), RandomDice(Random(seed)), []
    system = record.game
    for action in (None, None, getattr(system, last)):
        if record.state.over:
            break
        check_post(card(record))
        if isinstance(record.state, tnt.Battle):
            for who in Field(record.state).awaited()[:2]:
                for panel in (panels.attack_panel, panels.adds_panel, powers_panel):
                    check_post(panel(OwnFighter(record, Field(view_of(record.state, hidden=hidden)), who, hidden)))
        step, action = Transition(record, 0, dice), action or record.status.next_step
        step.act(action, GM)
        record = step.record
        history.append(BattleEntry(record.seq, None, GM, 0, action, tuple(step.events), record.state))
        undone = events.Undone(
            record.seq, tuple(event for event in step.events if not isinstance(event, events.TableEvent))
        )
        for entry in (history[-1], BattleEntry(record.seq, None, GM, 0, actions.Undo(), (undone,), battle)):
            posts = draw(entry, record, history)
            assert 1 <= len(posts) <= 5
            for post in posts:
                check_post(post)
    check_post(card(record))


@settings(max_examples=settings().max_examples // 2)
@given(d6_battles(names=NAMES, most=300, heroes=4) | tnt_battles_of_any_kind(names=NAMES), seeds, st.booleans())
def test_any_battle(battle, seed, hidden):
    check_battle(battle, seed, hidden=hidden)


def long(number):
    return f"{'🐉*' * 46}{number:08}"


def d6_at_the_limits():
    def side(n):
        troops = tuple(
            d6.Troop(long(kind), limits.TROOPS // limits.KINDS, 2 * kind + 1) for kind in range(limits.KINDS)
        )
        heroes = tuple(
            d6.Hero(long(100 * n + h), "bard", limits.LEVEL, limits.NUMBER, limits.NUMBER, GM + 100 * n + h)
            for h in range(limits.HEROES)
        )
        return d6.Side(long(n), troops, heroes, morale=12)

    return set_up(d6.Battle(tuple(d6.Front((side(2 * n), side(2 * n + 1)), long(n)) for n in range(limits.FRONTS))))


def a_thousand_dice():
    sides = tuple(d6.Side(long(n), (d6.Troop(long(n), limits.DICE, 2),)) for n in (0, 1))
    return set_up(d6.Battle((d6.Front(sides),), divisor=1))


def tnt_at_the_limits():
    weapon = tnt.Weapon(limits.DICE, limits.NUMBER, long(0))
    figures = dict.fromkeys(("st", "dex", "lk", "spd", "con", "iq", "wiz"), limits.NUMBER // 8)
    party = [fighters.character(tnt.Sheet(long(n), weapon=weapon, **figures), 0) for n in range(limits.FIGHTERS // 5)]
    monsters = [fighters.monster(long(n), 1, limits.RATING) for n in range(len(party), limits.FIGHTERS)]
    return setup.set_up(tnt.Battle((long(0), long(1)), (*party, *monsters)))


@pytest.mark.parametrize("make", [d6_at_the_limits, a_thousand_dice, tnt_at_the_limits])
def test_battles_at_the_limits(make):
    check_battle(make(), 0, hidden=False, last="end")


@pytest.mark.parametrize("survivors", [{0: 1.0}, {0: 0.5, 100_000: 0.5}, dict.fromkeys(range(40), 1 / 40)])
def test_a_chart_of_any_spread(survivors):
    picture = draw_survivors([long(0), "Orcs"], [survivors, {0: 1.0}])
    assert Image.open(BytesIO(picture.png)).width == 600 and "Orcs: most likely 0 left (100%)" in picture.alt
