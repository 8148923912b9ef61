"""What a split of adds buys, and the best split for an aim."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.dice import Dice
from rules.errors import Illegal
from rules.names import counted
from rules.tnt import damage
from rules.tnt.actions import Adds
from rules.tnt.effects.conditions import affected_weapon
from rules.tnt.field import Field, rating_or_none
from rules.tnt.model import Battle, Deed, Fighter, Split
from rules.tnt.sheet import Weapon
from rules.tnt.tactics import auto, standing_orders
from rules.tnt.tactics.chances import SURE, chance_to_roll, mean_taken, mean_taken_by_sixes, save_chance
from rules.tnt.turn import course, splits
from rules.tnt.turn.engagement import attack_kind, facings, foes_after, must_chase, within_reach
from rules.tnt.turn.resolving import CHASE_LEVEL, chase_attribute, level_to_hit, needed_to_hit

Goal = Literal["most damage", "least risk"]
_USEFUL = 40  # adds past the point where they begin to count; beyond it a roll succeeds under 1 time in 1,000
_MOST_FOES = 6  # that "least risk" shares defence among, the most dangerous first
_MOST_TRIALS = 200  # of a flight
_FEWEST_TRIALS = 20
_EFFORT = 2_400  # fighters times trials


@dataclass(frozen=True, slots=True)
class Prospect:
    """One fighter's attack on another."""

    other: int
    chance: float
    harm: float  # the mean taken from a hit, after armour and spite
    deed: Deed
    level: int  # of the roll to hit
    needed: int  # what that roll's dice must show
    weapon: Weapon
    split: Split

    @property
    def expected(self) -> float:
        return self.chance * self.harm


def attack_deed(field: Field, who: int) -> Deed:
    """How the character would attack if told to, with no weapon named. "hold" means that it cannot."""
    deed = attack_kind(field, who)
    return deed if field.weapon_for(who, deed) else "hold"


def reach(field: Field, who: int) -> tuple[Deed, list[int]]:
    """How the character would attack now, and whom it can: the foes that it faces come first."""
    deed = attack_deed(field, who)
    if deed == "hold":
        return deed, []
    faced = facings(field).get(who, [])
    return deed, sorted(within_reach(field, who, deed), key=lambda foe: foe not in faced)


def standing_split(field: Field, who: int, deed: Deed, target: int | None) -> Split:
    """The split that an order gets when it gives no adds. With no target, Auto's is for the first foe in reach."""
    faced = facings(field).get(who, [])
    if target is None and field.fighters[who].stance.auto:
        target = next(iter(reach(field, who)[1]), None)
    return auto.standing_split(field, who, deed, target, foes_after(faced, deed, target))


def preview(field: Field, who: int, target: int, deed: Deed | None = None) -> Prospect:
    """What a plain order to attack a target within `reach` comes to. `deed` is needed only for another weapon."""
    deed = deed or attack_deed(field, who)
    return prospect(field, who, deed, target, standing_split(field, who, deed, target))


def prospect(field: Field, who: int, deed: Deed, target: int, split: Split, more_defence: int = 0) -> Prospect:
    """The chance and mean harm of one attack. A pursuit's chance includes catching up."""
    fighter = field.fighters[who]
    needed = needed_to_hit(field, who, deed, target) - split.attack + more_defence
    chance = chance_to_roll(needed)
    if deed == "pursue" and must_chase(field, target):
        chance *= save_chance(field, who, chase_attribute(fighter), CHASE_LEVEL)
    weapon = field.weapon_for(who, deed) or fighter.weapon
    armor = damage.armor_met(field.fighters[target], field.house, fleeing=deed == "pursue")
    return Prospect(
        other=target,
        chance=chance,
        harm=_mean_harm(field, fighter, weapon, split.damage, armor),
        deed=deed,
        level=level_to_hit(field, deed, target),
        needed=needed,
        weapon=weapon,
        split=split,
    )


def threats(field: Field, who: int, split: Split) -> list[Prospect]:
    """Each faced foe's attack, should it pick this character. Defence that is locked already counts too."""
    planned = {} if who in field.moves else dict(split.defence)
    return [
        _threat(field, foe, who, planned.get(foe, 0))
        for foe in facings(field).get(who, [])
        if field.fighters[foe].side != field.fleeing
        and field.can_move(foe)
        and standing_orders.deed_of(field, foe) != "hold"
    ]


def usual_target(field: Field, who: int) -> int | None:
    """Whom a standing order would attack, or else the first foe in reach."""
    targets = reach(field, who)[1]
    if not targets:
        return None
    usual = standing_orders.weapon_move(field, who, facings(field).get(who, [])).target
    return targets[0] if usual is None else usual


