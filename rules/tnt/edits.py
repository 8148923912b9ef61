"""The GM's corrections: any number, name, condition or side, or someone taken off the field."""

from dataclasses import replace
from typing import Any

from rules import limits, names
from rules.dice import Dice
from rules.errors import Illegal, Invalid, quoted
from rules.tnt import actions, events
from rules.tnt.effects import Effect
from rules.tnt.effects.applying import Use, announce, apply_effect, cure
from rules.tnt.effects.conditions import ATTRIBUTE_STATS, shown_name
from rules.tnt.field import Field
from rules.tnt.fighters import check_fighter, combat_ability, natural_weapon, personal_adds, renamed
from rules.tnt.model import Fighter
from rules.tnt.sheet import Sheet, attribute_label, check_sheet
from rules.tnt.turn.engagement import disengage


def edit(field: Field, action: actions.Edit) -> None:
    """Set one stat, or add to it. A character's sheet keeps its CON, WIZ and armour, which harm is counted from."""
    who = field.find(action.who)
    stat = action.stat
    before = field.fighters[who]
    old = _stat_value(field, who, stat)
    new = old + action.value if action.relative else action.value
    if stat == "life" and action.relative:
        new = min(new, before.max_life)
    fighter = _with_stat(before, action, new)
    check_fighter(fighter)
    field.fighters[who] = fighter
    if stat == "max_life":
        field.began[who] = _life_at_rating(before, field.began[who], new)
    elif fighter.max_life != before.max_life:
        field.began[who] = fighter.life
    correct_start_of_turn(field, who)
    edited = events.Edited(
        who=fighter.name, stat=_label(fighter, stat), old=str(old), new=str(new), secret=fighter.secret
    )
    if stat in ("life", "max_life"):
        edited = replace(edited, change=_life_change(before, fighter, stat), life=(fighter.life, fighter.max_life))
    field.events.append(edited)


def update_sheet(field: Field, action: actions.UpdateSheet) -> None:
    """The fighter changes by as much as its sheet has. What this battle and its GM have done to it stays."""
    who = _sheet_owner(field, action)
    old = field.fighters[who]
    was = old.sheet
    if was is None:
        raise Illegal(f"{old.name} is a monster and has no sheet. Change it with /battle edit.")
    check_sheet(action.sheet)
    edited: dict[str, Any] = {stat: max(1, getattr(action.sheet, stat) + moved) for stat, moved in old.attribute_edits}
    sheet = replace(action.sheet, **edited, wounds=was.wounds, wiz_spent=was.wiz_spent)
    if sheet.has_the_armor_of(was):
        sheet = replace(sheet, wear=was.wear)
    fighter = replace(
        _with_sheet(old if sheet.name == was.name else renamed(old, sheet.name), sheet),
        gold=action.gold,
        items=action.items,
        powers=old.powers if (sheet.type, sheet.spells, action.items) == (was.type, was.spells, old.items) else None,
    )
    check_fighter(fighter)
    field.fighters[who] = fighter
    names.check_distinct(other.name for other in field.fighters if not other.gone)
    correct_start_of_turn(field, who)
    field.events.append(events.SheetUpdated(who=fighter.name, changes=action.changes, secret=fighter.secret))


def rearm(field: Field, action: actions.Rearm) -> None:
    who = field.find(action.who)
    slot = "missile" if action.missile else "weapon"
    old = getattr(field.fighters[who], slot)
    fighter = field.change(who, **{slot: action.weapon})
    check_fighter(fighter)
    was = old.rating if old else "none"
    field.events.append(
        events.Edited(who=fighter.name, stat=slot, old=was, new=action.weapon.rating, secret=fighter.secret)
    )


def rename(field: Field, action: actions.Rename) -> None:
    who = field.find(action.who)
    old = field.fighters[who].name
    new = names.clean(action.name)
    field.fighters[who] = renamed(field.fighters[who], new)
    names.check_distinct(fighter.name for fighter in field.fighters if not fighter.gone)
    field.events.append(events.Edited(who=old, stat="name", old=old, new=new, secret=False))


def remove(field: Field, action: actions.Remove) -> None:
    """A fighter's move stays on record, so that coming back brings no second action."""
    who = field.find(action.who)
    field.events.append(events.Removed(field.change(who, gone=True).name))


