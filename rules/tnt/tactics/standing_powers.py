"""When a standing order casts a spell or drinks a potion, for a character whose player allows it."""

from dataclasses import replace

from rules import limits
from rules.tnt.actions import Order
from rules.tnt.effects import Effect
from rules.tnt.effects.applying import fixed_amount, specials
from rules.tnt.effects.casting_and_using import abilities, lock_spell, use_of
from rules.tnt.effects.conditions import affected_armor
from rules.tnt.effects.items import items_left
from rules.tnt.effects.spells import cost_of, known_spells
from rules.tnt.field import Field
from rules.tnt.model import Fighter, Move
from rules.tnt.sheet import Spell
from rules.tnt.tactics.chances import save_chance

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