def suggest(field: Field, who: int, goal: Goal) -> Adds:
    """The split with the most expected damage to the standing target, or the least expected damage taken.

    Of equally good splits it takes the one that spends the fewest adds, and leaves the rest to damage.
    """
    adds = field.adds(who)
    if adds <= 0:
        raise Illegal(f"{field.fighters[who].name} has {counted(adds, 'add')}, so there are none to split.")
    shares = _safest(field, who, splits.cap(adds)) if goal == "least risk" else {}
    spare = adds - sum(shares.values())
    deed = attack_deed(field, who)
    target = usual_target(field, who)
    attack = 0
    if target is not None:
        enough = min(splits.cap(adds), spare, max(0, needed_to_hit(field, who, deed, target) - SURE))
        attack = max(
            (0, *range(max(0, enough - _USEFUL), enough + 1)),
            key=lambda n: round(prospect(field, who, deed, target, Split(n, spare - n)).expected, 9),
        )
    against = tuple((field.fighters[foe].name, points) for foe, points in shares.items())
    return Adds(attack=attack, defence=None if against else 0, against=against)


def spell_chance(field: Field, who: int, level: int) -> float:
    """The chance of the saving roll on INT that a casting takes."""
    return 0.0 if rating_or_none(field, who, "INT") is None else save_chance(field, who, "INT", level)


@dataclass(frozen=True, slots=True)
class Risk:
    """What flight may cost one fighter."""

    falls: float  # the chance
    harm: float  # the mean


def pursuers(field: Field, who: int) -> list[int]:
    """The foes that may go for a character who is fleeing alone."""
    foes = field.moves[who].targets if field.house.standard_combat else facings(field).get(who, [])
    free = [foe for foe in foes if field.can_move(foe) and field.aims.get(foe, who) == who]
    return [foe for foe in free if standing_orders.deed_of(field, foe) != "hold"]


def flight_risks(battle: Battle, runners: Sequence[int], dice: Dice) -> dict[int, Risk]:
    """By closing the turn many times, in a battle where their flight has been called."""
    trials = max(_FEWEST_TRIALS, min(_MOST_TRIALS, _EFFORT // len(battle.fighters)))
    closes = [Field(battle, silent=True) for _ in range(trials)]
    for field in closes:
        course.close(field, dice)
    return {
        who: Risk(
            falls=sum(field.fighters[who].life <= 0 for field in closes) / trials,
            harm=sum(max(0, battle.fighters[who].life - field.fighters[who].life) for field in closes) / trials,
        )
        for who in runners
    }


def _mean_harm(field: Field, attacker: Fighter, weapon: Weapon, adds: int, armor: int) -> float:
    plus, times = affected_weapon(attacker, weapon)
    if times == 1 and not any(special.spite for special in attacker.specials):
        return mean_taken(weapon.dice, plus + adds, armor, spite=field.house.spite)
    spite = [damage.spite_of(attacker, sixes, field.house) for sixes in range(weapon.dice + 1)]
    return mean_taken_by_sixes(weapon.dice, times, plus * times + adds, armor, spite)


def _threat(field: Field, foe: int, who: int, defence: int) -> Prospect:
    deed = standing_orders.deed_of(field, foe)
    blow = prospect(field, foe, deed, who, standing_split(field, foe, deed, who), defence)
    return replace(blow, other=foe)


def _safest(field: Field, who: int, budget: int) -> dict[int, int]:
    """A knapsack over the foes: for each total spent, the sharing that leaves the least expected damage."""
    dangers = sorted(threats(field, who, Split()), key=lambda threat: -threat.expected)
    shooters = [threat for threat in dangers if threat.deed == "shoot"]
    best: dict[int, tuple[float, dict[int, int]]] = {0: (0.0, {})}
    for threat in [threat for threat in dangers if threat not in shooters[1:]][:_MOST_FOES]:
        foe = threat.other
        needed = needed_to_hit(field, foe, threat.deed, who) - field.fighters[foe].stance.attack
        first = max(1, SURE - needed + 1)
        risks = {n: chance_to_roll(needed + n) * threat.harm for n in (0, *range(first, first + _USEFUL))}
        grown: dict[int, tuple[float, dict[int, int]]] = {}
        for spent, (risk, shares) in best.items():
            for points, more in risks.items():
                total = spent + points
                if total <= budget and (total not in grown or risk + more < grown[total][0]):
                    grown[total] = risk + more, shares | {foe: points} if points else shares
        best = grown
    return best[min(best, key=lambda spent: (round(best[spent][0], 9), spent))][1]