def _stat_value(field: Field, who: int, stat: actions.Stat) -> int:
    """As it is without conditions."""
    fighter = replace(field.fighters[who], conditions=())
    if stat == "ca":
        return combat_ability(fighter, field.house)
    if stat == "adds":
        return personal_adds(fighter, field.began[who])
    if stat in ATTRIBUTE_STATS and fighter.monster:
        raise Illegal(f"{fighter.name} is a monster and has no attributes. Change its MR, CA, adds or armour.")
    return int(getattr(fighter.sheet if stat in ATTRIBUTE_STATS else fighter, stat))


def _label(fighter: Fighter, stat: actions.Stat) -> str:
    life = "MR" if fighter.monster else "CON"
    labels = {"life": life, "max_life": f"full {life}", "ca": "CA", "ap": "AP", "armor": "armour"}
    return labels.get(stat) or attribute_label(stat) or stat


def _with_stat(fighter: Fighter, action: actions.Edit, value: int) -> Fighter:
    stat = action.stat
    match stat:
        case "life":
            return _with_life(fighter, value, outright=not action.relative)
        case "max_life":
            return rated(fighter, value)
        case "armor":
            full = fighter.full_armor
            if fighter.sheet and fighter.armor == full and not action.relative:  # as for life
                full = min(full, fighter.sheet.protection)
            return replace(fighter, armor=value, full_armor=max(value, full))
        case "shield":
            more = value - fighter.shield
            return replace(
                fighter, shield=value, armor=max(0, fighter.armor + more), full_armor=fighter.full_armor + more
            )
    if stat in ATTRIBUTE_STATS:
        return _with_attribute(fighter, stat, value)
    return replace(fighter, **{stat: value})  # type: ignore[arg-type]


def _with_life(fighter: Fighter, life: int, *, outright: bool) -> Fighter:
    """Life above the maximum raises it. An MR that is set outright on an unhurt monster is its new rating.

    An unhurt character's maximum comes back down likewise, as far as its sheet's, so that a slip can be put right.
    """
    unhurt = fighter.life == fighter.max_life
    if life > fighter.max_life or (outright and unhurt and life > 0):
        least = min(fighter.sheet.con, fighter.max_life) if fighter.sheet else 0
        fighter = rated(fighter, max(life, least))
    return replace(fighter, life=life)


