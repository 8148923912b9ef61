"""Splitting a character's adds among attack, damage and defence."""

from collections.abc import Sequence
from typing import Literal

from rules.errors import Illegal
from rules.tnt.actions import Adds
from rules.tnt.engagement import keeps_away
from rules.tnt.field import Field
from rules.tnt.model import Deed, Links, Split, Stance

Preset = Literal["all-out", "balanced", "guard"]

ATTACKING = ("attack", "shoot", "pursue")
DEFENDING = ("attack", "hold")


def cap(adds: int) -> int:
    """Attack and defence each take at most half the adds, rounded up. Negative adds cannot be split."""
    return max(0, (adds + 1) // 2)


def preset(name: Preset, adds: int) -> Adds:
    """All-out puts the cap on attack, Guard puts it on defence, and Balanced gives each a third."""
    third = max(0, adds) // 3
    attack, defence = {"all-out": (cap(adds), 0), "balanced": (third, third), "guard": (0, cap(adds))}[name]
    return Adds(attack=attack, defence=defence)


def restance(field: Field, who: int, given: Adds, standing: Stance) -> Stance:
    """The given adds, checked, with the rest from `standing` as far as they fit."""
    name, adds = field.fighters[who].name, field.adds(who)
    most, pool = cap(adds), max(0, adds)
    against = _named(field, who, given.against)
    defence = sum(points for _, points in against) if given.against else given.defence
    parts = [given.attack or 0, defence or 0, given.damage or 0]
    if min(parts + [points for _, points in given.against]) < 0:
        raise Illegal("Adds cannot be under 0. Give each part 0 or more, like attack: 0.")
    if field.fighters[who].monster and (parts[0] or parts[1]):
        raise Illegal(f"{name} is a monster: all its adds go to damage. Leave the adds out.")
    if adds <= 0 and any(parts):
        raise Illegal(f"{name} has {adds} adds, so there are none to split. Leave the adds out.")
    for part, points in (("attack", parts[0]), ("defence", parts[1])):
        if points > most:
            option = "attack" if part == "attack" else "defend"
            raise Illegal(
                f"{name} can put at most {most} of {adds} adds on {part}, not {points}. Try {option}: {most}."
            )
    if sum(parts) > pool:
        raise Illegal(
            f"{name} has {adds} adds, and that split uses {sum(parts)}. "
            f"Try attack: {min(parts[0], pool - parts[1])} defend: {parts[1]}, and the rest goes to damage."
        )
    spare, attack = pool - sum(parts), given.attack
    if defence is None:
        defence = min(standing.defence, most, spare)
        against, spare = standing.against if defence == standing.defence else (), spare - defence
    if attack is None:
        attack = min(standing.attack, most, spare)
    return Stance(attack, defence, against, standing.hold)


def split_for(field: Field, who: int, deed: Deed, given: Adds, foes: Sequence[int], *, scripted: bool) -> Split:
    """The split for one action. `foes` are those whom the character may defend against."""
    fighter, adds = field.fighters[who], field.adds(who)
    defends = given.defence or any(points for _, points in given.against)
    if (defends and deed not in DEFENDING) or ((given.attack or given.damage) and deed not in ATTACKING):
        allowed = "attack and damage" if deed in ATTACKING else "defence" if deed == "hold" else "no"
        doing = {"shoot": "A shot", "pursue": "A pursuit", "cast": "A spell", "stunt": "A stunt"}.get(deed, "Holding")
        raise Illegal(f"{doing} takes {allowed} adds{'' if allowed == 'no' else ' only'}. Leave the others out.")
    standing = Stance() if scripted else usable(fighter.stance, deed, 0 if fighter.monster else adds)
    stance = restance(field, who, given, standing)
    if given.against and not scripted:
        for foe, _ in stance.against:
            if foe not in foes:
                hint = f"Try defend: {field.fighters[foes[0]].name} 1." if foes else "Leave defend out."
                raise Illegal(f"{fighter.name} is not engaged with {field.fighters[foe].name}. {hint}")
    if given.against and scripted:
        return Split(stance.attack, adds - stance.attack - stance.defence, stance.against)
    shooters = [foe for foe, _ in stance.against if foe in foes and keeps_away(field, foe)]
    if given.against and len(shooters) > 1:
        raise Illegal(f"Defence works against one missile a turn. Try defend: {field.fighters[shooters[0]].name} 1.")
    return split_of(field, who, stance, foes)


def usable(stance: Stance, deed: Deed, adds: int) -> Stance:
    """The part of a standing split that an action can use. Holding with no defence set uses the cap."""
    most = cap(adds)
    defence = min(most, stance.defence or most * (deed == "hold")) if deed in DEFENDING else 0
    attack = min(most, stance.attack, max(0, adds) - defence) if deed in ATTACKING else 0
    return Stance(attack, defence, stance.against if defence == stance.defence else (), stance.hold)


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
        for place, foe in enumerate(sharing):
            if points := loose // len(sharing) + (place < loose % len(sharing)):
                shares[foe] = shares.get(foe, 0) + points
    return Split(stance.attack, field.adds(who) - stance.attack - sum(shares.values()), tuple(shares.items()))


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
