"""What fighters do when nobody tells them: monsters, and characters on their standing orders."""

from functools import cache, lru_cache

from rules.dice import Dice
from rules.tnt.field import Field
from rules.tnt.model import Deed, Move, Split
from rules.tnt.sheet import Weapon
from rules.tnt.tactics.auto import expected_harm, standing_split, swing_of
from rules.tnt.tactics.standing_powers import harming_move, healing_move
from rules.tnt.turn.engagement import attack_kind, exposed, foes_after, keeps_away, random_foe, within_reach


def character_move(field: Field, who: int, foes: list[int], *, hold: bool = False) -> Move:
    """The move with a weapon. If the player allows it, healing comes first, and then any spell that does more harm."""
    move = weapon_move(field, who, foes, hold=hold)
    stance = field.fighters[who].stance
    if hold or not stance.magic or field.fleeing is not None:
        return move
    if healing := healing_move(field, who):
        return healing
    target = weakest_target(field, who, "cast", foes) if move.target is None else move.target
    if stance.hold or target is None:
        return move
    return harming_move(field, who, target, _worth_of(field, move, target)) or move


def _worth_of(field: Field, move: Move, target: int) -> float:
    """The harm that a move with a weapon can expect to do. In standard melee that is all that it adds to the total."""
    if move.deed == "hold":
        return 0.0
    swing = swing_of(field, move.who, move.deed, target)
    if move.deed == "attack" and field.house.standard_combat:
        return max(0, 3.5 * swing.dice + swing.plus + field.adds_with(move.who, field.melee_weapon(move.who)))
    return expected_harm(swing, move.split)


def weapon_move(field: Field, who: int, foes: list[int], *, hold: bool = False) -> Move:
    """Attack the most wounded foe faced, or else in the enemy's front. Shoot from afar. Failing that, hold.

    With `hold`, the character holds whatever it could have done.
    """
    fighter = field.fighters[who]
    deed = deed_of(field, who)
    holds = hold or deed == "hold" or fighter.stance.hold
    if deed == "attack" and field.house.standard_combat and not holds:
        return _melee_move(who)
    target = None if holds else weakest_target(field, who, deed, foes)
    if target is None:
        deed = "hold"
    split = standing_split(field, who, deed, target, foes_after(foes, deed, target))
    return _standing_move(who, deed, target, split, field.weapon_for(who, deed))


@lru_cache(maxsize=10_000)  # odds make the same moves again and again
def _standing_move(who: int, deed: Deed, target: int | None, split: Split, weapon: Weapon | None) -> Move:
    return Move(who=who, deed=deed, target=target, split=split, weapon=weapon, standing=True)


def weakest_target(field: Field, who: int, deed: Deed, foes: list[int]) -> int | None:
    targets = [foe for foe in foes if field.fighters[foe].stands and not keeps_away(field, foe)]
    targets = targets or exposed(field, within_reach(field, who, deed))
    return min(targets, key=lambda foe: field.fighters[foe].life, default=None)


def monster_move(field: Field, who: int, foes: list[int], dice: Dice) -> Move | None:
    """Attack whoever the GM aimed it at, or else a foe that runs, or else one at random, sparing the rear."""
    deed = deed_of(field, who)
    if field.house.standard_combat:
        return _unpaired_monster_move(field, who, deed, dice)
    foes = [foe for foe in foes if not field.fighters[foe].gone]  # one may have fled in this very close
    if deed == "hold" or not foes:
        return None
    target = field.aims.get(who)
    if target is None or field.fighters[target].gone:
        targets = foes if len(foes) == 1 else [foe for foe in foes if field.runs(foe)] or exposed(field, foes)
        target = targets[dice.pick(len(targets))] if len(targets) > 1 else targets[0]
    return _monster_attack(who, deed, target, field.adds(who), field.weapon_for(who, deed))


def _unpaired_monster_move(field: Field, who: int, deed: Deed, dice: Dice) -> Move | None:
    """In standard combat it joins the melee, or else shoots or pursues a random foe in the front."""
    if deed == "attack":
        return _melee_move(who)
    target = None if deed == "hold" else random_foe(field, who, dice)
    return None if target is None else _monster_attack(who, deed, target, field.adds(who), field.weapon_for(who, deed))


@cache
def _melee_move(who: int) -> Move:
    return Move(who, "attack", standing=True)


@lru_cache(maxsize=10_000)  # odds make the same moves again and again
def _monster_attack(who: int, deed: Deed, target: int, adds: int, weapon: Weapon | None) -> Move:
    return Move(who=who, deed=deed, target=target, split=Split(damage=adds), weapon=weapon)


def deed_of(field: Field, who: int) -> Deed:
    """How a fighter attacks when left to itself. From afar, with no missile, it holds."""
    if field.fighters[who].missile is None and keeps_away(field, who):
        return "hold"
    return attack_kind(field, who)


def can_fight(field: Field, who: int) -> bool:
    """Whether a fighter in standard combat has its action, and either a melee to join or a foe to shoot or pursue."""
    side = field.fighters[who].side
    if not field.can_move(who) or who in field.moves or side == field.fleeing:
        return False
    deed = deed_of(field, who)
    return deed == "attack" or (deed != "hold" and bool(field.standing(1 - side)))