def _life_at_rating(fighter: Fighter, life: int, full: int) -> int:
    """A new full life keeps the wounds. Where they would now fell a monster, it keeps the same share of its life."""
    kept = full - (fighter.max_life - life)
    if fighter.monster and kept <= 0 < life:
        return max(1, life * full // fighter.max_life)
    return kept


def _life_change(before: Fighter, after: Fighter, stat: actions.Stat) -> events.LifeChange | None:
    if after.max_life != before.max_life and (after.monster or stat == "max_life"):
        return "rerated"
    if after.life == before.life:
        return None
    return "wounded" if after.life < before.life else "healed"


def correct_start_of_turn(field: Field, who: int) -> None:
    """Before anyone acts, a correction is to the position that the turn starts from. So is raising the fallen."""
    life = field.fighters[who].life
    if not field.moves or life > 0 >= field.began[who]:
        field.began[who] = life


def _sheet_owner(field: Field, action: actions.UpdateSheet) -> int:
    """The fighter with that saved sheet; or else the one of that name, on the field or failing that removed."""
    for who, fighter in enumerate(field.fighters):
        if action.sheet_id is not None and fighter.sheet_id == action.sheet_id:
            return who
    named = [who for who, fighter in enumerate(field.fighters) if names.is_whole(action.who, fighter.name)]
    return min(named, key=lambda who: field.fighters[who].gone) if named else field.find(action.who)


def _with_sheet(fighter: Fighter, sheet: Sheet) -> Fighter:
    """Each figure moves by as much as the sheet's own has. New body armour is as worn as the sheet says."""
    was = fighter.sheet
    assert was is not None
    wear = fighter.full_armor - fighter.armor if sheet.has_the_armor_of(was) else sheet.wear
    full_armor = max(0, fighter.full_armor + sheet.protection - was.protection)
    shield = max(0, fighter.shield + sheet.shield * sheet.doubling - was.shield * was.doubling)
    kept = [one for one in fighter.conditions if one in sheet.conditions or one not in was.conditions]
    return replace(
        fighter,
        sheet=sheet,
        life=fighter.life + sheet.con - was.con,
        max_life=fighter.max_life + sheet.con - was.con,
        wiz=max(0, fighter.wiz + sheet.spell_pool - was.spell_pool),
        weapon=fighter.weapon if sheet.weapon == was.weapon else sheet.weapon,
        missile=fighter.missile if sheet.missile == was.missile else sheet.missile,
        level=max(0, fighter.level + sheet.level - was.level),
        ca=max(0, (fighter.ca or 0) + sheet.ca - was.ca),
        adds=(fighter.adds or 0) + sheet.adds - was.adds,
        armor=max(0, full_armor - wear),
        full_armor=full_armor,
        shield=min(full_armor, shield),
        conditions=(*kept, *(one for one in sheet.conditions if one not in was.conditions and one not in kept)),
    )


def rated(fighter: Fighter, full: int) -> Fighter:
    """The fighter with a new full life. A monster's level and natural weapon follow its rating."""
    changed = replace(fighter, max_life=full, life=_life_at_rating(fighter, fighter.life, full))
    if fighter.monster and fighter.level == fighter.max_life // 10:
        changed = replace(changed, level=full // 10)
    if fighter.monster and fighter.weapon == natural_weapon(fighter.max_life):
        changed = replace(changed, weapon=natural_weapon(full))
    return changed


def _with_attribute(fighter: Fighter, stat: str, value: int) -> Fighter:
    """CA and adds move by as much as the attribute moves them."""
    old = fighter.sheet
    assert old is not None
    sheet = replace(old, **{stat: value})  # type: ignore[arg-type]
    check_sheet(sheet)
    edits = dict(fighter.attribute_edits)
    edits[stat] = edits.get(stat, 0) + value - getattr(old, stat)
    return replace(_with_sheet(fighter, sheet), attribute_edits=tuple(edits.items()))


def affect(field: Field, who: tuple[str, ...], effect: Effect, dice: Dice, source: int | None = None) -> None:
    amounts = [part.amount for part in effect.parts if part.amount]
    if source is None and any(amount.stats or amount.dice_per_level or amount.chosen for amount in amounts):
        raise Invalid(f"{quoted(effect.text)} depends on a caster, and there is none. Give dice, like damage 3D+2.")
    use = Use(effect.condition_name, effect, source)
    targets = [field.find(typed) for typed in who]
    results = apply_effect(field, use, targets, dice)
    if full := next((result.who for result in results if result.what == "no_room"), None):
        raise Illegal(f"{full} has {limits.CONDITIONS} conditions, the limit. Remove one, like remove: True.")
    announce(field, replace(use, source=None), "gm", results)


def lift(field: Field, action: actions.Lift) -> None:
    """Take a condition off whichever of them has it."""
    targets = [field.find(typed) for typed in action.who]
    present = [shown_name(condition) for who in targets for condition in field.fighters[who].conditions]
    results = [result for who in targets if (result := cure(field, who, action.condition)).what == "cured"]
    if not results:
        hint = f"Try effect: {present[0]}." if present else "There is none to remove."
        raise Invalid(f"Nobody named has the condition {quoted(action.condition)}. {hint}")
    announce(field, Use(action.condition, Effect("", ())), "gm", results)


def change_side(field: Field, action: actions.ChangeSide) -> None:
    """The fighter goes over as it is, and faces nobody until it is paired again."""
    who = field.find(action.who)
    fighter = field.fighters[who]
    disengage(field, who)
    field.efforts.pop(who, None)
    field.aims = {monster: foe for monster, foe in field.aims.items() if foe != who}
    field.change(who, side=1 - fighter.side, turned=True)
    for other, one in enumerate(field.fighters):
        if one.stance.against and (other == who or who in dict(one.stance.against)):
            field.change(other, stance=replace(one.stance, against=()))
    for other, move in field.moves.items():
        kept = tuple(share for share in move.split.defence if who not in (other, share[0]))
        field.moves[other] = replace(move, split=replace(move.split, defence=kept))
    field.events.append(events.SideChanged(fighter.name, field.sides[1 - fighter.side]))
