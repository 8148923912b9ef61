"""The one piece of the rules that applies an effect, whatever its cause, and counts conditions off."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, assert_never

from rules import limits, names
from rules.dice import Dice, Faces, throw
from rules.tnt.effects import LASTING, Effect, EffectAmount, Ongoing, Part, conditions, label_effect
from rules.tnt.events import Affected, Cause, Result, ResultKind, WoreOff
from rules.tnt.field import Field, rating_or_none
from rules.tnt.model import Fighter, Special
from rules.tnt.turn.engagement import disengage, link


@dataclass(frozen=True, slots=True)
class Use:
    """One use of an effect."""

    name: str
    effect: Effect
    source: int | None = None  # None: the GM
    level: int = 1
    points: int = 0  # for an effect that is paid by the point


def reached(field: Field, use: Use, chosen: Sequence[int]) -> list[int]:
    """Whom an effect reaches. The GM's reaches whoever was chosen."""
    if use.source is None or use.effect.reach == "targets":
        return list(chosen)
    if use.effect.reach == "self":
        return [use.source]
    side = field.fighters[use.source].side
    return field.standing(1 - side if use.effect.reach == "all foes" else side)


def apply_effect(field: Field, use: Use, targets: Sequence[int], dice: Dice) -> list[Result]:
    """An effect starts at once. Its dice are rolled once for all its targets."""
    results = []
    targets = [who for who in targets if not field.fighters[who].gone]
    for part in use.effect.parts:
        if part.does not in LASTING:
            faces, total = _rolled(fixed_amount(field, use, part.amount), dice)
            results += [_apply_now(field, use, part, who, faces, total) for who in targets]
    lasting = tuple(
        replace(part, amount=part.amount and fixed_amount(field, use, part.amount))
        for part in use.effect.parts
        if part.does in LASTING
    )
    if lasting:
        faces, turns = _duration(use.effect, dice)
        put_on = [
            _put_on(field, who, Ongoing(use.name, lasting, turns)) for who in targets if not field.fighters[who].gone
        ]
        results += [replace(result, faces=faces, amount=turns or 0) if faces else result for result in put_on]
    return results


def announce(field: Field, use: Use, cause: Cause, results: Sequence[Result], say: str = "") -> None:
    source = None if use.source is None else field.fighters[use.source]
    who, secret = (source.name, source.secret) if source else (None, False)
    field.events.append(Affected(who, secret, cause, use.name, tuple(results), say))


def result_for(field: Field, who: int, what: ResultKind, **details: Any) -> Result:
    """With the life that the fighter has now."""
    fighter = field.fighters[who]
    return Result(fighter.name, fighter.monster, fighter.secret, what, fighter.life, fighter.max_life, **details)


def cure(field: Field, who: int, label: str) -> Result:
    held = field.fighters[who].conditions
    ended = [condition for condition in held if conditions.answers_to(condition, label)]
    _end_conditions(field, who, ended)
    lost = {condition.name for condition in ended if condition.innate}
    field.change(who, notes=tuple(note for note in field.fighters[who].notes if note not in lost))
    if not ended:
        return result_for(field, who, "not_cured", condition=Ongoing(label, ()))
    return result_for(field, who, "cured", condition=ended[0])


def drive_off(field: Field, who: int) -> Result:
    """The fighter leaves the field, beaten."""
    field.change(who, gone=True, fled=True)
    disengage(field, who)
    return result_for(field, who, "fled")


def end_turn(field: Field, dice: Dice) -> None:
    """After the attacks: harm and healing each turn, past armour; then a turn off every count.

    A count that starts next turn does nothing yet, so that three turns of poison are three doses.
    """
    results: list[Result] = []
    worn_off = []
    for who, fighter in enumerate(field.fighters):
        if not fighter.conditions or fighter.gone:
            continue
        running = [condition for condition in fighter.conditions if not condition.waits]
        for does in ("damage_each_turn", "regenerate"):
            doses = [(condition, part) for condition in running for part in condition.parts if part.does == does]
            results += filter(None, (_dose(field, who, condition, part, dice) for condition, part in doses))
        if any(condition.turns for condition in fighter.conditions):
            counted = [_counted_off(condition) for condition in fighter.conditions]
            field.change(who, conditions=tuple(counted))
            _end_conditions(field, who, [condition for condition in counted if condition.turns == 0])
            worn_off += [result_for(field, who, "cured", condition=one) for one in counted if one.turns == 0]
    if results:
        field.events.append(Affected(who=None, secret=False, cause="close", what="", results=tuple(results)))
    if worn_off:
        field.events.append(WoreOff(tuple(worn_off)))


def end_timed_conditions(field: Field) -> None:
    """They end with the battle."""
    for who, fighter in enumerate(field.fighters):
        if any(condition.turns for condition in fighter.conditions):
            _end_conditions(field, who, [one for one in fighter.conditions if one.turns is not None])


def fixed_amount(field: Field, use: Use, amount: EffectAmount | None) -> EffectAmount:
    """The amount as plain dice and a number, from the stats that its source has now."""
    if amount is None:
        return EffectAmount()
    dice = amount.dice
    plus = amount.plus + (use.points if amount.chosen else 0)
    if use.source is not None:
        dice += amount.dice_per_level * max(1, field.fighters[use.source].level)
        plus += sum(_stat(field, use.source, stat) for stat in amount.stats)
    times = 2 ** (use.level - 1) if use.effect.doubles else 1
    return EffectAmount(dice=min(limits.DICE, dice * times), plus=plus * times)


def _stat(field: Field, who: int, stat: str) -> int:
    if stat == "adds":
        return field.adds(who)
    return field.fighters[who].level if stat == "level" else rating_or_none(field, who, stat) or 0


