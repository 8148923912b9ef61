"""Splitting a character's adds among attack, damage and defence."""

from collections.abc import Sequence
from typing import Literal

from rules.errors import Illegal
from rules.names import counted
from rules.tnt.actions import Adds
from rules.tnt.field import Field
from rules.tnt.model import Deed, Links, Split, Stance
from rules.tnt.turn.engagement import keeps_away

Preset = Literal["all-out", "balanced", "guard"]

ATTACKING = ("attack", "shoot", "pursue")
DEFENDING = ("attack", "hold")
_ADDS_TAKEN: dict[Deed, str] = {
    "attack": "An attack takes attack, damage and defence adds",
    "shoot": "A shot takes attack and damage adds only",
    "pursue": "A pursuit takes attack and damage adds only",
    "cast": "A spell takes no adds",
    "stunt": "A stunt takes no adds",
    "flee": "Fleeing takes no adds",
    "use": "An item or an ability takes no adds",
    "hold": "Holding takes defence adds only",
}


def cap(adds: int) -> int:
    """Attack and defence each take at most half the adds, rounded up. Negative adds cannot be split."""
    return max(0, (adds + 1) // 2)


def check_adds_are_split(field: Field) -> None:
    if field.house.standard_combat:
        raise Illegal(
            "This battle is standard combat, where adds are not split: they all go into your side's total. "
            "Tap Fight, or use a plain /attack."
        )


def preset(name: Preset, adds: int) -> Adds:
    """All-out puts the cap on attack, Guard puts it on defence, and Balanced gives each a third."""
    third = max(0, adds) // 3
    attack, defence = {"all-out": (cap(adds), 0), "balanced": (third, third), "guard": (0, cap(adds))}[name]
    return Adds(attack=attack, defence=defence)


def restance(field: Field, who: int, given: Adds, standing: Stance) -> Stance:
    """The given adds, checked, with the rest from `standing` as far as they fit."""
    adds = field.adds(who)
    against = _named(field, who, given.against)
    defence = sum(points for _, points in against) if given.against else given.defence
    _check_adds(field, who, given, defence or 0)
    attack = given.attack
    spare = max(0, adds) - (attack or 0) - (defence or 0) - (given.damage or 0)
    if defence is None:
        defence = min(standing.defence, cap(adds), spare)
        against = standing.against if defence == standing.defence else ()
        spare -= defence
    if attack is None:
        attack = min(standing.attack, cap(adds), spare)
    return Stance(attack=attack, defence=defence, against=against, hold=standing.hold)


def _check_adds(field: Field, who: int, given: Adds, defence: int) -> None:
    """Refuse a split that is negative, over a cap, or more than the fighter has."""
    name = field.fighters[who].name
    adds = field.adds(who)
    most = cap(adds)
    attack = given.attack or 0
    parts = [attack, defence, given.damage or 0]
    if min(parts + [points for _, points in given.against]) < 0:
        raise Illegal("Adds cannot be under 0. Give each part 0 or more, like attack: 0.")
    if field.fighters[who].monster and (attack or defence):
        raise Illegal(f"{name} is a monster: all its adds go to damage. Leave the adds out.")
    if adds <= 0 and any(parts):
        raise Illegal(f"{name} has {counted(adds, 'add')}, so there are none to split. Leave the adds out.")
    for part, option, points in (("attack", "attack", attack), ("defence", "defend", defence)):
        if points > most:
            raise Illegal(
                f"{name} can put at most {most} of {counted(adds, 'add')} on {part}, not {points}. "
                f"Try {option}: {most}."
            )
    if sum(parts) > max(0, adds):
        raise Illegal(
            f"{name} has {counted(adds, 'add')}, and that split uses {sum(parts)}. "
            f"Try attack: {min(attack, adds - defence)} defend: {defence}, and the rest goes to damage."
        )


def split_for(field: Field, who: int, deed: Deed, given: Adds, foes: Sequence[int], *, scripted: bool) -> Split:
    """The split for one action. `foes` are those whom the character may defend against."""
    fighter = field.fighters[who]
    adds = field.adds(who)
    defends = given.defence or any(points for _, points in given.against)
    if (defends and deed not in DEFENDING) or ((given.attack or given.damage) and deed not in ATTACKING):
        raise Illegal(f"{_ADDS_TAKEN[deed]}. Leave the others out.")
    standing = Stance() if scripted else usable(fighter.stance, deed, 0 if fighter.monster else adds)
    stance = restance(field, who, given, standing)
    if given.against and not scripted:
        for foe, _ in stance.against:
            if foe not in foes:
                hint = f"Try defend: {field.fighters[foes[0]].name} 1." if foes else "Leave defend out."
                raise Illegal(f"{fighter.name} is not engaged with {field.fighters[foe].name}. {hint}")
    if given.against and scripted:
        return Split(attack=stance.attack, damage=adds - stance.attack - stance.defence, defence=stance.against)
    shooters = [foe for foe, _ in stance.against if foe in foes and keeps_away(field, foe)]
    if given.against and len(shooters) > 1:
        raise Illegal(f"Defence works against one missile a turn. Try defend: {field.fighters[shooters[0]].name} 1.")
    return split_of(field, who, stance, foes)


def usable(stance: Stance, deed: Deed, adds: int) -> Stance:
    """The part of a standing split that an action can use. Holding with no defence set uses the cap."""
    most = cap(adds)
    defence = min(most, stance.defence) if deed in DEFENDING else 0
    if deed == "hold" and not stance.defence:
        defence = most
    attack = min(most, stance.attack, max(0, adds) - defence) if deed in ATTACKING else 0
    against = stance.against if defence == stance.defence else ()
    return Stance(attack=attack, defence=defence, against=against, hold=stance.hold)


def split_of(field: Field, who: int, stance: Stance, foes: Sequence[int]) -> Split:
    """Defence goes to the foes that it names, and the rest is shared evenly among those in melee.

    With none in melee it goes against one missile, and with nobody to defend against it is damage.
    """
    shares: dict[int, int] = {}
    if stance.defence:
        close = [foe for foe in foes if not keeps_away(field, foe)]
        named = [foe for foe, _ in stance.against if foe in foes and foe not in close][:1]
        shares = {foe: points for foe, points in stance.against if foe in close or foe in named}
        sharing = close or named or list(foes[:1])
        loose = stance.defence - sum(shares.values())
        for foe, points in zip(sharing, even_shares(loose, len(sharing)), strict=True):
            if points:
                shares[foe] = shares.get(foe, 0) + points
    damage = field.adds(who) - stance.attack - sum(shares.values())
    return Split(attack=stance.attack, damage=damage, defence=tuple(shares.items()))


def _named(field: Field, who: int, against: tuple[tuple[str, int], ...]) -> Links:
    side = field.fighters[who].side
    enemies = [i for i, other in enumerate(field.fighters) if against and other.side != side and field.acts(i)]
    shares: dict[int, int] = {}
    for typed, points in against:
        foe = field.find(typed, enemies)
        if foe not in enemies:
            raise Illegal(f"{field.fighters[foe].name} is not a foe in this turn. Defend against one who is.")
        shares[foe] = shares.get(foe, 0) + points
    return tuple((foe, points) for foe, points in shares.items() if points)


def even_shares(points: int, among: int) -> list[int]:
    """Equal shares, with the odd points going to the first. Among nobody there are none."""
    if not among:
        return []
    each, odd = divmod(points, among)
    return [each + 1] * odd + [each] * (among - odd)
