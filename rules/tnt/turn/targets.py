"""Whom an attack or an effect may be aimed at."""

from collections.abc import Sequence

from rules import names
from rules.errors import Illegal, Invalid
from rules.tnt.effects import Effect, Part
from rules.tnt.effects.conditions import answers_to
from rules.tnt.field import Field
from rules.tnt.model import Deed, Fighter
from rules.tnt.turn.engagement import facings, sheltered


def find_foe(field: Field, who: int, deed: Deed, typed: str | None, *, scripted: bool) -> int:
    """A standing enemy that this kind of action can reach."""
    enemies = field.standing(1 - field.fighters[who].side)
    hint = f"Try target: {field.fighters[enemies[0]].name}." if enemies else "No foe stands: /hold instead."
    if not typed:
        raise Invalid(f"That needs a target. {hint}")
    target = field.find(typed, enemies)
    name = field.fighters[target].name
    if field.fighters[target].side == field.fighters[who].side:
        raise Illegal(f"{name} is on the same side. {hint}")
    if not (field.acts(target) if scripted else target in enemies):
        raise Illegal(f"{name} is already down. {hint}")
    if deed == "attack" and not scripted and sheltered(field, target):
        raise Illegal(f"{name} is in the rear, out of reach of melee. Attack someone in the front.")
    return target


def likely_targets(field: Field, who: int, effect: Effect) -> list[int]:
    """Those to offer, the likeliest first: foes for harm, and friends for help, the fallen too if it heals."""
    if effect.reach != "targets":
        return []
    side = field.fighters[who].side
    faced = facings(field).get(who, [])
    foes = sorted(field.standing(1 - side), key=lambda foe: foe not in faced)
    friends = field.standing(side)
    if effect.does("heal"):
        friends = [i for i, friend in enumerate(field.fighters) if friend.side == side and not friend.gone]
        friends.sort(key=lambda i: field.fighters[i].life - field.fighters[i].max_life)
    friends.sort(key=lambda i: not needs(field.fighters[i], effect))
    if effect.is_harmful:
        return foes
    return friends if effect.is_helpful else [*foes, *friends]


def needs(fighter: Fighter, effect: Effect) -> bool:
    """Whether an effect would do anything to a fighter. Healing needs a wound, and a cure its condition."""
    return any(_needs_part(fighter, part) for part in effect.parts)


def check_needed(field: Field, who: int, name: str, effect: Effect, reached: Sequence[int]) -> None:
    """Refuse a spell or an item that would do nothing to anyone whom it reaches."""
    if not reached or any(needs(field.fighters[target], effect) for target in reached):
        return
    well = " and ".join("unhurt" if part.does == "heal" else f"not {part.label}" for part in effect.parts)
    whom = names.listed([field.fighters[target].name for target in reached])
    in_need = [field.fighters[i] for i in likely_targets(field, who, effect) if needs(field.fighters[i], effect)]
    hint = f" Try target: {in_need[0].name}." if in_need else ""
    raise Illegal(f"{whom} {'is' if len(reached) == 1 else 'are'} {well}, so {name} would do nothing.{hint}")


def _needs_part(fighter: Fighter, part: Part) -> bool:
    if part.does == "heal":
        return fighter.life < fighter.max_life
    return part.does != "cure" or any(answers_to(condition, part.label) for condition in fighter.conditions)


def find_targets(field: Field, who: int, effect: Effect, typed: Sequence[str], *, scripted: bool) -> tuple[int, ...]:
    """Whom the typed names stand for. An effect that has a reach of its own takes none.

    Harm needs a foe. Help goes to its user, unless someone else is named.
    """
    if effect.reach != "targets":
        if typed and (effect.reach != "self" or [field.find(name) for name in typed] != [who]):
            reach = "only its user" if effect.reach == "self" else effect.reach
            raise Invalid(f"That reaches {reach}, so it takes no target. Leave target out.")
        return ()
    if effect.is_harmful:
        found = [find_foe(field, who, "cast", name, scripted=scripted) for name in typed or [""]]
    elif typed:
        found = [field.find(name, likely_targets(field, who, effect)) for name in typed]
    elif effect.is_helpful:
        found = [who]
    else:
        raise Invalid(f"That needs a target. Try target: {field.fighters[likely_targets(field, who, effect)[0]].name}.")
    distinct = tuple(dict.fromkeys(found))
    if len(distinct) > effect.targets:
        allowed = names.listed([field.fighters[i].name for i in distinct[: effect.targets]])
        raise Illegal(f"That reaches {effect.targets} at most, not {len(distinct)}. Try target: {allowed}.")
    return distinct
