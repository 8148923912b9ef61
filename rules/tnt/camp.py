"""A camp is a battle with no enemy and no turns. This is what may be done in one, between fights."""

from rules import limits, names
from rules.errors import Illegal, Invalid
from rules.tnt import actions
from rules.tnt.effects import Effect
from rules.tnt.effects.casting import spell_for, with_basic_effect
from rules.tnt.effects.items import find_item
from rules.tnt.field import Field
from rules.tnt.model import Battle
from rules.tnt.sheet import Item, Sheet, Spell, attribute_label
from rules.tnt.turn import orders


def check_action(camp: Battle, action: object, *, by_gm: bool) -> list[str]:
    """Refuse, before any die is rolled, what needs a battle. Gives the names of all whom the action may change.

    A player can help another member, and do nothing else to one.
    """
    field = Field(camp)
    if isinstance(action, actions.Affect):
        _check_untimed(action.effect, action.effect.text)
    if isinstance(action, actions.Affect | actions.Lift):
        return [field.fighters[field.find(typed)].name for typed in action.who]
    if not isinstance(action, actions.Act):
        raise Illegal("That is for a battle. To change weapons now, name the one to draw in /character edit.")
    power = _power(field, action.order)
    name, effect = power.name, power.effect
    if effect:
        _check_untimed(effect, name)
        if effect.is_harmful or effect.reach == "all foes":
            raise Illegal(f"{name} is for a battle. Between fights, the GM can use /gm harm or /gm condition.")
    move = orders.lock(field, action.order)
    reached = range(len(field.fighters)) if effect and effect.reach == "all allies" else move.targets
    if effect and not (by_gm or _only_helps(effect)) and set(reached) - {move.who}:
        raise Illegal(f"{name} is not plainly a help, so only the GM can use it on another member.")
    return [field.fighters[who].name for who in (move.who, *reached)]


def stand_in(name: str, attribute: str, rating: int) -> Sheet:
    """Someone with no sheet, who has just this rating and adds no level."""
    if not 1 <= rating <= limits.NUMBER:
        raise Invalid(f"A rating runs from 1 to {limits.NUMBER:,}, like rating: 14.")
    label = attribute_label(attribute) or names.clean(attribute)
    return Sheet(name, level=0, con=rating, wiz=rating, set_ca=rating, set_adds=0, talents=((label, rating),))


def _only_helps(effect: Effect) -> bool:
    return effect.is_helpful and not any(part.harms for part in effect.parts)


def _power(field: Field, order: actions.Order) -> Spell | Item:
    fighter = field.fighters[field.find(order.who)]
    if order.deed == "cast":
        return with_basic_effect(spell_for(fighter, order, scripted=False))
    if order.deed == "use":
        return find_item(fighter, order.item)
    raise Illegal("That is for a battle. Between fights, you can /cast a spell or /use an item.")


def _check_untimed(effect: Effect, name: str) -> None:
    if effect.turns is not None:
        raise Illegal(f"{name} lasts for turns, and only a battle has those. Use it once one has begun.")
