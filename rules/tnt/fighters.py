"""Making fighters, and the stats that a monster takes from its rating."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules import limits, names
from rules.errors import Invalid
from rules.tnt.effects.conditions import affected_adds, affected_ca
from rules.tnt.model import Fighter, HouseRules
from rules.tnt.sheet import Item, Sheet, Weapon, check_sheet, check_weapon


def character(sheet: Sheet, side: int, *, gold: int = 0, items: tuple[Item, ...] = ()) -> Fighter:
    """A fighter in the state that its sheet records."""
    check_sheet(sheet)
    return Fighter(
        name=sheet.name,
        side=side,
        life=sheet.con - sheet.wounds,
        max_life=sheet.con,
        level=sheet.level,
        weapon=sheet.weapon,
        ca=sheet.ca,
        adds=sheet.adds,
        missile=sheet.missile,
        armor=max(0, sheet.protection - sheet.wear),
        full_armor=sheet.protection,
        shield=sheet.shield * sheet.doubling,
        sheet=sheet,
        conditions=sheet.conditions,
        wiz=max(0, sheet.spell_pool - sheet.wiz_spent),
        gold=gold,
        items=items,
    )


def monster(
    name: str,
    side: int,
    mr: int,
    *,
    weapon: Weapon | None = None,
    missile: Weapon | None = None,
    armor: int = 0,
    shield: int = 0,
    ca: int | None = None,
    adds: int | None = None,
    level: int | None = None,
) -> Fighter:
    """Its level is MR ÷ 10, rounded down, and with no weapon it rolls one die more than that."""
    if not 1 <= mr <= limits.RATING:
        raise Invalid(f"{name}'s MR must be from 1 to {limits.RATING:,}, like MR 30.")
    made = Fighter(
        name=name,
        side=side,
        life=mr,
        max_life=mr,
        level=mr // 10 if level is None else level,
        weapon=weapon or natural_weapon(mr),
        ca=ca,
        adds=adds,
        missile=missile,
        armor=armor + shield,
        full_armor=armor + shield,
        shield=shield,
    )
    check_fighter(made)
    return made


def natural_weapon(mr: int) -> Weapon:
    return Weapon(mr // 10 + 1)


def combat_ability(fighter: Fighter, house: HouseRules) -> int:
    """A monster's is its starting MR, or by house rule three quarters of that, a half rounding up."""
    if fighter.ca is not None:
        ca = fighter.ca
    else:
        ca = (3 * fighter.max_life + 2) // 4 if house.three_quarter_ca else fighter.max_life
    return affected_ca(fighter, ca) if fighter.conditions else ca


def level_bonus(fighter: Fighter) -> int:
    """A character adds its level to a saving roll. A monster does not."""
    return 0 if fighter.monster else fighter.level


def personal_adds(fighter: Fighter, began: int) -> int:
    """A monster's are half the MR that it began the turn with, rounded up."""
    adds = (began + 1) // 2 if fighter.adds is None else fighter.adds
    return affected_adds(fighter, adds) if fighter.conditions else adds


def numbered(arriving: Sequence[Fighter], present: Sequence[Fighter] = ()) -> tuple[Fighter, ...]:
    """Monsters that share a name get numbers, counting on from those already there. No name is used twice."""
    taken = {names.key(name) for fighter in present for name in (fighter.name, *fighter.former_names)}
    stems = {name.rpartition(" ")[0] for name in taken if name.split(" ")[-1].isdecimal()}
    counts = Counter(names.key(fighter.name) for fighter in arriving)
    last_number = Counter(taken)  # a monster with no number counts as the first of its kind
    used = taken | set(counts)
    result = []
    for fighter in arriving:
        stem = names.key(fighter.name)
        if fighter.monster and (counts[stem] > 1 or stem in taken or stem in stems):
            last_number[stem] += 1
            while f"{stem} {last_number[stem]}" in used:
                last_number[stem] += 1
            fighter = replace(fighter, name=f"{fighter.name} {last_number[stem]}")
        result.append(fighter)
    return tuple(result)


def renamed(fighter: Fighter, name: str) -> Fighter:
    """The fighter under a new name, remembering the old one."""
    earlier = (*fighter.former_names, fighter.name)
    return replace(fighter, name=name, former_names=tuple(old for old in earlier if names.key(old) != names.key(name)))


def check_fighter(fighter: Fighter) -> None:
    """Refuse stats that are impossible, or past a limit."""
    stats = (fighter.armor, fighter.shield, fighter.ca or 0, fighter.wiz, abs(fighter.adds or 0))
    if not all(0 <= stat <= 4 * limits.NUMBER for stat in stats) or fighter.ap < 0:
        raise Invalid(f"{fighter.name}'s figures must be from 0 to {limits.NUMBER:,}, like armor 9.")
    most = limits.RATING if fighter.monster else limits.NUMBER
    if not 1 <= fighter.max_life <= most or fighter.life > fighter.max_life:
        raise Invalid(
            f"{fighter.name}'s full {'MR' if fighter.monster else 'CON'} must be from 1 to {most:,}, like 15."
        )
    if not 0 <= fighter.level <= limits.RATING // 10:
        raise Invalid(f"{fighter.name}'s level must be from 0 to {limits.RATING // 10}, like 2.")
    for weapon in (fighter.weapon, fighter.missile):
        if weapon:
            check_weapon(weapon)