def _rolled(amount: EffectAmount, dice: Dice) -> tuple[Faces, int]:
    faces = dice.roll(amount.dice) if amount.dice else ()
    return faces, max(0, sum(faces) + amount.plus)


def _apply_now(field: Field, use: Use, part: Part, who: int, faces: Faces, total: int) -> Result:
    match part.does:
        case "damage":
            armor = 0 if part.past_armor else conditions.affected_armor(field.fighters[who])
            return harm(field, who, faces, total, armor)
        case "heal":
            return _heal(field, who, faces, total)
        case "flees":
            return _frighten(field, use, who, faces, total if part.amount else None)
        case "cure":
            return cure(field, who, part.label)
        case "held" | "modify" | "damage_each_turn" | "regenerate" | "label":
            raise ValueError(f"{part.does} is put on as a condition, and belongs in LASTING")
        case _:
            assert_never(part.does)


def harm(field: Field, who: int, faces: Faces, total: int, armor: int) -> Result:
    """Less armour, with no spite and no wear."""
    taken = max(0, total - armor)
    field.change(who, life=field.fighters[who].life - taken)
    return result_for(field, who, "damage", faces=faces, amount=total, armor=armor, change=taken)


def _heal(field: Field, who: int, faces: Faces, total: int) -> Result:
    """Up to the full value. Someone who is raised can act in this turn."""
    fighter = field.fighters[who]
    healed = min(total, fighter.max_life - fighter.life)
    life = field.change(who, life=fighter.life + healed).life
    if life > 0 >= field.began[who]:
        field.began[who] = life
    return result_for(field, who, "heal", faces=faces, amount=total, change=healed)


def _frighten(field: Field, use: Use, who: int, faces: Faces, total: int | None) -> Result:
    """It leaves the field, beaten. If the fright falls short of its life, it turns on whoever caused it."""
    if total is None or total >= field.fighters[who].life:
        return replace(drive_off(field, who), faces=faces, amount=total or 0)
    if field.house.standard_combat:  # where nobody picks a foe
        return result_for(field, who, "unmoved", faces=faces, amount=total)
    if use.source is not None and field.fighters[use.source].side != field.fighters[who].side:
        if field.fighters[who].monster:
            field.assigned.pop(who, None)
            field.aims[who] = use.source
        elif not field.apart:
            field.engaged.add(link(who, use.source))
    return result_for(field, who, "enraged", faces=faces, amount=total)


def _put_on(field: Field, who: int, condition: Ongoing) -> Result:
    """The same effect again renews it."""
    others = [one for one in field.fighters[who].conditions if names.key(one.name) != names.key(condition.name)]
    if len(others) >= limits.CONDITIONS:
        return result_for(field, who, "no_room", condition=condition)
    condition = replace(condition, waits=condition.turns is not None and field.has_acted(who))
    _end_conditions(field, who, [one for one in field.fighters[who].conditions if one not in others])
    fighter = field.fighters[who]
    if extra := _extra_life([condition]):
        most = limits.RATING if fighter.monster else limits.NUMBER
        extra = min(max(extra, 1 - fighter.max_life), most - fighter.max_life)
        parts = (*(part for part in condition.parts if part.stat != "con"), Part("modify", stat="con", plus=extra))
        condition = replace(condition, parts=parts)
    field.change(who, conditions=(*others, condition), life=fighter.life + extra, max_life=fighter.max_life + extra)
    return result_for(field, who, "condition", condition=condition)


def _end_conditions(field: Field, who: int, ended: Sequence[Ongoing]) -> None:
    """Wounds come off borrowed CON first, so that its end fells nobody. CON that was drained comes back."""
    fighter = field.fighters[who]
    extra = _extra_life(ended)
    full = max(1, fighter.max_life - extra)
    kept = tuple(condition for condition in fighter.conditions if condition not in ended)
    field.change(who, conditions=kept, max_life=full, life=min(full, fighter.life - min(0, extra)))


def _extra_life(borne: Sequence[Ongoing]) -> int:
    return sum(part.plus for condition in borne for part in condition.parts if part.stat == "con")


def _duration(effect: Effect, dice: Dice) -> tuple[Faces, int | None]:
    rolled = effect.rolled_turns
    if rolled is None:
        return (), effect.turns
    faces = throw(dice, rolled.count, rolled.sides)
    return faces, sum(faces) + rolled.plus


def _dose(field: Field, who: int, condition: Ongoing, part: Part, dice: Dice) -> Result | None:
    """The fallen do not regenerate, and take no more harm."""
    fighter = field.fighters[who]
    if fighter.life <= 0 or (part.does == "regenerate" and fighter.life == fighter.max_life):
        return None
    faces, total = _rolled(part.amount or EffectAmount(), dice)
    result = _heal(field, who, faces, total) if part.does == "regenerate" else harm(field, who, faces, total, 0)
    return replace(result, condition=condition)


def _counted_off(condition: Ongoing) -> Ongoing:
    if condition.turns is None or condition.waits:
        return replace(condition, waits=False)
    return replace(condition, turns=condition.turns - 1)


def specials(fighter: Fighter) -> tuple[Special, ...]:
    return fighter.powers.specials if fighter.powers else fighter.specials


def fired_specials(fighter: Fighter, faces: Faces) -> list[Special]:
    """Each fires on its number of 6s or more."""
    return [special for special in specials(fighter) if special.spite is None and faces.count(6) >= special.sixes]


def fire_special(field: Field, who: int, special: Special, target: int, dice: Dice) -> None:
    """One with no effect becomes a label: no rule is invented."""
    use = Use(special.name, special.effect or label_effect(special.name), who)
    announce(field, use, "special", apply_effect(field, use, reached(field, use, [target]), dice))
