"""What fighters do when nobody tells them: monsters, and characters on their standing orders, with weapons or magic."""

from dataclasses import replace
from functools import cache, lru_cache

from rules import limits
from rules.dice import Dice
from rules.tnt.actions import Order
from rules.tnt.effects import Effect
from rules.tnt.effects.applying import fixed_amount, specials
from rules.tnt.effects.casting import abilities, cost_of, known_spells, lock_spell, use_of
from rules.tnt.effects.conditions import affected_armor
from rules.tnt.effects.items import items_left
from rules.tnt.field import Field
from rules.tnt.model import Deed, Fighter, Move, Split
from rules.tnt.sheet import Spell, Weapon
from rules.tnt.tactics.auto import expected_harm, standing_split, swing_of
from rules.tnt.tactics.chances import save_chance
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


_WORTH_TRYING = 0.5  # the chance of casting a spell that heals


def healing_move(field: Field, who: int) -> Move | None:
    """At half CON or less, drink a potion that heals. Or else cast healing on the weakest ally in that state."""
    fighter = field.fighters[who]
    if _is_badly_hurt(fighter):
        for item in items_left(fighter):
            if item.effect and _heals(item.effect):
                target = who if item.effect.reach == "targets" else None
                return Move(who, "use", target, item=item.name, effect=item.effect, standing=True)
    hurt = [ally for ally in field.standing(fighter.side) if _is_badly_hurt(field.fighters[ally])]
    if not hurt:
        return None
    weakest = min(hurt, key=lambda ally: field.fighters[ally].life)
    for spell, effect in _castable(fighter):
        reaches = effect.reach != "self" or weakest == who
        if _heals(effect) and reaches and save_chance(field, who, "INT", spell.level) >= _WORTH_TRYING:
            return _casting(field, who, spell, weakest)
    return None


def harming_move(field: Field, who: int, target: int, to_beat: float) -> Move | None:
    """The spell with the most expected damage, at its own level, if that is more than `to_beat`."""
    best = None
    for spell, effect in _castable(field.fighters[who]):
        if _harms(effect):
            move = _casting(field, who, spell, target)
            victims = move.targets or field.standing(field.fighters[target].side)
            expected = save_chance(field, who, "INT", spell.level) * sum(_harm(field, move, foe) for foe in victims)
            if expected > to_beat:
                best = move
                to_beat = expected
    return best


def never_used(fighter: Fighter) -> list[str]:
    """The names of whatever a fight on standing orders makes nothing of: spells, items, abilities and bare labels."""
    magic = fighter.stance.magic
    spells = [
        spell.name
        for spell in known_spells(fighter)
        if not (magic and spell.effect and spell.cost is not None and (_heals(spell.effect) or _harms(spell.effect)))
    ]
    items = [item.name for item in items_left(fighter) if item.effect and not (magic and _heals(item.effect))]
    labels = [special.name for special in specials(fighter) if special.spite is None and special.effect is None]
    return [*spells, *items, *(ability.name for ability in abilities(fighter)), *labels]


def _is_badly_hurt(fighter: Fighter) -> bool:
    return 2 * fighter.life <= fighter.max_life


def _heals(effect: Effect) -> bool:
    return effect.is_helpful and effect.does("heal") and effect.reach != "all foes"


def _harms(effect: Effect) -> bool:
    return effect.is_harmful and effect.does("damage") and effect.reach in ("targets", "all foes")


def _castable(fighter: Fighter) -> list[tuple[Spell, Effect]]:
    """The known spells that need no ruling, and that the character can pay for."""
    if not (fighter.sheet and fighter.sheet.iq):
        return []
    priced = [spell for spell in known_spells(fighter) if spell.cost is not None and spell.level <= limits.SPELL_LEVEL]
    return [(spell, spell.effect) for spell in priced if spell.effect and cost_of(spell, spell.level, 1) <= fighter.wiz]


def _casting(field: Field, who: int, spell: Spell, target: int) -> Move:
    is_aimed = spell.effect is not None and spell.effect.reach == "targets"
    name = field.fighters[target].name if is_aimed else None
    order = Order(who=field.fighters[who].name, deed="cast", target=name, spell=spell.name)
    return replace(lock_spell(field, who, order, scripted=False), standing=True)


def _harm(field: Field, move: Move, target: int) -> float:
    """What a spell takes from one foe on average dice, up to all that it has."""
    use = use_of(move)
    assert use is not None
    foe = field.fighters[target]
    harm = 0.0
    for part in use.effect.parts:
        if part.does == "damage":
            amount = fixed_amount(field, use, part.amount)
            harm += max(0, 3.5 * amount.dice + amount.plus - (0 if part.past_armor else affected_armor(foe)))
    return min(harm, foe.life)
