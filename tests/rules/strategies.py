"""Legal battles of every shape, for property tests."""

from dataclasses import replace

from hypothesis import strategies as st

from rules import d6, tnt
from rules.d6.effects import CLASSES
from rules.d6.setup import merged, set_up
from rules.tnt import fighters, setup
from rules.tnt.setup import with_house

PLAIN = st.sampled_from(["orcs", "elves", "rats", "giants"])
seeds = st.integers(0, 2**32)


@st.composite
def d6_sides(draw, label, names=PLAIN, most=40, heroes=2):
    troop = st.builds(d6.Troop, names, st.integers(1, most), st.integers(1, 20), undead=st.booleans())
    figures = draw(
        st.lists(
            st.tuples(
                st.sampled_from(list(CLASSES)), st.integers(1, 9), st.integers(1, 30), st.sampled_from([None, 7])
            ),
            max_size=heroes,
        )
    )
    return d6.Side(
        f"{draw(names)[:90]} {label}",
        merged(draw(st.lists(troop, min_size=0 if figures else 1, max_size=4))),
        tuple(
            d6.Hero(f"{draw(names)[:90]} {label}{n}", role, level, hp, hp, player)
            for n, (role, level, hp, player) in enumerate(figures)
        ),
        home=draw(st.booleans()),
        morale=draw(st.none() | st.integers(2, 12)),
    )


@st.composite
def d6_battles(draw, fronts=3, **options):
    made = [
        d6.Front((draw(d6_sides(f"a{n}", **options)), draw(d6_sides(f"b{n}", **options))))
        for n in range(draw(st.integers(1, fronts)))
    ]
    return set_up(d6.Battle(tuple(made), multiplier=draw(st.none() | st.integers(1, 5))))


@st.composite
def tnt_battles(draw, names=PLAIN):
    weapons, attribute = st.builds(tnt.Weapon, st.integers(1, 6), st.integers(-2, 5)), st.integers(3, 30)
    made = []
    for number in range(draw(st.integers(2, 7))):
        side, name = number if number < 2 else draw(st.integers(0, 1)), f"{draw(names)[:90]} x{number}"
        gear = {
            "weapon": draw(weapons),
            "missile": draw(st.none() | weapons),
            "shield": draw(st.integers(0, 6)),
        }
        armor = draw(st.integers(0, 12))
        if draw(st.booleans()):
            made.append(fighters.monster(name, side, draw(st.integers(1, 60)), armor=armor, **gear))
        else:
            attributes = {key: draw(attribute) for key in ("st", "dex", "lk", "spd", "con", "iq", "wiz")}
            kind = draw(st.sampled_from(["warrior", "rogue"]))
            sheet = tnt.Sheet(name, kind, draw(st.integers(1, 5)), body_armor=armor, **attributes, **gear)
            made.append(fighters.character(sheet, side))
    house = tnt.HouseRules(*(draw(st.booleans()) for _ in range(4)))
    sides = f"{draw(names)[:90]} A", f"{draw(names)[:90]} B"
    return setup.set_up(
        tnt.Battle(sides, tuple(sorted(made, key=lambda fighter: fighter.side)), house, apart=draw(st.integers(0, 2)))
    )


@st.composite
def tnt_battles_of_any_kind(draw, names=PLAIN):
    """In either kind of combat, and perhaps with a side surprised."""
    battle = replace(draw(tnt_battles(names)), surprised=draw(st.sampled_from([None, None, 0, 1])))
    standard, others = draw(st.booleans()), draw(st.booleans())
    house = replace(battle.house, standard_combat=standard, monsters_lose_dice=others, type_limits=others)
    return with_house(battle, house)
